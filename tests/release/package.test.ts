import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { checkInThrough, scratchFolder } from "../support/commands.ts";

const folder = scratchFolder();
const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, encoding: "utf8" });
const [archive] = run("scripts/package", [], ".").match(/\S+\.tar\.gz/);
run("tar", ["-xzf", path.resolve(archive), "--strip-components=1"]);
run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"]);

test("unpacked elsewhere, the package serves a check-in and keeps it across a restart", async () => {
  assert.equal((await checkInThrough("npm run dev", folder)).summary.points, 10);
  const again = await checkInThrough("npm run dev", folder);
  // It is a repeat, unless midnight came between the two.
  assert.equal(again.summary.total_days, again.created ? 2 : 1);
  assert.equal(statSync(path.join(folder, ".dev.vars")).mode & 0o077, 0);
});

test("wrangler accepts the deployment in a dry run", () => {
  const printed = run("npm", ["run", "deploy", "--", "--dry-run"]);
  for (const binding of ["MASKS", "SHARDS", "CATALOG", "USER_LIMIT"])
    assert.match(printed, new RegExp(`env\\.${binding}`));
  assert.match(printed, /the dry run passed/);
  assert.ok(!existsSync(path.join(folder, ".secrets")));
});

/** Deploys with a stand-in for wrangler, which answers `secret list` with this shell code. */
function deployWith(listSecrets: string) {
  const [bin, uploaded] = [path.join(folder, "stand-in"), path.join(folder, "uploaded")];
  for (const left of [bin, uploaded, path.join(folder, ".secrets")])
    rmSync(left, { recursive: true, force: true });
  mkdirSync(bin);
  const script = `#!/bin/sh
    if [ "$1" = secret ]; then ${listSecrets}; exit; fi
    if [ "$2" = --secrets-file ]; then cp "$3" "${uploaded}"; else echo {} >"${uploaded}"; fi
    echo '{"type":"deploy","targets":["https://daybit.example"]}' >"$WRANGLER_OUTPUT_FILE_PATH"`;
  writeFileSync(path.join(bin, "wrangler"), script, { mode: 0o755 });
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
  const { status, stdout } = spawnSync(process.execPath, ["scripts/deploy.ts"], {
    cwd: folder,
    env,
    encoding: "utf8",
  });
  return {
    status,
    stdout,
    secrets: existsSync(uploaded) ? JSON.parse(readFileSync(uploaded, "utf8")) : null,
  };
}

test("a first deploy makes both secrets, saves them, and prints the address but no secret", () => {
  const { status, stdout, secrets } = deployWith(`echo 'Worker "daybit" not found.' >&2; false`);
  assert.deepEqual([status, Object.keys(secrets)], [0, ["API_KEY", "SIGNING_KEY"]]);
  const [saved] = readdirSync(path.join(folder, ".secrets"));
  assert.deepEqual(JSON.parse(readFileSync(path.join(folder, ".secrets", saved), "utf8")), secrets);
  assert.ok(stdout.includes("https://daybit.example/console/") && !stdout.includes(secrets.API_KEY));
});

test("a deploy never replaces a secret, and stops if it cannot tell which exist", () => {
  assert.deepEqual(Object.keys(deployWith(`echo '[{"name":"API_KEY"}]'`).secrets), ["SIGNING_KEY"]);
  assert.deepEqual(deployWith(`echo '[{"name":"API_KEY"},{"name":"SIGNING_KEY"}]'`).secrets, {});
  const { status, secrets } = deployWith("echo 'Authentication error' >&2; false");
  assert.deepEqual([status, secrets], [1, null]);
});
