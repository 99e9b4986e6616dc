// Fills a deployment with generated users. Run again, it adds only what has happened since.
import { forEach, type Api } from "./api.ts";
import { chance } from "./chance.ts";
import { fillCourse } from "./course.ts";
import { crowd, handleOf, type Member } from "./crowd.ts";
import { dateOf, dayOf, monthsOf } from "./days.ts";
import { fillShowcase, SHOWCASE_USER } from "./showcase.ts";
import { markWeek } from "./timelines.ts";

const MONTHS_PER_IMPORT = 2000;
const LADDER = "weekly-ladder";
const LADDER_RULES = {
  name: "Weekly ladder",
  rewards: { daily: [5, 5, 10, 10, 20, 20, 50], week_total: { 5: 25 }, month_total: { 25: 200 } },
  make_ups: { within_days: 3, per_month: 2, cost: 30 },
};

/** Their secrets are not kept, so they only fill the console's list. */
const KEYS = [
  { name: "Help desk", role: "support" },
  { name: "Ladder service", role: "backend", programs: [LADDER] },
];

export interface Plan {
  days: number;
  /** Roughly. */
  newUsersPerDay: number;
  report(step: string): void;
}

/** Returns the number of users. */
export async function fill(api: Api, { days, newUsersPerDay, report }: Plan): Promise<number> {
  await define(api);
  // The crowd has no zones of its own, and neither has this id, which is nobody's.
  const today = dayOf((await api.send<{ today: string }>("GET", "/programs/daily/users/~")).today);
  const everyone = crowd("daily", today, days, newUsersPerDay);
  const climbers = crowd(LADDER, today, Math.ceil(days / 3), newUsersPerDay / 3);

  report(`importing ${days} days of generated history`);
  await importPast(api, "daily", everyone, today);
  await importPast(api, LADDER, climbers, today);

  report("checking in the generated users who come today");
  const present = await checkIn(api, "daily", everyone, today);
  await checkIn(api, LADDER, climbers, today);

  report("generating names, grants, make-ups and timelines");
  await forEach(present, (member) => embellish(api, member, today));
  await fillShowcase(api, LADDER);
  await fillCourse(api);
  return new Set([SHOWCASE_USER, ...[...everyone, ...climbers].map(({ user }) => user)]).size;
}

/** What exists stays as it is, since it may have been edited in the console. */
async function define(api: Api): Promise<void> {
  const { programs } = await api.send<{ programs: { program: string }[] }>("GET", "/programs");
  if (!programs.some(({ program }) => program === LADDER))
    await api.send("PUT", `/programs/${LADDER}`, LADDER_RULES);
  const { timelines } = await api.send<{ timelines: { timeline: string }[] }>("GET", "/timelines");
  if (!timelines.some(({ timeline }) => timeline === "at-desk")) {
    await api.send("PUT", "/timelines/at-desk", { slot_minutes: 5, keep_days: 14 });
  }
  const { keys } = await api.send<{ keys: { name: string }[] }>("GET", "/keys");
  for (const key of KEYS.filter(({ name }) => !keys.some((kept) => kept.name === name)))
    await api.send("POST", "/keys", key);
}

async function importPast(api: Api, program: string, members: Member[], today: number): Promise<void> {
  const months = members.flatMap(({ user, history }) => monthsOf(user, history, today));
  for (let first = 0; first < months.length; first += MONTHS_PER_IMPORT) {
    await api.send("POST", `/programs/${program}/imports`, {
      months: months.slice(first, first + MONTHS_PER_IMPORT),
    });
  }
}

/** Returns those who came. */
async function checkIn(api: Api, program: string, members: Member[], today: number): Promise<Member[]> {
  const present = members.filter(({ history }) => history.has(today));
  await forEach(present, ({ user }) =>
    api.attempt("POST", `/programs/${program}/users/${user}/check-ins`, { date: dateOf(today) }),
  );
  return present;
}

async function embellish(api: Api, { user, history }: Member, today: number): Promise<void> {
  const route = `/programs/daily/users/${user}`;
  if (chance(user, "named") < (history.size > 30 ? 0.8 : 0.2)) {
    await api.send("PATCH", `/users/${user}`, { display_name: handleOf(user) });
  }
  if (chance(user, "gift") < 0.2) {
    const points = 20 + 10 * Math.floor(chance(user, "points") ** 2 * 80);
    await api.attempt("PUT", `${route}/ledger/gift`, { points, note: "Generated gift" });
    if (history.has(today - 2) && !history.has(today - 1)) {
      await api.attempt("POST", `${route}/make-ups`, { date: dateOf(today - 1) });
    }
  }
  if (chance(user, "timeline") < 0.02)
    await markWeek(api, "activity", user, [
      [8, 1],
      [18, 1.5],
    ]);
  if (chance(user, "online") < 0.12) await api.attempt("POST", `/timelines/activity/users/${user}/marks`);
  if (chance(user, "seated") < 0.04) await api.attempt("POST", `/timelines/at-desk/users/${user}/marks`);
}
