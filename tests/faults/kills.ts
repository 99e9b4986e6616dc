// Kills workerd in the middle of a load of check-ins, and checks what is there afterwards.
import assert from "node:assert/strict";
import { addDays, backupPages, member, seededRandom, serve, sum, times } from "../support/api.ts";
import { eventually, type Server } from "../support/server.ts";

const FIRST_DAY = "2025-06-01";
const USERS = times(200, (index) => `user-${index}`);

/** Returns the revision that each acknowledged check-in reported. */
async function loadUntilKilled(server: Server, killAfter: number): Promise<Map<string, number>> {
  const [waiting, acknowledged] = [[...USERS], new Map<string, number>()];
  let restarted: Promise<void> | undefined;
  async function connection(): Promise<void> {
    while (!restarted) {
      const user = waiting.shift()!;
      const reply = await server.api("POST", `${member(user)}/check-ins`).catch(() => null);
      assert.ok(reply ? reply.status < 300 : restarted, "only the kill fails a call");
      if (reply) acknowledged.set(user, reply.body.summary.revision);
      if (acknowledged.size >= killAfter) restarted ??= server.restart({ kill: true });
    }
  }
  await Promise.all(times(16, connection));
  await restarted;
  return acknowledged;
}

async function assertConsistent(server: Server, date: string, acknowledged: string[]): Promise<void> {
  const done = [];
  for (const { user, programs } of (await backupPages(server)).flatMap((page) => page.users)) {
    const [{ state, ledger }] = programs;
    const dated = (kind: string) =>
      ledger.filter((entry: any) => entry.kind === kind && entry.date === date).length;
    const bit = (state.months[date.slice(0, 7)]?.mask >> (Number(date.slice(8)) - 1)) & 1;
    assert.deepEqual([dated("check_in"), dated("daily")], [bit, bit], user);
    assert.equal(sum(ledger.map((entry: any) => entry.points)), state.points, user);
    const milestones = ledger.filter((entry: any) => entry.kind === "streak").map((entry: any) => entry.days);
    assert.equal(new Set(milestones).size, milestones.length, user);
    if (bit) done.push(user);
  }
  assert.deepEqual(
    acknowledged.filter((user) => !done.includes(user)),
    [],
    "acknowledged, and lost",
  );
  const segment = await server.ok("POST", "/programs/daily/segments", { query: { on: date }, limit: 1000 });
  assert.deepEqual(segment.users.sort(), done.sort());
}

/** Kills twice on each day, so that the second load repeats check-ins of the first. */
export async function surviveKills(days: number): Promise<void> {
  const [server, random] = [await serve(), seededRandom(8)];
  for (const date of times(days, (day) => addDays(FIRST_DAY, day))) {
    await server.setClock(`${date}T12:00:00Z`);
    for (const killAfter of [20 + random(60), 100 + random(60)]) {
      const acknowledged = await loadUntilKilled(server, killAfter);
      // Before any shard is called, so that only the stored alarms can have done it.
      for (const [user, revision] of acknowledged) {
        await eventually(async () =>
          assert.ok(JSON.parse((await server.kv(`masks/daily/${user}`))!).revision >= revision),
        );
      }
      await assertConsistent(server, date, [...acknowledged.keys()]);
    }
  }
}
