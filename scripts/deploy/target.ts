// Which Worker is deployed, on which account, and wrangler's commands aimed at it.
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Unstable_RawConfig } from "wrangler";
import { readConfig, ROOT, WRANGLER_ENV } from "../wrangler.ts";

const FIRST_NAME = "daybit";

/** Workers on one account share the counters of a rate limit's id, so each name gets ids of its own. */
function limitId(name: string, id: string): string {
  if (name === FIRST_NAME) return id;
  return String(createHash("sha256").update(`${name} ${id}`).digest().readUInt32BE() >>> 1);
}

function configFor(chosenName: string | undefined): Unstable_RawConfig {
  const written = readConfig();
  const name = chosenName ?? written.name ?? FIRST_NAME;
  return {
    ...written,
    name,
    ratelimits: written.ratelimits?.map((limit) => ({
      ...limit,
      namespace_id: limitId(name, limit.namespace_id),
    })),
    // A namespace that wrangler.toml names holds the data of the Worker that it names.
    kv_namespaces: written.kv_namespaces?.map((kv) => (name === written.name ? kv : { binding: kv.binding })),
  };
}

export class Target {
  readonly config: Unstable_RawConfig;
  account: string | undefined;
  // Beside wrangler.toml, so that its relative paths mean the same.
  readonly #file = path.join(ROOT, `.deploy-${process.pid}.json`);

  constructor({ name, account }: { name?: string; account?: string }) {
    this.config = configFor(name);
    this.account = account;
    process.on("exit", () => rmSync(this.#file, { force: true }));
  }

  /** Runs wrangler on the terminal, where it may ask questions, and tells whether it succeeded. */
  run(args: string[], env: NodeJS.ProcessEnv = {}): boolean {
    return this.#wrangler(args, env, "inherit").status === 0;
  }

  /** Runs wrangler for what it prints. */
  read(args: string[]): SpawnSyncReturns<string> {
    return this.#wrangler(args, {}, "pipe");
  }

  #wrangler(args: string[], env: NodeJS.ProcessEnv, stdio: "inherit" | "pipe"): SpawnSyncReturns<string> {
    writeFileSync(this.#file, JSON.stringify(this.config));
    const account = this.account === undefined ? {} : { CLOUDFLARE_ACCOUNT_ID: this.account };
    return spawnSync("wrangler", [...args, "--config", this.#file], {
      cwd: ROOT,
      env: { ...WRANGLER_ENV, ...account, ...env },
      stdio,
      encoding: "utf8",
    });
  }
}
