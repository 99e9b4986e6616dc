// The steps of "Switching over without downtime" in docs/migrating.md, while users go on checking in.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server.ts";
import { scratchFile, succeeds } from "./command.ts";
import { startRedis } from "./redis-server.ts";

const [server, redis] = await Promise.all([startServer(), startRedis()]);
after(() => Promise.all([server.stop(), redis.stop()]));

const CYCLE = [5, 5, 10, 10, 15, 15, 100];
const MILESTONES: Record<number, number> = { 3: 20, 6: 60, 8: 80 };
const SWITCH_DAY = 7;
const LAST_DAY = 9;

/** By user, the days of June on which they come. */
const VISITS: Record<string, string> = {
  always: "#########",
  gap: "###.#####",
  stopped: "####.....",
  "from-4": "...######",
  "from-5": "....#####",
  "from-6": ".....####",
  "from-7": "......###",
  "missed-6": "#####.###",
  "missed-7": "######.##",
};
const USERS = Object.keys(VISITS);

/** What the rules pay for the last of these days. */
function prize(visits: string): number {
  const runs = visits.split(".").map((run) => run.length);
  const streak = runs.pop()!;
  return CYCLE[(streak - 1) % CYCLE.length] + (streak > Math.max(0, ...runs) ? (MILESTONES[streak] ?? 0) : 0);
}

const date = (day: number) => `2025-06-0${day}`;
const member = (user: string) => `/programs/shop/users/${user}`;

async function oldCheckIn(user: string, day: number): Promise<void> {
  const key = `sign:${user}:202506`;
  const reads = Array.from({ length: day }, (_, offset) => `GETBIT ${key} ${offset}`);
  const [before, ...bits] = redis.run([`SETBIT ${key} ${day - 1} 1`, ...reads]);
  if (before === "0") redis.run([`HINCRBY wallets ${user} ${prize(bits.map((bit) => ".#"[+bit]).join(""))}`]);
}

/** The code that step 2 deploys. */
async function newCheckIn(user: string, day: number): Promise<void> {
  const pay = day >= SWITCH_DAY;
  await server.ok("POST", `${member(user)}/check-ins`, { date: date(day), pay });
  if (!pay) await oldCheckIn(user, day);
}

/** Those who come on this day tap twice, perhaps on servers with different code, while `step` runs. */
async function live(
  day: number,
  servers: (typeof oldCheckIn)[],
  step?: () => Promise<unknown>,
): Promise<void> {
  await server.setClock(`${date(day)}T10:00:00Z`);
  const taps = async () => {
    for (const tap of [0, 1]) {
      for (const [index, user] of USERS.entries()) {
        // Every third user reaches only one of the servers.
        const reached = servers[(index % 3 ? index + tap : index) % servers.length];
        if (VISITS[user][day - 1] === "#") await reached(user, day);
      }
    }
  };
  await Promise.all([step?.(), taps()]);
}

test("in the documented order, everyone is paid exactly what one system would have paid", async () => {
  const run = (...args: string[]) => succeeds(server, "import", ...args, "--program", "shop");
  const importDays = () =>
    run("redis", `redis://${redis.address}`, "--keys", "sign:{user}:{yyyy}{MM}", "--layout", "redis-0");
  const importBalances = () => {
    const rows = USERS.map((user) => `${user},${redis.run([`HGET wallets ${user}`])[0]}`);
    return run("balances", scratchFile("wallets.csv", `user,points\n${rows.join("\n")}`));
  };
  const rules = {
    user_access: "read",
    user_time_zones: false,
    rewards: { daily: CYCLE, streak: MILESTONES },
  };

  for (const day of [1, 2, 3]) await live(day, [oldCheckIn]);
  await live(4, [oldCheckIn], () => server.ok("PUT", "/programs/shop", rules));
  await live(5, [oldCheckIn, newCheckIn]);
  await live(6, [newCheckIn], importDays);
  await live(SWITCH_DAY, [newCheckIn], async () => {
    // This user spends before the import reaches them.
    const points = Number(redis.run(["HGET wallets stopped"])[0]);
    await server.ok("POST", "/programs/shop/imports", { balances: [{ user: "stopped", points }] });
    await server.ok("PUT", `${member("stopped")}/ledger/order-1`, { points: -points });
    await importBalances();
  });
  // Running either import again does no harm.
  await live(8, [newCheckIn], () => Promise.all([importDays(), importBalances()]));
  await live(LAST_DAY, [newCheckIn]);

  for (const [user, visits] of Object.entries(VISITS)) {
    const prizes = [...visits].map((visit, index) => (visit === "#" ? prize(visits.slice(0, index + 1)) : 0));
    const { points, total_days } = await server.ok("GET", member(user));
    assert.equal(points, user === "stopped" ? 0 : prizes.reduce((sum, paid) => sum + paid), user);
    assert.equal(total_days, visits.replaceAll(".", "").length, user);
  }
  const { entries } = await server.ok("GET", `${member("always")}/ledger`);
  const seventh = entries.filter((entry: any) => entry.kind === "daily" && entry.date === date(7));
  assert.deepEqual(
    seventh.map((entry: any) => entry.points),
    [100],
  );
});
