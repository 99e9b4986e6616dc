import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkInThrough, scratchFolder } from "../support/commands.ts";

test("a fresh clone of the last commit serves a check-in with make dev", async () => {
  const folder = scratchFolder();
  execFileSync("git", ["clone", "--quiet", pathToFileURL(".").href, folder]);
  assert.equal((await checkInThrough("make dev", folder)).created, true);
});
