// Starts the baselines that keep their bitmaps in Redis, each with a Redis of its own on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { type Redis, startRedis } from "../tests/cli/redis-server.ts";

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

/** The script gets Redis's port as its first argument. Stopping it stops Redis too. */
function startBaseline(redis: Redis, program: string, script: string, ...args: string[]): Program {
  const [file, port] = [path.join(import.meta.dirname, "baselines", script), redis.address.split(":")[1]];
  const child = spawn(program, [file, port, ...args], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async nextLine() {
      const { done, value } = await lines.next();
      if (done) throw new Error(`${script} ended too soon.`);
      return value;
    },
    sendLine: () => void child.stdin.write("\n"),
    async stop() {
      if (child.kill()) await once(child, "exit");
      await redis.stop();
    },
  };
}

export async function startRecipe(): Promise<Recipe> {
  const redis = await startRedis({ durable: true });
  const { nextLine, stop } = startBaseline(redis, process.execPath, "redis-recipe.ts");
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
  const [redis, python] = [await startRedis(), process.env.TOOLS_PYTHON ?? "python3"];
  const { nextLine, sendLine, stop } = startBaseline(redis, python, "retention.py", file, first, `${days}`);
  await nextLine();
  return {
    async retention() {
      sendLine();
      return JSON.parse(await nextLine());
    },
    stop,
  };
}
