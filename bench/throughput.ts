// Writes and reads a second, against the platform's floors and the naive design.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { type Server, startServer } from "../tests/support/server.ts";
import { startWorkerd, type Workerd } from "../tests/support/workerd.ts";
import { type Call, checkIn, rate, send, untilQuiet, updateBitmaps } from "./load.ts";
import { median, medians, report, RUNS } from "./report.ts";
import { importStreaks, type PublishMode } from "./seed.ts";

const [WRITES, READS, READERS] = [3000, 2000, 1000];
/** Reads leave no work behind, so they can take many short turns, which a change in the machine's speed hits alike. */
const READ_RUNS = 9 * RUNS;
/** A real zone costs calls to `Intl`, which UTC does not. */
const ZONE = "Asia/Shanghai";

const RIVALS = {
  always: { name: "the write floor", route: (user: number) => `/write/${user}`, target: "0.8 or more" },
  "on-demand": {
    name: "the naive design",
    route: (user: number) => `/naive/${user}/0`,
    target: "1.0 or more",
  },
};

const baseline = (route: string): Call => ({ method: "GET", path: route, expect: { status: 200 } });
const against = (ours: number, floor: number): string =>
  `${(ours / floor).toFixed(2)} (${ours.toFixed(0)}/s against ${floor.toFixed(0)}/s)`;

type Seed = (server: Server) => Promise<void>;

/** Runs the bare Worker. `seed` fills its storage first, with the rig's help. */
export async function withServer(
  mode: PublishMode,
  measure: (server: Server) => Promise<void>,
  seed?: Seed,
): Promise<void> {
  const options = {
    storage: mkdtempSync(path.join(tmpdir(), "daybit-throughput-")),
    vars: { KV_PUBLISH: mode },
  };
  try {
    if (seed) {
      const rigged = await startServer(options);
      await seed(rigged).finally(() => rigged.stop());
    }
    const server = await startServer({ ...options, bare: true });
    await measure(server).finally(() => server.stop());
  } finally {
    rmSync(options.storage, { recursive: true });
  }
}

/** Runs the baselines and the Worker side by side. */
export async function sideBySide(
  mode: PublishMode,
  measure: (floor: Workerd, server: Server) => Promise<void>,
  seed?: Seed,
): Promise<void> {
  const storage = mkdtempSync(path.join(tmpdir(), "daybit-floor-"));
  const floor = await startWorkerd({ modules: ["bench/baselines/worker.js"], storage });
  try {
    await withServer(mode, (server) => measure(floor, server), seed);
  } finally {
    await floor.stop();
    rmSync(storage, { recursive: true });
  }
}

export async function seedReturningUsers(server: Server, count: number = (RUNS + 1) * WRITES): Promise<void> {
  await server.setFaults({ kv: "discard" });
  await server.ok("PUT", "/programs/daily", {
    ...(await server.ok("GET", "/programs/daily")),
    time_zone: ZONE,
  });
  const { today } = await server.ok("GET", "/programs/daily/users/u0");
  await importStreaks(
    server,
    Array.from({ length: count }, (_, user) => `u${user}`),
    today,
  );
  await updateBitmaps(server);
  await server.published();
}

export function writes(mode: PublishMode, users: "new" | "returning"): Promise<void> {
  const { name, route, target } = RIVALS[mode];
  const leftBehind: number[] = [];
  const measure = async (floor: Workerd, server: Server): Promise<void> => {
    const [theirs, ours] = await medians([
      async (run) => {
        // Nothing stops a baseline's user from coming again on the same day.
        const first = users === "new" ? run * WRITES : 0;
        const seconds = await send(floor.url, WRITES, (index) => baseline(route(first + index)));
        return WRITES / (seconds + (await untilQuiet(floor.pid)));
      },
      async (run) => {
        const seconds = await send(server.url, WRITES, (index) =>
          checkIn(server, `u${run * WRITES + index}`),
        );
        const after = await untilQuiet(server.pid, () => updateBitmaps(server));
        const { kv } = await server.ok("GET", "/health");
        if (kv.pending > 0) throw new Error(`The server went quiet with ${kv.pending} values to publish.`);
        leftBehind.push(after / (seconds + after));
        return WRITES / (seconds + after);
      },
    ]);
    report(`Check-ins of ${users} users, ${mode}, against ${name}`, against(ours, theirs), target);
    report("  The part of that time which came after the last reply", median(leftBehind.slice(1)).toFixed(2));
  };
  return sideBySide(mode, measure, users === "returning" ? seedReturningUsers : undefined);
}

export function reads(): Promise<void> {
  return sideBySide("always", async (floor, server) => {
    await send(server.url, READERS, (index) => checkIn(server, `u${index}`));
    await send(floor.url, READERS, (index) => baseline(`/naive/${index}/0`));
    await server.published();
    const month = new Date().toISOString().slice(0, 7);
    const readMonth = (index: number): Call => ({
      method: "GET",
      path: `/api/v1/programs/daily/users/u${index % READERS}/months/${month}?revision=1`,
      token: server.apiKey,
      expect: { status: 200, source: "kv" },
    });
    const [theirs, ours] = await medians(
      [
        () => rate(floor.url, READS, (index) => baseline(`/read/${index % READERS}`)),
        () => rate(server.url, READS, readMonth),
      ],
      READ_RUNS,
    );
    report("Month reads from KV, against the read floor", against(ours, theirs), "0.85 or more");
  });
}

/** 30 days of each of 10 users, sent as fast as the connections allow. */
export function lostWrites(): Promise<void> {
  return sideBySide("always", async ({ url }) => {
    await send(url, 300, (index) => baseline(`/naive/racer-${Math.floor(index / 30)}/${index % 30}`));
    let kept = 0;
    for (let user = 0; user < 10; user++) {
      const { mask } = (await (await fetch(`${url}/read/racer-${user}`)).json()) as { mask: number };
      kept += mask.toString(2).replaceAll("0", "").length;
    }
    report("Check-ins that the naive design loses, sent at once to 10 users", `${300 - kept} of 300`);
  });
}
