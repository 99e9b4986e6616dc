import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { after, test, type TestContext } from "node:test";
import { startServer, type Server } from "../support/server.ts";
import { fails, scratchFile, start, succeeds } from "./command.ts";
import { answers, fill, NOW } from "./deployment.ts";
import { startProxy } from "./proxy.ts";

const vars = { SIGNING_KEY: "a signing key that both deployments have" };
const source = await startServer({ vars });
after(() => source.stop());
const signIns = await fill(source);

// Enough users for several pages.
const months = Array.from({ length: 3000 }, (_, user) => ({
  user: `u${user}`,
  month: "2025-05",
  mask: user + 1,
}));
await source.ok("POST", "/programs/daily/imports", { months });
const users = ["007", signIns.user, "u0", "u2999"];
const expected = await answers(source, users);

const file = scratchFile("backup.jsonl");
const report = await succeeds(source, "backup", file);
const saved = readFileSync(file, "utf8");

async function emptyDeployment(t: TestContext): Promise<Server> {
  const server = await startServer({ clock: NOW, vars });
  t.after(() => server.stop());
  return server;
}

test("a backup has a header, its pages and a closing line, and only its owner can read it", () => {
  assert.match(report, /Saved 3,002 users/);
  const lines = saved
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.equal(lines[0].daybit_backup, 2);
  assert.equal(lines.at(-1).pages, lines.length - 2);
  assert.ok(lines.at(-1).pages > 1);
  assert.equal(statSync(file).mode & 0o777, 0o600);
  for (const secret of [source.apiKey, vars.SIGNING_KEY, signIns.recoveryKey])
    assert.ok(!saved.includes(secret));
});

test("a restore into an empty deployment gives the same answers, and people stay signed in", async (t) => {
  const target = await emptyDeployment(t);
  assert.match(await succeeds(target, "restore", file), /Restored 3,002 users/);
  assert.deepEqual(await answers(target, users), expected);

  assert.equal((await target.ok("GET", "/users/me", undefined, signIns.token)).display_name, "早起");
  assert.equal(
    (await target.ok("POST", "/tokens", { recovery_key: signIns.recoveryKey })).user,
    signIns.user,
  );
  assert.equal((await target.api("GET", "/users/me", { token: signIns.revokedToken })).status, 401);

  await Promise.all([source.published(), target.published()]);
  const { badge, revision } = await target.ok("GET", "/programs/daily/users/007");
  const [before, restored] = await Promise.all(
    [source, target].map(async ({ url }) => (await fetch(url + badge)).text()),
  );
  assert.match(restored, /<svg/);
  assert.equal(restored, before);
  const published = await target.api("GET", `/programs/daily/users/007/history?revision=${revision}`);
  assert.equal(published.headers.get("daybit-source"), "kv");
  assert.deepEqual(
    { ...published.body, revision: undefined, history_revision: undefined },
    expected["/programs/daily/users/007/history"],
  );
});

test("a user on the last page stops the whole restore, unless it is told to overwrite", async (t) => {
  const target = await emptyDeployment(t);
  const last = JSON.parse(saved.trimEnd().split("\n").at(-2)!).users.at(-1).user;
  const member = `/programs/daily/users/${last}`;
  await target.ok("PUT", "/programs/daily", expected["/programs/daily"]);
  await target.ok("POST", `${member}/check-ins`);
  await target.ok("PATCH", "/users/newcomer", { display_name: "New" });
  const untouched = await target.ok("GET", "/backup");

  const error = await fails(target, "restore", file);
  assert.match(error, new RegExp(`nothing was restored.*overwrite the user ${last}.*--overwrite`));
  assert.match(
    await succeeds(target, "restore", file, "--overwrite", "--dry-run"),
    new RegExp(
      `1 user would be replaced; 1 user would lose newer days or points: "${last}"\n.*would restore 3,002 users`,
    ),
  );
  assert.deepEqual(await target.ok("GET", "/backup"), untouched);

  await succeeds(target, "restore", file, "--overwrite");
  assert.equal((await target.ok("GET", member)).checked_in_today, false);
  assert.equal((await target.ok("GET", "/users/newcomer")).display_name, "New");
  assert.deepEqual(await answers(target, users), expected);
});

test("a truncated or altered file is refused before anything is sent", async (t) => {
  const proxy = await startProxy(t, source, /./, () => ({ status: 400 }));
  for (const [content, cause] of [
    [saved.slice(0, saved.length / 2), /truncated/],
    [saved.slice(0, saved.trimEnd().lastIndexOf("\n") + 1), /truncated/],
    [saved.replace('"u2999"', '"u3000"'), /checksum/],
  ] as const) {
    assert.match(await fails(proxy, "restore", scratchFile("bad.jsonl", content)), cause);
  }
  assert.equal(proxy.requests, 0);
});

test("a restore survives a lost reply to each page", async (t) => {
  const target = await emptyDeployment(t);
  const proxy = await startProxy(t, target, /dry_run=false/, (index) =>
    index % 2 ? undefined : "lose-reply",
  );
  assert.match(await succeeds(proxy, "restore", file), /Restored 3,002 users/);
  assert.ok(proxy.requests >= 4);
  assert.deepEqual(await answers(target, users), expected);
});

test("a backup that fails or is killed leaves the one before it", async (t) => {
  const earlier = scratchFile("backup.jsonl", saved);
  const failing = await startProxy(t, source, /cursor/, () => ({ status: 503, code: "unavailable" }));
  assert.match(await fails(failing, "backup", earlier, "--retries", "0"), /no backup was made/);
  assert.deepEqual(readdirSync(path.dirname(earlier)), ["backup.jsonl"]);

  const killing = await startProxy(t, source, /cursor/, () => {
    running.kill("SIGKILL");
    return "cut";
  });
  const running = start(killing, "backup", earlier);
  assert.equal((await running.outcome).status, null);
  assert.ok(readFileSync(earlier, "utf8") === saved);

  await succeeds(source, "backup", earlier);
  assert.ok(readFileSync(earlier, "utf8") !== saved);
  assert.equal(statSync(earlier).mode & 0o777, 0o600);
});

test("a backup does not replace another kind of file, or pretend to be of one program", async () => {
  const other = scratchFile("rows.csv", "user,date\n");
  assert.match(await fails(source, "backup", other), /another file is in the way/);
  assert.equal(readFileSync(other, "utf8"), "user,date\n");
  assert.match(await fails(source, "backup", path.dirname(other)), /not a regular file/);
  assert.match(await fails(source, "backup", file, "--program", "gym"), /every program/);
});
