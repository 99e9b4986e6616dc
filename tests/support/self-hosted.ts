// Runs build/server as an operator would: the launcher, on plain workerd.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { get } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "./worker-options.ts";
import type { Workerd, WorkerdOptions } from "./workerd.ts";

const BUILT = path.join(ROOT, "build/server");

export interface LaunchOptions {
  /** Its whole environment. */
  env?: Record<string, string>;
  /** The server's folder, if not build/server. */
  folder?: string;
  /** A command that runs the launcher. */
  through?: string[];
  onLog?: (line: string) => void;
}

export interface Launched extends Workerd {
  child: ChildProcess;
  printed: string[];
  /** Its exit status, or `null` if a signal ended it. */
  exited: Promise<number | null>;
}

/** Resolves once it serves. If it ends first, rejects with what it printed. */
export async function launch(args: string[], options: LaunchOptions = {}): Promise<Launched> {
  const [program, ...rest] = [
    ...(options.through ?? []),
    path.join(options.folder ?? BUILT, "daybit-server"),
  ];
  const child = spawn(program, [...rest, ...args], {
    env: options.env ?? {},
    stdio: ["ignore", "pipe", "pipe"],
  });
  const kill = (): boolean => child.kill("SIGKILL");
  process.on("exit", kill);
  const exited = once(child, "close").then(([status]) => (process.off("exit", kill), status));
  const printed: string[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        printed.push(line);
        const [, address] = line.match(/^daybit-server: starting on (\S+)\/$/) ?? [];
        // The socket is open already, so this waits for workerd.
        if (address)
          get(address, { agent: false }, (reply) => resolve((reply.resume(), address))).on("error", () => {});
        else if (!line.startsWith("daybit-server: ")) options.onLog?.(line);
      });
    }
    void exited.then((status) => reject(new Error(`exit status ${status}: ${printed.join("\n")}`)));
  });
  return {
    url,
    pid: child.pid!,
    child,
    printed,
    exited,
    stop: async () => void (child.kill(), await exited),
  };
}

/** A server's folder that runs these modules in place of the built Worker. */
function folderWith(modules: string[]): string {
  const folder = mkdtempSync(path.join(ROOT, "build/server-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const lib = path.join(folder, "lib");
  mkdirSync(lib);
  copyFileSync(path.join(BUILT, "daybit-server"), path.join(folder, "daybit-server"));
  for (const name of ["workerd", "site"]) symlinkSync(path.join(BUILT, "lib", name), path.join(lib, name));
  for (const file of modules) {
    mkdirSync(path.dirname(path.join(lib, file)), { recursive: true });
    copyFileSync(path.join(ROOT, file), path.join(lib, file));
  }
  writeFileSync(
    path.join(lib, "main.js"),
    `export * from "./${modules[0]}"; export { default } from "./${modules[0]}";`,
  );
  const config = JSON.parse(readFileSync(path.join(BUILT, "lib/config.json"), "utf8"));
  writeFileSync(path.join(lib, "config.json"), JSON.stringify({ ...config, main: "main.js" }));
  return folder;
}

const HIGH_LIMITS = { ADDRESS_LIMIT: "1000000", USER_LIMIT: "1000000" };
/** What the tests that use the rig take for granted. */
const AS_ON_CLOUDFLARE = { KV_PUBLISH: "always", TRUSTED_PROXY_HEADER: "cf-connecting-ip" };

/** In place of `startWorkerd`. */
export function startSelfHosted(options: WorkerdOptions, args: string[] = []): Promise<Launched> {
  const { modules, storage, port = 0, vars, rateLimits, onLog } = options;
  const isBare = modules[0] === "build/worker/index.js";
  return launch(["--data", storage, "--listen", `127.0.0.1:${port}`, ...args], {
    env: { ...(!rateLimits && HIGH_LIMITS), ...(!isBare && AS_ON_CLOUDFLARE), ...vars },
    folder: isBare ? BUILT : folderWith(modules),
    onLog,
  });
}
