// Starts the recipe of baselines/redis-recipe.ts on loopback, with a Redis that syncs each write to disk.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { freePort } from "../tests/support/commands.ts";

export interface Recipe {
  url: string;
  stop(): Promise<void>;
}

async function start(program: string, args: string[], ready: RegExp): Promise<[ChildProcess, string]> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    if (!ready.test(line)) continue;
    child.stdout.resume();
    return [child, line];
  }
  throw new Error(`${program} ended before it was ready.`);
}

export async function startRecipe(folder: string): Promise<Recipe> {
  const redisPort = String(await freePort());
  const durable = ["--dir", folder, "--save", "", "--appendonly", "yes", "--appendfsync", "always"];
  const [redis] = await start(
    "redis-server",
    ["--bind", "127.0.0.1", "--port", redisPort, ...durable],
    /Ready to accept/,
  );
  const script = path.join(import.meta.dirname, "baselines/redis-recipe.ts");
  const [node, port] = await start(process.execPath, [script, redisPort], /^\d+$/);
  return {
    url: `http://127.0.0.1:${port}`,
    async stop() {
      for (const child of [node, redis]) if (child.kill()) await once(child, "exit");
    },
  };
}
