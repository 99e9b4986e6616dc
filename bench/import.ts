// How fast `daybit import` fills local workerd, and how much memory the command takes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { startServer } from "../tests/support/server.ts";

const DAYBIT = path.resolve(import.meta.dirname, "../target/release/daybit");
const RUNS = 3;

/** As long as a UUID. */
const userId = (number: number) => `user-${String(number).padStart(31, "0")}`;
const date = (month: number, day: number) => new Date(Date.UTC(2023, month, day)).toISOString().slice(0, 10);

async function writeTable(file: string, header: string, rows: number, row: (index: number) => string) {
  function* chunks() {
    yield `${header}\n`;
    for (let start = 0; start < rows; start += 1000) {
      yield Array.from(
        { length: Math.min(1000, rows - start) },
        (_, index) => `${row(start + index)}\n`,
      ).join("");
    }
  }
  await pipeline(chunks, createWriteStream(file));
}

/** Linux keeps a process's peak in /proc. Elsewhere, and once the process has ended, this gives 0. */
function peakMegabytes(pid: number): number {
  try {
    return (
      (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024) / 1e6
    );
  } catch {
    return 0;
  }
}

/** Imports into an empty deployment, unless it is a dry run. */
async function measure(source: string, file: string, ...options: string[]) {
  const server = options.includes("--dry-run") ? undefined : await startServer({ bare: true });
  const env = { DAYBIT_URL: server?.url, DAYBIT_API_KEY: server?.apiKey };
  const started = performance.now();
  const child = spawn(DAYBIT, ["import", source, file, ...options], {
    env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  let megabytes = 0;
  const watch = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(child.pid!))), 5);
  try {
    const [status] = await once(child, "exit");
    if (status !== 0) throw new Error(`daybit ended with status ${status}`);
    const memory = megabytes ? `${megabytes.toFixed(0)} MB at the peak` : "memory is measured on Linux only";
    return { seconds: (performance.now() - started) / 1000, memory };
  } finally {
    clearInterval(watch);
    await server?.stop();
  }
}

async function medianSeconds(source: string, file: string, ...options: string[]): Promise<number> {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push((await measure(source, file, ...options)).seconds);
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

async function balances(file: string, users: number) {
  await writeTable(
    file,
    "user,points,freezes",
    users,
    (index) => `${userId(index)},${index + 1},${index % 3}`,
  );
  const median = users / (await medianSeconds("balances", file));
  console.log(`Import, balances of ${users} users: ${median.toFixed(0)} users a second`);
}

async function speed(file: string, users: number, monthsEach: number) {
  await writeTable(file, "uid,flag,ctime", users * monthsEach, (index) => {
    const mask = (Math.imul(index + 1, 2654435761) >>> 4) | 1;
    return `${userId(index % users)},${mask},${date(Math.floor(index / users), 1)}`;
  });
  const median = (users * monthsEach) / (await medianSeconds("csv", file, "--masks", "month"));
  console.log(`Import, ${users} users, months each ${monthsEach}: ${median.toFixed(0)} user-months a second`);
}

async function memory(file: string, users: number, ...options: string[]) {
  const row = (index: number) =>
    `${userId(index % users)},${date(0, 1 + Math.floor(index / users))} 08:30:00`;
  await writeTable(file, "user,date", 1_000_000, row);
  const { seconds, memory } = await measure("csv", file, ...options);
  console.log(
    `Import, ${[`1000000 rows of ${users} users`, ...options].join(" ")}: ${memory}, ${seconds.toFixed(1)} s`,
  );
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "daybit-bench-"));
  const file = path.join(folder, "rows.csv");
  try {
    await speed(file, 5000, 12);
    await speed(file, 20_000, 1);
    await balances(file, 20_000);
    await memory(file, 5000);
    await memory(file, 1_000_000, "--dry-run");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
