import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve, times } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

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

test("batches that arrive together share their calls, and each gets its own results, even if the first hangs up", async () => {
  const { key } = await server.ok("POST", "/keys", { name: "second", role: "backend" });
  await server.ok("PUT", "/programs/other", {});
  const items = (name) => times(600, (index) => ({ user: `${name}-${index}` }));
  const timers = (count) => eventually(async () => assert.ok((await server.counters()).timersSet >= count));
  await server.setFaults({ timers: true });
  await server.resetCounters();

  const first = new AbortController();
  const hungUp = fetch(`${server.url}/api/v1/programs/daily/check-ins`, {
    method: "POST",
    headers: { authorization: `Bearer ${server.apiKey}` },
    body: JSON.stringify({ check_ins: items("first") }),
    signal: first.signal,
  });
  // Each batch sets one to bound its wait, and the first of a program one more.
  await timers(2);
  const second = checkIn([{ user: "me" }, ...items("second"), { user: "first-0" }], key);
  const third = checkIn([{ user: "late", date: "2025-06-01" }, ...items("third")]);
  const elsewhere = server.ok("POST", "/programs/other/check-ins", { check_ins: [{ user: "first-0" }] });
  await timers(6);
  first.abort();
  await assert.rejects(hungUp);
  await server.setFaults({});

  const seen = (results) => results.map(({ status, user, entries }) => [status, user, entries?.[0]?.actor]);
  const created = (name, actor?) => items(name).map(({ user }) => [201, user, actor]);
  const refused = (status) => [status, undefined, undefined];
  assert.deepEqual(seen(await second), [
    refused(422),
    ...created("second", "second"),
    [200, "first-0", undefined],
  ]);
  assert.deepEqual(seen(await third), [refused(409), ...created("third")]);
  assert.deepEqual(seen((await elsewhere).results), [[201, "first-0", undefined]]);
  assert.equal((await server.counters()).objectCalls, 64 + 1);
  assert.equal((await server.ok("GET", member("first-599"))).points, 10);
});

test("text of any script comes back whole from rows that are read and written together", async () => {
  const users = times(200, (index) => `${["签到", "é", "😀𝒳", "a"][index % 4]}-${index}`);
  const items = users.map((user) => ({ user, time_zone: "Asia/Tokyo" }));
  assert.deepEqual(
    (await checkIn(items)).map(({ status, user }) => [status, user]),
    users.map((user) => [201, user]),
  );
  const { summaries } = await server.ok("POST", "/programs/daily/summaries", { users });
  assert.deepEqual(
    summaries.map(({ user, time_zone, points }) => [user, time_zone, points]),
    users.map((user) => [user, "Asia/Tokyo", 10]),
  );
});
