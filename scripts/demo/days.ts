// Days as numbers, counted from 1970-01-01.

const DAY_MS = 86_400_000;

export type Status = "checked_in" | "made_up" | "excused";
export type History = Map<number, Status>;

export interface ImportMonth {
  user: string;
  month: string;
  mask: number;
  made_up_mask: number;
  excused_mask: number;
}

const MASKS = { checked_in: "mask", made_up: "made_up_mask", excused: "excused_mask" } as const;

export function dayOf(date: string): number {
  return Date.parse(date) / DAY_MS;
}

export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function isWeekend(day: number): boolean {
  return new Date(day * DAY_MS).getUTCDay() % 6 === 0;
}

/** The days before `end`, as an import takes them. */
export function monthsOf(user: string, history: History, end: number): ImportMonth[] {
  const months = new Map<string, ImportMonth>();
  for (const [day, status] of history) {
    if (day >= end) continue;
    const [month, dayOfMonth] = [dateOf(day).slice(0, 7), Number(dateOf(day).slice(8))];
    const masks = months.get(month) ?? { user, month, mask: 0, made_up_mask: 0, excused_mask: 0 };
    masks[MASKS[status]] |= 1 << (dayOfMonth - 1);
    months.set(month, masks);
  }
  return [...months.values()];
}
