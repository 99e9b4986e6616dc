// Opens what release 0.1.0 stored in format 1, and compares the answers with those that it gave.
// The files were dumped from that build. Every later release must pass with them as they are.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertProblem, member, serve, times } from "../support/api.ts";
import { eventually } from "../support/server.ts";

const read = (file) => readFileSync(`tests/fixtures/stored-1/${file}`, "utf8");
const { clock, signingKey, shard, users, tokens, recovery_key, badges, ended, kv } = JSON.parse(
  read("outside.json"),
);
const replies = read("replies.jsonl")
  .trimEnd()
  .split("\n")
  .map((line) => JSON.parse(line));

const server = await serve({ clock, vars: { SIGNING_KEY: signingKey } });
await Promise.all(times(64, (at) => server.sql(at, read(at === shard ? "shard.sql" : "empty-shard.sql"))));
await server.sql("catalog", read("catalog.sql"));
const drawn = (badge) => server.api("GET", badge.slice("/api/v1".length));

/** A reply without the fields that the release's lacks. A revision may rise, a cursor is opaque, and a blank name is none. */
function asReleased(now, then, key?) {
  if (key === "revision" && now >= then) return then;
  if (key === "display_name" && then === "\u200b" && now === null) return then;
  if (key === "next_cursor" && now && then) return then;
  if (Array.isArray(now)) return now.map((item, index) => asReleased(item, then?.[index]));
  if (!(now instanceof Object && then instanceof Object) || key === "months") return now;
  return Object.fromEntries(Object.keys(then).map((name) => [name, asReleased(now[name], then[name], name)]));
}

async function assertAnswersAsReleased(chosen) {
  assert.ok(chosen.length > 20);
  for (const { clock, method, path, body, reply } of chosen) {
    await server.setClock(clock);
    const answer = asReleased(await server.ok(method, path, body), reply);
    // The changelog has this one: a streak now stays as it was when its campaign ended.
    if (path === `/programs/campaign/users/${users.campaigner}`) reply.streak.current = 5;
    if (path === "/programs/campaign/leaderboard?by=streak") assert.equal(answer.entries[0].value, 5);
    else assert.deepEqual(answer, reply, `${method} ${path}`);
  }
}

test("every summary, ledger, statistic and export is as the release gave it", () =>
  assertAnswersAsReleased(replies.filter((line) => line.clock === clock)));

test("tokens and recovery keys work, but for those that were ended", async () => {
  for (const [name, token] of Object.entries<string>(tokens))
    assert.equal((await server.ok("GET", "/users/me", undefined, token)).user, users[name]);
  assert.equal((await server.ok("POST", "/tokens", { recovery_key })).user, users.signedUp);
  for (const token of Object.values<string>(ended.tokens))
    assertProblem(await server.api("GET", "/users/me", { token }), 401, "token_revoked");
  const body = { recovery_key: ended.recovery_key };
  assertProblem(await server.api("POST", "/tokens", { body }), 401, "recovery_key_invalid");
});

test("users may write to every program and timeline", async () => {
  const [{ programs }, { timelines }] = [
    await server.ok("GET", "/programs"),
    await server.ok("GET", "/timelines"),
  ];
  assert.deepEqual(
    [...programs, ...timelines].map(({ rules }) => rules.user_access),
    times(6, () => "write"),
  );
});

test("KV's values are read", async () => {
  await server.setFaults({ stale: kv });
  const reply = await server.api("GET", `${member("me")}/history?revision=1`, { token: tokens.signedUp });
  assert.equal(reply.headers.get("daybit-source"), "kv");
  assert.deepEqual(reply.body.streaks, [{ start: "2025-06-10", end: "2025-06-30", length: 20 }]);
  assert.match((await drawn(badges.signedUp)).body, /21-day streak/, "the shard draws it, with today");
  await server.setFaults({});
});

test("what was waiting for KV is published", async () => {
  const copy = () => server.api("GET", `${member(users.imported, "weekly")}/months/2025-06?revision=0`);
  await eventually(async () => assert.equal((await copy()).headers.get("daybit-source"), "kv"));
  assert.equal((await copy()).body.mask, 7 * 2 ** 27);
  for (const badge of Object.values(ended.badges)) assert.equal((await drawn(badge)).status, 404);
});

test("three days later, check-ins pay and freezes are used as in the release", () =>
  assertAnswersAsReleased(replies.filter((line) => line.clock !== clock)));

test("data of a later format is refused, and not misread", async () => {
  await server.sql(shard, "INSERT INTO format VALUES (999)");
  await server.restart();
  assertProblem(await server.api("GET", member(users.signedUp)), 503, "unavailable");
});
