// build/server with its default settings: speed, start-up and memory.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { startSelfHosted } from "../tests/support/self-hosted.ts";
import { type Server, startServer } from "../tests/support/server.ts";
import { checkIn, CONNECTIONS, send, untilQuiet, updateBitmaps } from "./load.ts";
import { medians, report } from "./report.ts";

const [WRITES, LATENCY_RUN] = [3000, "3s"];

function residentMb(pid: number, field: "VmRSS" | "VmHWM"): string {
  const [, kb] = readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)!;
  return `${(Number(kb) / 1024).toFixed(0)} MB`;
}

function slowestPercentMs(server: Server, run: number): number {
  const script = path.join(import.meta.dirname, "latency.lua");
  const options = ["-t1", `-c${CONNECTIONS}`, `-d${LATENCY_RUN}`, "-s", script];
  const args = [...options, server.url, "--", checkIn(server, `timed-${run}-%d`).path, server.apiKey];
  const printed = execFileSync("wrk", args, { encoding: "utf8" });
  const [, microseconds] = printed.match(/failed 0 p99 (\d+)/) ?? [];
  if (microseconds === undefined) throw new Error(`Some check-ins failed:\n${printed}`);
  return Number(microseconds) / 1000;
}

export async function run(): Promise<void> {
  let startedAt = 0;
  const server = await startServer({
    bare: true,
    runtime: (options) => ((startedAt = performance.now()), startSelfHosted(options)),
  });
  try {
    const idle = residentMb(server.pid, "VmRSS");
    const [rate, p99] = await medians([
      async (run) => {
        const seconds = await send(server.url, WRITES, (index) =>
          checkIn(server, `u${run * WRITES + index}`),
        );
        return WRITES / (seconds + (await untilQuiet(server.pid, () => updateBitmaps(server))));
      },
      async (run) => {
        const slowest = slowestPercentMs(server, run);
        await untilQuiet(server.pid, () => updateBitmaps(server));
        return slowest;
      },
    ]);
    report("New users' check-ins, with the work that they leave behind", `${rate.toFixed(0)}/s`);
    report(`  Their p99, with ${CONNECTIONS} connections sending at once`, `${p99.toFixed(0)} ms`);
    report(
      "Memory when idle, and at its peak under that load",
      `${idle}, ${residentMb(server.pid, "VmHWM")}`,
    );

    const [start] = await medians([
      async (run) => {
        await server.restart();
        await server.ok("POST", `/programs/daily/users/first-${run}/check-ins`);
        return performance.now() - startedAt;
      },
    ]);
    report("From the start, on that data, to the first check-in's reply", `${start.toFixed(0)} ms`);
  } finally {
    await server.stop();
  }
}
