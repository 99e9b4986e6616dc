import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { checkInThrough, scratchFolder } from "../support/commands.ts";
import { checkIn, savedSecrets, serveFrom } from "../server/calls.ts";

const folder = scratchFolder();
const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, encoding: "utf8" });
const [archive, serverArchive] = run("scripts/package", [scratchFolder()], ".").match(/(?<=wrote ).+/g);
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

test("unpacked elsewhere, the server's package runs with an empty environment", async () => {
  const [unpacked, data] = [path.join(scratchFolder(), "a folder"), scratchFolder()];
  mkdirSync(unpacked);
  run("tar", ["-xzf", path.resolve(serverArchive), "--strip-components=1"], unpacked);
  assert.equal(run("find", [".", "-type", "l"], unpacked), "");
  assert.ok(!readFileSync(path.join(unpacked, "lib/config.json"), "utf8").includes(process.cwd()));

  const { url } = await serveFrom(data, { folder: unpacked });
  assert.match(await (await fetch(url)).text(), /<title>Daybit/);
  assert.equal((await checkIn(url, "a", savedSecrets(data).API_KEY)).status, 201);
  assert.match(run("./daybit", ["--help"], unpacked), /backup/);
});
