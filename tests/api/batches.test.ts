import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve, times } from "../support/api.ts";
import { shardOf } from "../support/server.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z", vars: { KV_PUBLISH: "on-demand" } });
const checkIn = async (check_ins, token?) =>
  (await server.ok("POST", "/programs/daily/check-ins", { check_ins }, token)).results;

test("1,000 check-ins and their summaries come in order, with one call to each shard", async () => {
  const users = times(1000, (index) => `user-${index}`);
  await server.resetCounters();
  const results = await checkIn(users.map((user) => ({ user })));
  const { summaries } = await server.ok("POST", "/programs/daily/summaries", { users });
  assert.equal((await server.counters()).objectCalls, 2 * 64);
  assert.deepEqual(
    results.map(({ status, user, streak, points }) => [status, user, streak, points]),
    users.map((user) => [201, user, 1, 10]),
  );
  assert.deepEqual(
    summaries.map(({ user }) => user),
    users,
  );
  assert.deepEqual(summaries[777], await server.ok("GET", member("user-777")));
});

test("a wrong item, a refusal and a lost reply each fail alone, and sending it again pays nothing twice", async () => {
  const { key } = await server.ok("POST", "/keys", { name: "worker", role: "backend" });
  const items = [
    { user: "fine", id: "lesson", amount: 2 },
    { user: "me" },
    { user: "vague", amount: 1 },
    { user: "late", date: "2025-06-01", time_zone: "Asia/Tokyo" },
    { user: "~unknown" },
    { user: "lost" },
  ];
  await server.setFaults({ shard: { how: "lose-reply", only: [shardOf("lost")] } });
  const first = await checkIn(items, key);
  await server.setFaults({});
  assert.deepEqual(
    first.map(({ status, error }) => [status, error?.field ?? error?.code]),
    [
      [201, undefined],
      [422, "user"],
      [422, "id"],
      [409, "day_changed"],
      [422, "user"],
      [503, "unavailable"],
    ],
  );
  assert.equal(first[0].entries[0].actor, "worker");
  assert.equal((await server.ok("GET", "/users/late")).time_zone, null);
  const again = (await checkIn(items, key)).filter(({ error }) => !error);
  assert.deepEqual(
    again.map(({ status, points, entries }) => [status, points, entries]),
    times(2, () => [200, 10, []]),
  );
});

test("an unknown program or too many items fail the whole call", async () => {
  for (const [route, field, item] of [
    ["check-ins", "check_ins", { user: "a" }],
    ["summaries", "users", "a"],
  ] as const) {
    const send = (program, count) =>
      server.api("POST", `/programs/${program}/${route}`, { body: { [field]: times(count, () => item) } });
    for (const count of [0, 1]) assertProblem(await send("none", count), 404, "unknown_program");
    assertProblem(await send("daily", 1001), 422, "invalid_input", field);
    assert.deepEqual(Object.values((await send("daily", 0)).body), [[]]);
  }
});
