// What the scripts that run wrangler have in common.
import { randomBytes } from "node:crypto";
import path from "node:path";
import { experimental_readRawConfig, type Unstable_RawConfig } from "wrangler";

export const ROOT = path.resolve(import.meta.dirname, "..");
export const SECRET_NAMES = ["API_KEY", "SIGNING_KEY"];

/** Keeps wrangler from sending metrics or looking for updates. */
export const WRANGLER_ENV: NodeJS.ProcessEnv = {
  ...process.env,
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  X_LOCAL_EXPLORER: "false",
};

/** wrangler.toml as it is written. */
export function readConfig(): Unstable_RawConfig {
  return experimental_readRawConfig({ config: path.join(ROOT, "wrangler.toml") }).rawConfig;
}

export function newSecret(): string {
  return randomBytes(32).toString("hex");
}

export function stop(message: string): never {
  console.error(`daybit: ${message}`);
  process.exit(1);
}
