// Files that release 0.1.0 wrote, and could not restore rightly. Never regenerate them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { backupPages, member, serve, sum, wholeLedger } from "../support/api.ts";
import { scratchFile, succeeds } from "./command.ts";

const [FIRST, BIG, LAST] = ["first-51", "big-126", "last-3"];
const server = await serve({ clock: "2025-07-01T12:00:00Z" });
const storedUsers = async () =>
  new Set((await backupPages(server)).flatMap((page) => page.users.map((record) => record.user)));

/** Into a deployment without users. Gives the lines on what was mended, which a dry run has too. */
async function restore(name: string, users: number, ...options: string[]): Promise<string[]> {
  for (const user of await storedUsers()) await server.ok("DELETE", `/users/${user}`);
  const file = scratchFile(
    "backup.jsonl",
    gunzipSync(readFileSync(`tests/fixtures/faulty-backups-1/${name}.jsonl.gz`)),
  );
  const foretold = (await succeeds(server, "restore", file, "--dry-run", ...options)).trimEnd().split("\n");
  assert.equal((await storedUsers()).size, 0);
  const lines = (await succeeds(server, "restore", file, ...options)).trimEnd().split("\n");
  assert.match(lines.pop(), new RegExp(`^Restored ${users} users`));
  assert.deepEqual(lines, foretold.slice(0, -1));
  assert.equal((await storedUsers()).size, users);
  for (const user of [FIRST, LAST]) assert.equal((await server.ok("GET", member(user))).points, 10);
  return lines;
}

test("timeline days out of order keep every mark", async () => {
  assert.match(
    (await restore("days-out-of-order", 3)).join("\n"),
    /^Mended: the user "islander".*out of order[^\n]*$/,
  );
  const { days } = await server.ok("GET", "/timelines/activity/users/islander/days");
  assert.deepEqual(
    days.flatMap((day) => day.ranges.map((range) => range.start)).sort(),
    ["28", "29", "30"].map((day) => `2025-06-${day}T13:00:00Z`),
  );
});

test("a program and a timeline that were created during the backup get their users' data", async () => {
  const [program, timeline, ...others] = await restore("defined-meanwhile", 3);
  assert.match(program, /^Mended: the program "late".*set them again/);
  assert.match(timeline, /^Mended: the timeline "door"/);
  assert.deepEqual(others, []);
  const { points, total_days, time_zone } = await server.ok("GET", member(LAST, "late"));
  assert.deepEqual([points, total_days, time_zone], [7, 1, "Asia/Tokyo"]);
  const { slot_minutes, keep_days } = await server.ok("GET", "/timelines/door");
  assert.deepEqual([slot_minutes, keep_days], [5, 90]);
  assert.equal((await server.ok("GET", `/timelines/door/users/${LAST}/days/2025-05-01`)).minutes_on, 60);
  assert.equal(sum((await wholeLedger(server, member(BIG))).map((entry) => entry.points)), 910);
});

// This file has the true rules, which replace the plain ones.
test("a user who was deleted between two pages is left out", async () => {
  assert.match(
    (await restore("deleted-meanwhile", 2, "--overwrite")).join("\n"),
    /^Mended: the user "big-126" was deleted[^\n]*$/,
  );
  assert.ok(!(await storedUsers()).has(BIG));
});

test("one who then came back is restored as they came back", async () => {
  assert.equal((await restore("came-back-meanwhile", 3)).length, 1);
  const ledger = await wholeLedger(server, member(BIG));
  assert.deepEqual([ledger.length, (await server.ok("GET", member(BIG))).points], [2, 10]);
});
