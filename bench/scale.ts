// 100,000 users against 1,000,000, and retention against bitmapist on Redis.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { type Server, startServer } from "../tests/support/server.ts";
import { checkIn, rate } from "./load.ts";
import { startBitmapist } from "./redis.ts";
import { elapsed, medians, report } from "./report.ts";
import { importRows, NOW, scatteredDays } from "./seed.ts";

const [SMALL, LARGE, CHECK_INS] = [100_000, 1_000_000, 3000];
const TAGGED = 2000;
const TERMS = [
  { done_today: true },
  { at_risk: true },
  { streak_at_least: 1 },
  { away_at_least: 2 },
  { tag: "vip" },
];

/** Each user starts on a day of their own, so that every cohort has members. */
function mask(user: number): number {
  return (scatteredDays(user, 30) >>> (user % 30)) << (user % 30);
}

/** Local KV would take far longer to fill than the shards, and is no part of what is compared. */
async function seed(storage: string, from: number, to: number): Promise<void> {
  const server = await startServer({ storage, clock: NOW });
  await server.setFaults({ kv: "discard" });
  await importRows(server, from, to, (index) => ({ user: `u${index}`, month: "2025-06", mask: mask(index) }));
  await server.published(600_000);
  await server.stop();
}

function time(server: Server, route: string, body?: unknown): Promise<number> {
  return elapsed(() => server.ok(body ? "POST" : "GET", `/programs/daily/${route}`, body));
}

async function timeRetention(folder: string, server: Server, users: number): Promise<void> {
  const masks = Uint32Array.from({ length: users }, (_, user) => mask(user));
  const bitmapist = await startBitmapist(folder, masks, "2025-06-01", 30);
  try {
    const retention = async (): Promise<number[][]> => {
      const table = await server.ok("GET", "/programs/daily/stats/retention?from=2025-06-01&to=2025-06-30");
      return table.cohorts.map((cohort: { retained: number[] }) => cohort.retained);
    };
    assert.deepEqual(await retention(), await bitmapist.retention());
    const [ours, theirs] = await medians([() => elapsed(retention), () => elapsed(bitmapist.retention)], 31);
    const what = `30 by 30 retention at ${users.toLocaleString("en")} users, against bitmapist`;
    report(what, compare([theirs, ours], 0), users === LARGE ? "0.5 at most, and 40 ms" : "");
  } finally {
    await bitmapist.stop();
  }
}

/** On the day after the imported month, when about half of the users have a streak that is at risk. */
async function timeStandings(storage: string): Promise<void> {
  const server = await startServer({ storage, clock: NOW });
  try {
    await server.setFaults({ kv: "discard" });
    const zones = ["Asia/Shanghai", "America/Los_Angeles", "Pacific/Kiritimati"];
    for (let index = 0; index < TAGGED; index++)
      await server.ok("PATCH", `/users/u${index}`, { tags: ["vip"], time_zone: zones[index % 3] });
    await server.published();
    const first = await time(server, "stats/dates");
    report("stats/dates at 1,000,000 users, the first time", `${first.toFixed(0)} ms`);
    const questions: [name: string, route: string, body?: unknown][] = [
      ["stats/now", "stats/now"],
      ...TERMS.map((query): [string, string, unknown] => [
        `The segment ${JSON.stringify(query)}`,
        "segments",
        { query },
      ]),
    ];
    for (const [name, route, body] of questions) {
      const [ms] = await medians([() => time(server, route, body)]);
      report(`${name} at 1,000,000 users`, `${ms.toFixed(0)} ms`, "under 500 ms");
    }
  } finally {
    await server.stop();
  }
}

function compare([base, other]: number[], digits: number): string {
  return `${(other / base).toFixed(2)} (${other.toFixed(digits)} ms against ${base.toFixed(digits)} ms)`;
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "daybit-scale-"));
  const stores = ["small", "large"].map((name) => path.join(folder, name));
  const servers: Server[] = [];
  try {
    console.log("  importing 1,000,000 users (a few minutes)");
    await seed(stores[0], 0, SMALL);
    cpSync(stores[0], stores[1], { recursive: true });
    await seed(stores[1], SMALL, LARGE);
    const timed = path.join(folder, "timed");
    cpSync(stores[1], timed, { recursive: true });
    await timeStandings(timed);
    rmSync(timed, { recursive: true });
    // On the real clock the shards would be busy breaking the imported streaks.
    for (const storage of stores) servers.push(await startServer({ storage, clock: NOW }));

    for (const [which, users] of [SMALL, LARGE].entries()) await timeRetention(folder, servers[which], users);
    const leaders = await medians(servers.map((server) => () => time(server, "leaderboard?by=total")));
    report("The live leaderboard at 1,000,000, against 100,000", compare(leaders, 0));

    const checkIns = await medians(
      [SMALL, LARGE].map((users, which) => async (run) => {
        // A stride with no factor in common with the count visits users all over, and none twice.
        const user = (index: number): string => `u${((run * CHECK_INS + index) * 7919) % users}`;
        const speed = await rate(servers[which].url, CHECK_INS, (index) =>
          checkIn(servers[which], user(index)),
        );
        await servers[which].published();
        return 1000 / speed;
      }),
    );
    report("A check-in among 1,000,000 users, against 100,000", compare(checkIns, 2), "1.2 at most");
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true });
  }
}
