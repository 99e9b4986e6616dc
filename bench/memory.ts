// Wasm memory after the largest requests that are allowed. It never shrinks, so that is also its peak.
//
// Locally, the Worker and all 64 shards share one memory, which is the worst that Cloudflare could do.
import { type Server, startServer } from "../tests/support/server.ts";
import { report } from "./report.ts";
import { dayAfter, importRows, monthBeforeNow, NOW, TODAY } from "./seed.ts";

const daysAgo = (days: number): string => dayAfter(TODAY, -days);
const longId = (index: number): string => String(index).padStart(128, "u");
const FULL_MONTH = 2 ** 28 - 1;

async function measure(server: Server, what: string, work: () => Promise<unknown>): Promise<void> {
  await server.restart();
  await work();
  await server.published();
  report(what, `${((await server.counters()).wasmBytes / 1e6).toFixed(0)} MB`, "under 64 MB");
}

/** Gives each shard a user at the very end of a chunk, so that 11 years of bitmaps have their full size. */
async function fillBitmaps(server: Server): Promise<void> {
  await server.published();
  for (let shard = 0; shard < 64; shard++) await server.sql(shard, "UPDATE shard SET number_floor = 16350");
  await server.restart();
  await importRows(server, 0, 300 * 132, (index) => ({
    user: `late-${Math.floor(index / 132)}`,
    month: monthBeforeNow(index, 132),
    mask: FULL_MONTH,
  }));
}

export async function run(): Promise<void> {
  const server = await startServer({ clock: NOW });
  try {
    await measure(server, "Importing 5,000 months, each of another user", () =>
      importRows(server, 0, 5000, (index) => ({
        user: longId(index),
        month: monthBeforeNow(index, 132),
        mask: FULL_MONTH,
      })),
    );
    await fillBitmaps(server);
    await server.published();
    await measure(server, "The largest statistics", async () => {
      const range = (days: number): string => `from=${daysAgo(days - 1)}&to=${daysAgo(0)}`;
      await server.ok("GET", `/programs/daily/stats/retention?${range(400)}&cohort=active`);
      await server.ok("GET", `/programs/daily/stats/daily?${range(1096)}`);
      const or = Array.from({ length: 999 }, (_, term) => ({
        any: [daysAgo(4 * term + 3), daysAgo(4 * term)],
      }));
      await server.ok("POST", "/programs/daily/segments", { query: { or }, limit: 10_000 });
    });
    await measure(server, "Restoring 8 MiB of the smallest users", async () => {
      const account = { created_at: NOW, settings: { day_starts_at: "00:00" } };
      const users = Array.from({ length: 80_000 }, (_, index) => ({ user: String(index), account }));
      await server.ok("POST", "/restore", { format: 2, users });
    });
    await measure(server, "A full backup page, read and restored", async () => {
      await server.ok("POST", "/restore?overwrite=true", await server.ok("GET", "/backup"));
    });
  } finally {
    await server.stop();
  }
}
