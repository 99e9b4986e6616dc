// Rows read and written by the calls whose cost could grow with the data.
import { usersOfShard } from "../tests/support/server.ts";
import { withServer, workOf } from "./counters.ts";
import { updateBitmaps } from "./load.ts";
import { report } from "./report.ts";
import { dayAfter, importRows, importStreaks, monthBeforeNow, scatteredDays, TODAY } from "./seed.ts";

/** One shard's share of 1,000,000. */
const MEMBERS = 15_625;

export function leaderboards(): Promise<void> {
  return withServer("on-demand", async (server) => {
    await importStreaks(server, usersOfShard(0, MEMBERS), TODAY);
    await server.ok("PUT", "/programs/small", {});
    await server.ok("POST", "/programs/small/users/someone/check-ins");
    const small = await workOf(server, () => server.ok("GET", "/programs/small/leaderboard?by=streak"));
    const perShard = `${(small.rowsRead / 64).toFixed(1)} a shard (${small.rowsRead})`;
    report("Rows read by the board of a program with one member", perShard, "a handful a shard");

    // Last, since the shard now spends minutes on ending those streaks.
    await server.setClock(`${dayAfter(TODAY, 1)}T12:00:00Z`);
    const lapsed = await workOf(server, () => server.ok("GET", "/programs/daily/leaderboard?by=streak"));
    const each = `${(lapsed.rowsRead / MEMBERS).toFixed(2)} a member (${lapsed.rowsRead})`;
    report("Rows read by the streak board, when all lapsed yesterday", each, "under 2 a member");
  });
}

export function ledger(): Promise<void> {
  return withServer("always", async (server) => {
    for (let day = -3651; day <= 0; day++) {
      await server.setClock(`${dayAfter(TODAY, day)}T12:00:00Z`);
      await server.ok("POST", "/programs/daily/users/veteran/check-ins");
    }
    const work = await workOf(server, () =>
      server.ok("GET", `/programs/daily/users/veteran/ledger?date=${TODAY}`),
    );
    report("Rows read for today's entries, with 10 years of ledger", String(work.rowsRead), "under 50");
  });
}

export function marks(): Promise<void> {
  return withServer("always", async (server) => {
    const mark = (time: string) =>
      server.ok("POST", "/timelines/activity/users/someone/marks", { at: `${TODAY}T${time}:00Z` });
    await mark("09:00");
    const work = await workOf(server, () => mark("10:00"));
    report("Rows written by a timeline mark on a stored day", String(work.rowsWritten), "1");
  });
}

export function imports(): Promise<void> {
  return withServer("always", async (server) => {
    const work = await workOf(server, async () => {
      await importRows(server, 0, 12_000, (index) => ({
        user: `user-${Math.floor(index / 12)}`,
        month: monthBeforeNow(index, 12),
        mask: scatteredDays(index, 28),
      }));
      await updateBitmaps(server);
      await server.published();
    });
    report("Rows written to import a year of 1,000 users", String(work.rowsWritten), "32,941 at most");
  });
}
