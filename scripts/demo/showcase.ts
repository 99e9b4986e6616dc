// One generated user who has something of everything.
import type { Api } from "./api.ts";
import { chance } from "./chance.ts";
import { dateOf, dayOf, monthsOf, type History } from "./days.ts";
import { markWeek } from "./timelines.ts";

export const SHOWCASE_USER = "demo";

const HISTORY_DAYS = 420;

export async function fillShowcase(api: Api, secondProgram: string): Promise<void> {
  // In the zone of this machine, the page's today is that of whoever is looking at it.
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await api.send("PATCH", `/users/${SHOWCASE_USER}`, { time_zone, display_name: "demo-user" });

  const route = `/programs/daily/users/${SHOWCASE_USER}`;
  const today = dayOf((await api.send<{ today: string }>("GET", route)).today);
  const [missed, madeUp, excused] = [today - 6, today - 3, today - 11];
  const history = pastOf(today);
  for (const day of [missed, madeUp, excused]) history.delete(day);
  await api.send("POST", "/programs/daily/imports", { months: monthsOf(SHOWCASE_USER, history, today) });

  await api.attempt("PUT", `${route}/ledger/welcome`, { points: 400, note: "Generated welcome gift" });
  await api.attempt("PUT", `${route}/days/${dateOf(excused)}`, { status: "excused" });
  await api.attempt("POST", `${route}/make-ups`, { date: dateOf(madeUp) });
  await api.attempt("PUT", `${route}/freezes/first`);
  await api.attempt("PUT", `${route}/ledger/order-1`, { points: -60, note: "Generated order" });
  await api.attempt("POST", `${route}/check-ins`);

  // The second program is left open, so that there is a button to press.
  const lastDays: History = new Map([1, 2, 3, 4, 5, 6].map((back) => [today - back, "checked_in"]));
  await api.send("POST", `/programs/${secondProgram}/imports`, {
    months: monthsOf(SHOWCASE_USER, lastDays, today),
  });

  await markWeek(api, "activity", SHOWCASE_USER, [
    [7, 0.7],
    [12, 1],
    [19, 2],
  ]);
  await markWeek(api, "at-desk", SHOWCASE_USER, [
    [8, 2.5],
    [13.5, 3],
  ]);
}

/** Long runs, a bad week now and then, and the last three weeks whole. */
function pastOf(today: number): History {
  const history: History = new Map();
  for (let day = today - HISTORY_DAYS; day < today; day++) {
    const odds = chance(SHOWCASE_USER, Math.floor(day / 7), "week") < 0.15 ? 0.3 : 0.92;
    const luck = chance(SHOWCASE_USER, day);
    if (luck < odds || day >= today - 21) history.set(day, "checked_in");
    else if (luck > 0.96) history.set(day, luck > 0.985 ? "excused" : "made_up");
  }
  return history;
}
