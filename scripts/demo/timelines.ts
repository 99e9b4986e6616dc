// Generated marks on the timelines.
import type { Api } from "./api.ts";
import { chance } from "./chance.ts";

const HOUR_MS = 3_600_000;

/** The hour near which each stretch of a day starts, and about how many hours it lasts. */
export type Routine = [start: number, length: number][];

interface Week {
  now: string;
  days: { date: string; starts_at: string }[];
}

export async function markWeek(api: Api, timeline: string, user: string, routine: Routine): Promise<void> {
  const route = `/timelines/${timeline}/users/${user}`;
  const week = await api.send<Week>("GET", `${route}/days`);
  for (const { date, starts_at } of week.days) {
    for (const [start, length] of routine) {
      const from = Date.parse(starts_at) + (start + 1.5 * chance(user, date, start)) * HOUR_MS;
      const end = from + length * (0.5 + chance(user, date, start, "length")) * HOUR_MS;
      const to = Math.min(end, Date.parse(week.now));
      if (from + 1 < to)
        await api.attempt("POST", `${route}/marks`, { from: new Date(from), to: new Date(to) });
    }
  }
}
