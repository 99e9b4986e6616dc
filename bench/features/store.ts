// A deployment with generated data: the demo's crowd, and one user who has come for years.
import { Api, forEach } from "../../scripts/demo/api.ts";
import { chance, pick } from "../../scripts/demo/chance.ts";
import { crowd, handleOf, type Member } from "../../scripts/demo/crowd.ts";
import { dateOf, dayOf, monthsOf } from "../../scripts/demo/days.ts";
import { markWeek } from "../../scripts/demo/timelines.ts";
import type { Server } from "../../tests/support/server.ts";
import { untilQuiet, updateBitmaps } from "../load.ts";
import { importRows } from "../seed.ts";

export const TODAY = dayOf("2025-06-18");
export const VETERAN = "veteran";
const MEMBER = `/programs/daily/users/${VETERAN}`;
export const BATCH_SIZE = 1000;
/** The crowd's earlier days are imported. These are checked in, so that they have rewards and events. */
const LIVED_DAYS = 3;
/** The veteran misses none of the last days, so that each can be undone and made up. */
const UNBROKEN_DAYS = 21;
const ZONES = ["UTC", "Asia/Shanghai", "Asia/Kathmandu", "Europe/Berlin", "America/Denver", "Pacific/Apia"];

export const RULES = {
  reminders: { at: "20:00" },
  pauses: { days_per_year: 30 },
  user_edits: true,
  items: { coupon: { label: "Coupon" } },
  rewards: {
    daily: [5, 5, 10, 10, 20, 20, { points: 50, items: { coupon: 1 } }],
    streak: { 30: 100 },
    month_total: { 25: 200 },
  },
  boosts: [{ percent: 150, tag: "vip" }],
  make_ups: { within_days: 90, per_month: 90, cost: 10 },
  freezes: { max_held: 90, earn_every: 20, cost: 10 },
};

export interface Store {
  server: Server;
  /** 1 for the usual size: about 2,000 users, and a year of the veteran's. */
  scale: number;
  members: Member[];
  /** The veteran's. */
  token: string;
}

export const daysAgo = (days: number): string => dateOf(TODAY - days);

const setDay = (server: Server, day: number): Promise<void> => server.setClock(`${dateOf(day)}T12:00:00Z`);

export async function fill(server: Server, scale: number, webhookUrl: string): Promise<Store> {
  const members = crowd("daily", TODAY, 200, 10 * scale);
  // Local KV would take longer to fill than the shards. Only the veteran's copy is read.
  await server.setFaults({ kv: "discard" });
  await setDay(server, TODAY - 365 * scale);
  await server.ok("PUT", "/programs/daily", RULES);
  await server.ok("PATCH", "/timelines/activity", { keep_days: 40 * scale });
  await server.ok("PUT", "/timelines/at-desk", { slot_minutes: 5 });

  const firstLived = TODAY - LIVED_DAYS + 1;
  for (let day = TODAY - 365 * scale; day <= TODAY; day++) {
    await setDay(server, day);
    await liveVeteranDay(server, day);
    if (day > TODAY - 40 * scale) await markVeteranDay(server, day);
    if (day === firstLived) {
      const months = members.flatMap(({ user, history }) => monthsOf(user, history, day));
      await importRows(server, 0, months.length, (index) => months[index]);
    }
    if (day >= firstLived) await checkInCrowd(server, members, day);
  }
  await forEach(members, ({ user }) => embellish(server, user));
  await markWeek(new Api(server.url, server.apiKey), "at-desk", VETERAN, [[8, 3]]);
  await server.ok("PUT", "/webhooks/hook", { url: webhookUrl, types: ["user.deleted"] });
  await untilQuiet(server.pid, () => updateBitmaps(server));

  await server.setFaults({});
  await server.ok("PATCH", `/users/${VETERAN}`, { display_name: "Veteran", tags: ["vip"] });
  await server.ok("PUT", `${MEMBER}/badge`);
  await server.published();
  await server.setFaults({ kv: "discard" });
  return { server, scale, members, token: await server.tokenFor(VETERAN) };
}

async function liveVeteranDay(server: Server, day: number): Promise<void> {
  const date = dateOf(day);
  const happens = (what: string, odds: number): boolean => chance(VETERAN, day, what) < odds;
  if (day < TODAY - UNBROKEN_DAYS && happens("miss", 0.1)) {
    if (happens("pause", 0.15)) await server.ok("PUT", `${MEMBER}/pauses/${date}`, { from: date, to: date });
    return;
  }
  if (happens("lesson", 0.5))
    await server.ok("PUT", `${MEMBER}/activities/${date}`, { amount: 1 + (day % 7) });
  else await server.ok("POST", `${MEMBER}/check-ins`);
  if (happens("note", 0.15))
    await server.ok("PUT", `${MEMBER}/days/${date}/note`, { text: `Note of ${date}` });
  if (happens("gift", 0.03)) await server.ok("PUT", `${MEMBER}/ledger/${date}`, { points: 25, note: "Gift" });
}

async function markVeteranDay(server: Server, day: number): Promise<void> {
  const [from, to] = [0, 6].map((hour) => new Date((24 * day + hour + 6 * chance(day, hour)) * 3_600_000));
  await server.ok("POST", `/timelines/activity/users/${VETERAN}/marks`, { from, to });
}

async function checkInCrowd(server: Server, members: Member[], day: number): Promise<void> {
  const present = members.filter(({ history }) => history.has(day));
  const items = present.map(({ user }) => ({ user, time_zone: pick(ZONES, user, "zone") }));
  for (let first = 0; first < items.length; first += BATCH_SIZE)
    await server.ok("POST", "/programs/daily/check-ins", {
      check_ins: items.slice(first, first + BATCH_SIZE),
    });
}

async function embellish(server: Server, user: string): Promise<void> {
  if (chance(user, "named") < 0.05) {
    const tags = chance(user, "vip") < 0.3 ? ["vip"] : [];
    await server.ok("PATCH", `/users/${user}`, { display_name: handleOf(user), tags });
  }
  if (chance(user, "online") < 0.03) await server.ok("POST", `/timelines/activity/users/${user}/marks`);
}
