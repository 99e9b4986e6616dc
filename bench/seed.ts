// Fills a deployment through its import route.
import type { Server } from "../tests/support/server.ts";

export const NOW = "2025-07-01T12:00:00Z";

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

/** One of the `count` months that end with June 2025. */
export function monthBeforeNow(index: number, count: number): string {
  return new Date(Date.UTC(2025, 5 - (index % count))).toISOString().slice(0, 7);
}
