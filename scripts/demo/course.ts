// A program with a schedule, a goal, items and boosts, and the showcase user's part in it.
import type { Api } from "./api.ts";
import { dateOf, dayOf, monthsOf, type History } from "./days.ts";
import { SHOWCASE_USER } from "./showcase.ts";

const PROGRAM = "course";
const MEMBER = `/programs/${PROGRAM}/users/${SHOWCASE_USER}`;
const RULES = {
  name: "Spanish course",
  user_access: "write",
  schedule: { per_week: 5 },
  goal: { amount: 3, unit: "lessons" },
  reminders: { at: "20:00" },
  pauses: { days_per_year: 21 },
  user_edits: true,
  items: { coupon: { label: "$5 coupon" }, card: { label: "Make-up card" } },
  rewards: {
    daily: [5, 5, 10, 10, { points: 20, items: { coupon: 1 } }],
    cycle_by: "week",
    streak: { 10: { items: { card: 1 } } },
    streak_repeats: true,
  },
  boosts: [{ percent: 150, tag: "vip" }],
  make_ups: { within_days: 7, per_month: 3, cost: { items: { card: 1 } } },
};

/** Once the program exists its rules stay as they are, since they may have been edited in the console. */
export async function fillCourse(api: Api): Promise<void> {
  const { programs } = await api.send<{ programs: { program: string }[] }>("GET", "/programs");
  if (!programs.some(({ program }) => program === PROGRAM)) {
    await api.send("PUT", `/programs/${PROGRAM}`, RULES);
    await api.send("PATCH", `/users/${SHOWCASE_USER}`, { tags: ["vip"] });
    await api.send("PUT", `${MEMBER}/ledger/welcome`, { items: { card: 2 }, note: "Generated welcome gift" });
  }
  const today = dayOf((await api.send<{ today: string }>("GET", MEMBER)).today);
  const done = Array.from({ length: 27 }, (_, back) => today - 1 - back).filter((day) => day % 7 !== 2);
  const history: History = new Map(done.map((day) => [day, "checked_in"]));
  await api.send("POST", `/programs/${PROGRAM}/imports`, { months: monthsOf(SHOWCASE_USER, history, today) });

  // Today is left short of its goal, so that there is a button to press.
  await api.attempt("PUT", `${MEMBER}/activities/${dateOf(today)}`, { amount: 1 });
  await api.attempt("PUT", `${MEMBER}/pauses/trip`, { from: dateOf(today + 5), to: dateOf(today + 8) });
}
