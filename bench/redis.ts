// Starts the baselines that keep their bitmaps in Redis, each with a Redis of its own on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { freePort } from "../tests/support/commands.ts";

interface Running {
  stop(): Promise<void>;
}

interface Program extends Running {
  nextLine(): Promise<string>;
  sendLine(): void;
}

export interface Recipe extends Running {
  url: string;
}

export interface Bitmapist extends Running {
  /** For each day's new users, how many came 0, 1, 2… days later. */
  retention(): Promise<number[][]>;
}

function start(program: string, args: string[]): Program {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async nextLine() {
      const { done, value } = await lines.next();
      if (done) throw new Error(`${program} ended too soon.`);
      return value;
    },
    sendLine: () => void child.stdin.write("\n"),
    async stop() {
      if (child.kill()) await once(child, "exit");
    },
  };
}

/** The baseline gets Redis's port as its first argument. Redis syncs each write to disk if it is `durable`. */
async function startOnRedis(
  folder: string,
  durable: boolean,
  [program, script, ...args]: string[],
): Promise<Program> {
  const port = String(await freePort());
  const settings = ["--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", ""];
  if (durable) settings.push("--appendonly", "yes", "--appendfsync", "always");
  const redis = start("redis-server", settings);
  while (!(await redis.nextLine()).includes("Ready to accept"));
  const baseline = start(program, [path.join(import.meta.dirname, "baselines", script), port, ...args]);
  return { ...baseline, stop: () => baseline.stop().then(redis.stop) };
}

export async function startRecipe(folder: string): Promise<Recipe> {
  const { nextLine, stop } = await startOnRedis(folder, true, [process.execPath, "redis-recipe.ts"]);
  return { url: `http://127.0.0.1:${await nextLine()}`, stop };
}

/** `masks` has each user's `days`, of which the lowest bit is the date `first`. */
export async function startBitmapist(
  folder: string,
  masks: Uint32Array,
  first: string,
  days: number,
): Promise<Bitmapist> {
  const file = path.join(folder, "masks");
  writeFileSync(file, masks);
  const command = [process.env.TOOLS_PYTHON ?? "python3", "retention.py", file, first, String(days)];
  const { nextLine, sendLine, stop } = await startOnRedis(folder, false, command);
  await nextLine();
  return {
    async retention() {
      sendLine();
      return JSON.parse(await nextLine());
    },
    stop,
  };
}
