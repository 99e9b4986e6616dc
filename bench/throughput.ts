// Writes and reads a second, against the platform's floors.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../tests/support/server.ts";
import { startWorkerd } from "../tests/support/workerd.ts";
import { type Call, checkIn, medians, rate, report } from "./load.ts";

const [WRITES, READS, READERS] = [4000, 10_000, 1000];
const baseline = (route: string): Call => ({ method: "GET", path: route, expect: { status: 200 } });
const against = (ours: number, floor: number): string =>
  `${(ours / floor).toFixed(2)} (${ours.toFixed(0)}/s against ${floor.toFixed(0)}/s)`;

/** 30 days of each of 10 users, sent as fast as the connections allow. */
async function naiveDesign(url: string): Promise<void> {
  const [speed] = await medians([
    (run) => rate(url, 1000, (index) => baseline(`/naive/speed-${run}-${index}/0`)),
  ]);
  await rate(url, 300, (index) => baseline(`/naive/racer-${Math.floor(index / 30)}/${index % 30}`));
  let kept = 0;
  for (let user = 0; user < 10; user++) {
    const { mask } = (await (await fetch(`${url}/read/racer-${user}`)).json()) as { mask: number };
    kept += mask.toString(2).replaceAll("0", "").length;
  }
  report("Naive design: read, modify and write KV", `${speed.toFixed(0)}/s, loses ${300 - kept} of 300`);
}

export async function run(): Promise<void> {
  const storage = mkdtempSync(path.join(tmpdir(), "daybit-floor-"));
  const floor = await startWorkerd({ modules: ["bench/baselines/worker.js"], storage });
  const server = await startServer({ bare: true });
  try {
    // Each waits for its publishing to end, which would otherwise slow the other.
    const [writeFloor, writes] = await medians([
      (run) =>
        rate(floor.url, WRITES, (index) => baseline(`/write/${run * WRITES + index}`)).finally(() =>
          sleep(2500),
        ),
      (run) =>
        rate(server.url, WRITES, (index) => checkIn(server, `u${run * WRITES + index}`)).finally(() =>
          server.published(),
        ),
    ]);
    report("New users' check-ins, of the write floor", against(writes, writeFloor), "0.7 or more");

    const month = new Date().toISOString().slice(0, 7);
    const readMonth = (index: number): Call => ({
      method: "GET",
      path: `/api/v1/programs/daily/users/u${index % READERS}/months/${month}?revision=1`,
      token: server.apiKey,
      expect: { status: 200, source: "kv" },
    });
    await rate(floor.url, READERS, (index) => baseline(`/naive/${index}/0`));
    const [readFloor, reads] = await medians([
      () => rate(floor.url, READS, (index) => baseline(`/read/${index % READERS}`)),
      () => rate(server.url, READS, readMonth),
    ]);
    report("Month reads from KV, of the read floor", against(reads, readFloor), "0.6 or more");
    await naiveDesign(floor.url);
  } finally {
    await Promise.all([server.stop(), floor.stop()]);
    rmSync(storage, { recursive: true });
  }
}
