// What wrangler makes of wrangler.toml. It is kept in build/, since each test file would take long to load wrangler.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { V4WorkerOptionsShape } from "miniflare";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const CONFIG = path.join(ROOT, "wrangler.toml");
const KEPT_IN = path.join(ROOT, "build/worker-options");

async function askWrangler(withAssets: boolean): Promise<unknown> {
  const { unstable_getMiniflareWorkerOptions, unstable_readConfig } = await import("wrangler");
  const file = unstable_readConfig({ config: CONFIG });
  // Without a folder of its own, wrangler would read a developer's .dev.vars.
  const alone = { ...file, userConfigPath: path.join(KEPT_IN, "wrangler.toml") };
  return unstable_getMiniflareWorkerOptions(withAssets ? alone : { ...alone, assets: undefined })
    .workerOptions;
}

/** `withAssets` needs dist/ to be built. */
export async function readWorkerOptions(withAssets: boolean): Promise<V4WorkerOptionsShape> {
  const sources = [CONFIG, path.join(ROOT, "package-lock.json"), import.meta.filename];
  const key = hash("sha256", [ROOT, withAssets, ...sources.map((file) => readFileSync(file, "utf8"))].join());
  const kept = path.join(KEPT_IN, `${key}.json`);
  if (!existsSync(kept)) {
    // Another test file may be reading it.
    const draft = `${kept}.${process.pid}`;
    mkdirSync(KEPT_IN, { recursive: true });
    writeFileSync(draft, JSON.stringify(await askWrangler(withAssets)));
    renameSync(draft, kept);
  }
  return JSON.parse(readFileSync(kept, "utf8")) as V4WorkerOptionsShape;
}
