// Runs the Worker and the client on local workerd, with no Cloudflare account.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseEnv } from "node:util";
import { newSecret, ROOT, SECRET_NAMES, stop, WRANGLER_ENV } from "./wrangler.ts";

const HOST = "127.0.0.1";

export interface Local {
  url: string;
  apiKey: string;
  /** Settles when the server ends, as on Ctrl-C. */
  exited: Promise<unknown>;
}

/** Adds what .dev.vars lacks, and returns its API key. */
function provideDevVars(): string {
  const file = path.join(ROOT, ".dev.vars");
  const read = (): NodeJS.Dict<string> => (existsSync(file) ? parseEnv(readFileSync(file, "utf8")) : {});
  const present = read();
  const switches = ["OPEN_SIGNUP", "ALLOW_PRIVATE_WEBHOOKS"].map((name) => [name, "true"]);
  const wanted = [...SECRET_NAMES.map((name) => [name, newSecret()]), ...switches];
  const lines = wanted.filter(([name]) => !(name in present)).map(([name, value]) => `${name}=${value}`);
  if (lines.length > 0) appendFileSync(file, `\n${lines.join("\n")}\n`, { mode: 0o600 });
  return read().API_KEY ?? "";
}

async function checkPortIsFree(port: number): Promise<void> {
  const probe = createServer().listen(port, HOST);
  await once(probe, "listening").catch(() => stop(`port ${port} cannot be used. Set PORT to another.`));
  await once(probe.close(), "close");
}

/** `store` is the folder that keeps the data across restarts. The script's own arguments go to wrangler. */
export async function startLocal({ store, port }: { store: string; port: number }): Promise<Local> {
  const apiKey = provideDevVars();
  await checkPortIsFree(port);
  const address = ["--ip", HOST, "--port", String(port), "--inspector-port", "0"];
  const quiet = ["--log-level", "warn", "--show-interactive-dev-session", "false"];
  const args = ["dev", ...process.argv.slice(2), ...address, "--persist-to", store, ...quiet];
  const wrangler = spawn("wrangler", args, {
    cwd: ROOT,
    env: WRANGLER_ENV,
    stdio: ["ignore", "inherit", "inherit"],
  });
  process.on("exit", () => wrangler.kill());
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => wrangler.kill());
  const exited = once(wrangler, "exit");

  const url = `http://${HOST}:${port}`;
  while (wrangler.exitCode === null && wrangler.signalCode === null) {
    const reply = await fetch(`${url}/api/v1/health`).catch(() => null);
    if (reply?.ok) return { url, apiKey, exited };
    if (reply?.status === 503) stop(`.dev.vars or wrangler.toml needs a change: ${await reply.text()}`);
    await sleep(200);
  }
  stop("wrangler ended before it was ready.");
}
