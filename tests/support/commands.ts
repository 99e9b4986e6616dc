// Runs the commands that the README gives, as a user would.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";

export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "daybit-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as { port: number };
  await once(probe.close(), "close");
  return port;
}

/** Starts a dev server, loads its page, runs the curl line that it prints, and returns that reply. */
export async function checkInThrough(command: string, cwd: string): Promise<any> {
  const env = { ...process.env, PORT: String(await freePort()) };
  const child = spawn(command, {
    cwd,
    env,
    shell: true,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  try {
    let printed = "";
    for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
      if (/curl .*\n/.test((printed += chunk))) break;
    }
    const [page, curl] = [printed.match(/Page +(\S+)/), printed.match(/curl .*/)];
    assert.ok(page && curl, printed);
    assert.match(await (await fetch(page[1])).text(), /<title>Daybit/);
    return JSON.parse(execSync(`${curl[0]} --silent`, { encoding: "utf8" }));
  } finally {
    child.stdout.resume();
    // As Ctrl-C does.
    if (child.exitCode === null) process.kill(-child.pid!, "SIGINT");
    await closed;
  }
}
