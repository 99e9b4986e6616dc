// Runs the built command as an operator would.
import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";

const DAYBIT = path.resolve(import.meta.dirname, "../../build/server/daybit");

export interface Deployment {
  url?: string;
  apiKey?: string;
  /** More environment variables. */
  variables?: Record<string, string>;
}

export interface Outcome {
  /** `null` if a signal ended it. */
  status: number | null;
  stdout: string;
  stderr: string;
}

export function start(
  deployment: Deployment,
  ...args: string[]
): ChildProcess & { outcome: Promise<Outcome> } {
  const env = { DAYBIT_URL: deployment.url, DAYBIT_API_KEY: deployment.apiKey, ...deployment.variables };
  const child = spawn(DAYBIT, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  const outcome = ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr }));
  return Object.assign(child, { outcome });
}

/** What it printed. */
export async function succeeds(deployment: Deployment, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await start(deployment, ...args).outcome;
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Its error. */
export async function fails(deployment: Deployment, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await start(deployment, ...args).outcome;
  assert.ok(status === 1 || status === 2, `exit status ${status}: ${stdout}${stderr}`);
  return stderr;
}

const scratch = mkdtempSync(path.join(tmpdir(), "daybit-cli-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A path in a new, empty folder, with `content` written to it if given. */
export function scratchFile(name: string, content?: string | Uint8Array): string {
  const file = path.join(mkdtempSync(scratch + path.sep), name);
  if (content !== undefined) writeFileSync(file, content);
  return file;
}
