// Starts a Worker on workerd, with the bindings of the real wrangler.toml.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { readWorkerOptions, ROOT } from "./worker-options.ts";

export interface WorkerdOptions {
  /** Paths from the project's root. The first is the entry. */
  modules: string[];
  storage: string;
  port?: number;
  /** Serves dist/ too. Without it, requests go straight to the Worker, with no proxy between. */
  assets?: boolean;
  vars?: Record<string, string>;
  /** Without it, the limits are far above what a test sends. */
  rateLimits?: boolean;
  onLog?: (line: string) => void;
}

export interface Workerd {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

function workerdChildren(): number[] {
  const processes = execFileSync("ps", ["-A", "-o", "pid=,ppid=,comm="], { encoding: "utf8" }).split("\n");
  const fields = processes.map((line) => line.trim().split(/\s+/));
  const own = fields.filter(
    ([, parent, name]) => Number(parent) === process.pid && name?.endsWith("workerd"),
  );
  return own.map(([pid]) => Number(pid));
}

export async function startWorkerd(options: WorkerdOptions): Promise<Workerd> {
  const { assets, ratelimits, bindings, ...config } = await readWorkerOptions(options.assets ?? false);
  for (const limiter of Object.values(options.rateLimits ? {} : (ratelimits ?? {}))) {
    limiter.simple.limit = 1_000_000;
  }
  const host = "127.0.0.1";
  const others = workerdChildren();
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      ...config,
      name: "daybit",
      modulesRules: undefined,
      modulesRoot: ROOT,
      modules: options.modules.map((file) => ({
        type: file.endsWith(".wasm") ? "CompiledWasm" : "ESModule",
        path: path.join(ROOT, file),
      })),
      bindings: { ...bindings, ...options.vars },
      ratelimits,
      ...(options.assets
        ? { assets, port: options.port }
        : { unsafeDirectSockets: [{ host, port: options.port }] }),
      host,
      cf: false,
      resourcePersistencePath: options.storage,
      handleStructuredLogs: ({ message }) => options.onLog?.(message),
    }),
  );
  const url = await miniflare.ready.then((proxy) =>
    options.assets ? proxy : miniflare.unsafeGetDirectURL(),
  );
  const [pid] = workerdChildren().filter((child) => !others.includes(child));
  return { url: url.origin, pid, stop: () => miniflare.dispose() };
}
