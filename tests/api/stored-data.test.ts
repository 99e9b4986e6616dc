// Opens what format 1 stored: a shard, the catalog and KV. Every later release must pass with these same files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertProblem, member, serve, wholeLedger } from "../support/api.ts";

const read = (file) => readFileSync(`tests/fixtures/stored-1/${file}`, "utf8");
const { signingKey, shard, user, token, recovery_key, importedUser, badge, kv } = JSON.parse(
  read("outside.json"),
);
const server = await serve({ clock: "2025-06-04T05:00:00Z", vars: { SIGNING_KEY: signingKey } });
await server.sql(shard, read("shard.sql"));
await server.sql("catalog", read("catalog.sql"));

test("tokens, recovery keys and settings", async () => {
  const profile = { user, time_zone: "Asia/Shanghai", day_starts_at: "04:00", display_name: "早起" };
  assert.deepEqual(await server.ok("GET", "/users/me", undefined, token), profile);
  assert.equal((await server.ok("POST", "/tokens", { recovery_key })).user, user);
});

test("KV's values", async () => {
  await server.setFaults({ stale: kv });
  const reply = await server.api("GET", `${member("me")}/history?revision=1`, { token });
  assert.equal(reply.headers.get("daybit-source"), "kv");
  assert.deepEqual(reply.body.streaks, [{ start: "2025-05-26", end: "2025-06-03", length: 8 }]);
  assert.match(await server.ok("GET", badge.slice("/api/v1".length)), /8-day streak/);
  await server.setFaults({});
});

test("days, points and the ledger", async () => {
  const { streak, points, month, make_ups_left } = await server.ok("GET", member(user));
  assert.deepEqual([streak.current, points, make_ups_left], [8, 115, 2]);
  assert.deepEqual(month.days.slice(0, 4), ["checked_in", "excused", "made_up", "none"]);
  const ledger = await wholeLedger(server, member(user));
  assert.deepEqual([ledger.length, ledger[0].note], [25, "A sticker"]);
  assert.equal(
    (await server.ok("PUT", `${member(user)}/ledger/order-1`, { points: -25, note: "A sticker" })).points,
    115,
  );
});

test("statistics, definitions and timelines", async () => {
  const { days } = await server.ok("GET", "/programs/daily/stats/daily?from=2025-05-26&to=2025-06-04");
  assert.deepEqual(
    days.map((day) => `${day.count}${day.new}${day.made_up}`).join(" "),
    "110 100 100 100 100 100 100 000 001 000",
  );
  assert.equal((await server.ok("GET", "/programs/weekly")).week_starts_on, "sunday");
  const imported = await server.ok("GET", member(importedUser, "weekly"));
  assert.deepEqual([imported.time_zone, imported.streak.current], ["Europe/Paris", 3]);
  const { ranges } = await server.ok("GET", `/timelines/door/users/${user}/days/2025-06-04`);
  assert.deepEqual(ranges, [{ start: "2025-06-04T01:00:00Z", end: "2025-06-04T01:20:00Z" }]);
});

test("what was paid stays paid, and what was waiting is published", async () => {
  const redo = await server.ok("POST", `${member(user)}/check-ins`);
  assert.deepEqual([redo.created, redo.rewards], [true, []]);
  await server.published();
  assert.equal(JSON.parse(await server.kv(`masks/daily/${importedUser}`)).months["2024-02"].mask, 2 ** 28);
});

test("data of a later format is refused, and not misread", async () => {
  await server.sql(shard, "INSERT INTO format VALUES (999)");
  await server.restart();
  assertProblem(await server.api("GET", member(user)), 503, "unavailable");
});
