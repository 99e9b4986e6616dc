// A real redis-server on loopback, and redis-cli to talk to it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";
import { eventually } from "../support/server.ts";
import { scratchFile } from "./command.ts";

export interface Redis {
  /** Host and port. */
  address: string;
  /** Runs commands, and gives a line for each reply. */
  run(commands: string[]): string[];
  stop(): Promise<void>;
}

async function freePort(): Promise<string> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await new Promise((resolve) => listener.close(resolve));
  return String(port);
}

export async function startRedis({ cluster = false } = {}): Promise<Redis> {
  const port = await freePort();
  const options = ["--bind", "127.0.0.1", "--port", port, "--save", ""];
  if (cluster) options.push("--cluster-enabled", "yes", "--cluster-port", await freePort());
  const child = spawn("redis-server", options, { cwd: path.dirname(scratchFile("redis")), stdio: "ignore" });
  const exited = once(child, "exit");
  const cli = (args: string[], input = "") =>
    execFileSync("redis-cli", ["-p", port, ...args], { input, encoding: "utf8", stdio: "pipe" });
  await eventually(async () => cli(["PING"]));
  return {
    address: `127.0.0.1:${port}`,
    run: (commands) => cli([], commands.join("\n")).trimEnd().split("\n"),
    async stop() {
      child.kill();
      await exited;
    },
  };
}
