// Fills a deployment through its import route.
import type { Server } from "../tests/support/server.ts";

export const TODAY = "2025-07-01";
export const NOW = `${TODAY}T12:00:00Z`;

export type PublishMode = "always" | "on-demand";

interface Row {
  user: string;
  month: string;
  mask: number;
}

/** Scatters about half of a month's days, the same way on every run. */
export function scatteredDays(seed: number, days: number): number {
  const mixed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> (32 - days)) | (1 << (seed % days));
}

export async function importRows(
  server: Server,
  from: number,
  to: number,
  row: (index: number) => Row,
): Promise<void> {
  for (let start = from; start < to; start += 5000) {
    const months = Array.from({ length: Math.min(5000, to - start) }, (_, index) => row(start + index));
    await server.ok("POST", "/programs/daily/imports", { months });
  }
}

/** Gives each user a streak that runs to the day before `today`, from the start of the month before that day's. */
export function importStreaks(server: Server, users: string[], today: string): Promise<void> {
  const yesterday = dayAfter(today, -1);
  const lastDays = [dayAfter(yesterday, -Number(yesterday.slice(8))), yesterday];
  const months = lastDays.map((date) => ({ month: date.slice(0, 7), mask: 2 ** Number(date.slice(8)) - 1 }));
  return importRows(server, 0, 2 * users.length, (index) => ({
    user: users[index >> 1],
    ...months[index % 2],
  }));
}

export function dayAfter(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

/** One of the `count` months that end with June 2025. */
export function monthBeforeNow(index: number, count: number): string {
  return new Date(Date.UTC(2025, 5 - (index % count))).toISOString().slice(0, 7);
}
