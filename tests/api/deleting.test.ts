// Deleting programs and timelines. crates/shard/tests has the purge's details.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });
const remove = (kind, name, more = {}) =>
  server.api("DELETE", `/${kind}/${name}`, { body: { confirm: name }, ...more });

test("it must be confirmed by name, and can be made to depend on the rules", async () => {
  for (const body of [undefined, { confirm: "other" }])
    assertProblem(await remove("programs", "daily", { body }), 422, "invalid_input", "confirm");
  const headers = { "if-match": '"earlier"' };
  assertProblem(await remove("programs", "daily", { headers }), 412, "precondition_failed");
  assertProblem(await remove("programs", "never"), 404, "unknown_program");
  assertProblem(await remove("timelines", "never"), 404, "unknown_timeline");
  await server.ok("GET", member("ann"));
});

test("nothing of a program shows, even from a stale KV or through a namesake", async () => {
  await server.ok("POST", `${member("ann")}/check-ins`);
  await server.ok("PATCH", "/users/ann", { display_name: "Ann" });
  const badge = (await server.ok("PUT", `${member("ann")}/badge`)).badge.slice("/api/v1".length);
  const token = await server.tokenFor("bob");
  const board = async () => (await server.ok("GET", "/programs/daily/leaderboard", undefined, token)).entries;
  assert.equal((await board()).length, 1);
  await server.published();
  const keys = ["masks/daily/ann", badge.slice(1, -".svg".length)];
  const stale = Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await server.kv(key)])));
  await server.setFaults({ stale });
  const copy = () => server.api("GET", `${member("ann")}/history?revision=0`);
  assert.equal((await copy()).headers.get("daybit-source"), "kv");

  assert.equal((await remove("programs", "daily")).status, 204);
  assertProblem(await copy(), 404, "unknown_program");
  assert.deepEqual((await server.ok("GET", "/programs")).programs, []);
  assert.deepEqual(
    (await server.ok("GET", "/backup")).users.flatMap(({ programs }) => programs),
    [],
  );

  await server.ok("PUT", "/programs/daily", {});
  assert.deepEqual([(await copy()).body.months, await board()], [{}, []]);
  assert.equal((await server.api("GET", badge)).status, 404);
  assert.deepEqual((await server.ok("GET", "/events")).events, []);
  await server.setFaults({});
  await eventually(async () =>
    assert.deepEqual(await Promise.all(keys.map((key) => server.kv(key))), [null, null]),
  );

  await server.ok("POST", `${member("ann")}/check-ins`);
  await server.published();
  assert.equal((await copy()).headers.get("daybit-source"), "kv");
});

test("a deletion that a shard missed is finished by sending it again, and is audited once", async () => {
  await server.ok("POST", "/timelines/activity/users/ann/marks");
  await server.setFaults({ shard: { how: "fail", only: [shardOf("ann")] } });
  assertProblem(await remove("timelines", "activity"), 503, "unavailable");
  await server.setFaults({});
  assert.equal((await remove("timelines", "activity")).status, 204);
  assertProblem(await server.api("GET", "/timelines/activity/users/ann/days"), 404, "unknown_timeline");
  assert.deepEqual(
    (await server.ok("GET", "/audit")).entries.map(({ action }) => action),
    ["timeline.deleted", "program.created", "program.deleted"],
  );
});
