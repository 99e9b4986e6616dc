// Sends load to a server on loopback with wrk, and waits for the work that it leaves behind.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "../tests/support/server.ts";

export const CONNECTIONS = 16;
const LONGEST_RUN = "5m";
/** Longer than a shard waits before it publishes. */
const QUIET_MS = 1300;
/** The unit of CPU time in /proc. */
const TICK_SECONDS = 0.01;

export interface Call {
  method: "GET" | "POST" | "DELETE";
  path: string;
  token?: string;
  /** The run fails on any other reply, so that errors cannot pass for speed. All calls of a run expect the same. */
  expect: { status: number; source?: string };
}

/** Sends each call once, and gives the seconds that it took. */
export async function send(url: string, count: number, call: (index: number) => Call): Promise<number> {
  const calls = Array.from({ length: count }, (_, index) => call(index));
  const folder = mkdtempSync(path.join(tmpdir(), "daybit-load-"));
  const file = path.join(folder, "requests");
  writeFileSync(file, calls.map(({ method, path, token }) => `${method} ${path} ${token ?? ""}\n`).join(""));
  const { status, source } = calls[0].expect;
  const options = [
    "-t1",
    `-c${CONNECTIONS}`,
    `-d${LONGEST_RUN}`,
    "-s",
    path.join(import.meta.dirname, "send.lua"),
  ];
  const wrk = spawn("wrk", [...options, url, "--", file, String(status), ...(source ? [source] : [])], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const said = new Map<string, number>();
    for await (const line of createInterface(wrk.stdout)) said.set(line, performance.now());
    const [started, ended] = [said.get("started"), said.get("ended")];
    if (started && ended) return (ended - started) / 1000;
    throw new Error(
      `${calls[0].method} ${calls[0].path} and the like failed:\n${[...said.keys()].join("\n")}`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Requests a second, over `count` of them. */
export async function rate(url: string, count: number, call: (index: number) => Call): Promise<number> {
  return count / (await send(url, count, call));
}

function cpuTicks(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return Number(user) + Number(system);
}

/** Runs `work`, waits until a process has gone quiet, and gives the CPU seconds that it used meanwhile. */
export async function untilQuiet(pid: number, work?: () => Promise<unknown>): Promise<number> {
  const first = cpuTicks(pid);
  await work?.();
  let [ticks, since] = [cpuTicks(pid), performance.now()];
  while (performance.now() - since < QUIET_MS) {
    await sleep(50);
    // An idle workerd still uses a tick now and then.
    if (cpuTicks(pid) > ticks + 1) [ticks, since] = [cpuTicks(pid), performance.now()];
  }
  return (cpuTicks(pid) - first) * TICK_SECONDS;
}

/** Shards put off updating their day bitmaps until a statistic needs them. This asks for a small one. */
export function updateBitmaps(server: Server): Promise<unknown> {
  return server.ok("GET", "/programs/daily/stats/active?from=2000-01-01&to=2000-01-01");
}

export function checkIn(server: Server, user: string): Call {
  return {
    method: "POST",
    path: `/api/v1/programs/daily/users/${user}/check-ins`,
    token: server.apiKey,
    expect: { status: 201 },
  };
}
