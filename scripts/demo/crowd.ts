// Generated users. What one does on a day follows from their id and the date, whenever the demo is run.
import { chance, pick } from "./chance.ts";
import { dateOf, isWeekend, type History } from "./days.ts";

const COLOURS = ["amber", "azure", "coral", "indigo", "ivory", "jade", "lilac", "olive", "ruby", "slate"];
const ANIMALS = ["badger", "crane", "gecko", "heron", "lynx", "marten", "newt", "otter", "panda", "wren"];

export interface Member {
  user: string;
  /** Through today. */
  history: History;
}

/** Those who joined a program in the last `days` days. */
export function crowd(program: string, today: number, days: number, newUsersPerDay: number): Member[] {
  const joinDays = Array.from({ length: days }, (_, back) => today - back);
  return joinDays.flatMap((joined) =>
    Array.from({ length: Math.round(newUsersPerDay * pull(joined)) }, (_, number) => {
      const user = `demo-${dateOf(joined).slice(2).replaceAll("-", "")}-${number + 1}`;
      return { user, history: historyOf(`${program} ${user}`, joined, today) };
    }),
  );
}

export function handleOf(user: string): string {
  const number = 10 + Math.floor(chance(user, "number") * 90);
  return `${pick(COLOURS, user, "colour")}-${pick(ANIMALS, user, "animal")}-${number}`;
}

/** How a day's sign-ups compare with the usual. Every 40 days a promotion lifts them, and then fades. */
function pull(day: number): number {
  return (0.6 + 0.5 * chance(day, "sign-ups")) * (1 + 3 * 0.6 ** (day % 40));
}

/** Many leave within days, some stay for months, and a few of those who left look in again. */
function historyOf(seed: string, joined: number, today: number): History {
  const keenness = chance(seed, "keenness");
  const leaves = joined + 900 ** ((0.65 * keenness + 0.4 * chance(seed, "stay")) ** 2.2);
  const history: History = new Map([[joined, "checked_in"]]);
  for (let day = joined + 1; day <= today; day++) {
    const habit = history.has(day - 1) ? 0.5 + 0.495 * Math.sqrt(keenness) : 0.45;
    const odds = day > leaves ? 0.006 : habit ** (isWeekend(day) ? 2.2 : 1);
    if (chance(seed, day) < odds) history.set(day, "checked_in");
    else if (day <= leaves && day < today && chance(seed, day, "make-up") < 0.16) history.set(day, "made_up");
  }
  return history;
}
