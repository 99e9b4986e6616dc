import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, importRows, member, serve, times } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });

/** Sends a request under a fault, which must give a 503, and then again without it. */
async function failThenRetry(shard, method, route, body?) {
  await server.setFaults({ shard });
  const failed = await server.api(method, route, { body });
  assertProblem(failed, 503, "unavailable");
  const wait = Number(failed.headers.get("retry-after"));
  assert.ok(shard.how === "overloaded" ? wait >= 10 && wait < 20 : wait === 1, `Retry-After: ${wait}`);
  await server.setFaults({});
  return server.ok(method, route, body);
}

for (const how of ["fail", "overloaded", "lose-reply"]) {
  test(`after "${how}", a retry pays and spends once`, async () => {
    const route = member(how);
    const checkIn = await failThenRetry({ how }, "POST", `${route}/check-ins`);
    assert.equal(checkIn.created, how !== "lose-reply");
    await failThenRetry({ how }, "PUT", `${route}/ledger/gift`, { points: 200 });
    await failThenRetry({ how }, "POST", `${route}/make-ups`, { date: "2025-06-09" });
    const { points, freezes, total_days, make_ups_left } = await failThenRetry(
      { how },
      "PUT",
      `${route}/freezes/one`,
    );
    assert.deepEqual([points, freezes, total_days, make_ups_left], [10 + 200 - 20 + 10 - 100, 1, 2, 2]);
  });
}

test("an overloaded shard is not called again", async () => {
  await server.setFaults({ shard: { how: "overloaded" } });
  await server.resetCounters();
  await server.api("POST", `${member("busy")}/check-ins`);
  assert.equal((await server.counters()).objectCalls, 1);
  await server.setFaults({});
});

test("a spent daily quota is to be tried again after midnight in UTC", async () => {
  await server.setFaults({ shard: { how: "quota" } });
  const refused = await server.api("POST", `${member("busy")}/check-ins`);
  await server.setFaults({});
  assertProblem(refused, 503, "unavailable");
  assert.equal(refused.headers.get("retry-after"), String(12 * 3600 + 1));
});

test("a Worker of another release is refused, and its call changes nothing", async () => {
  const who = { subject: { user: "mixed", epoch: null }, program: "daily" };
  const checkIn = (url) =>
    server.callObject(shardOf("mixed"), url, { who, date: null, time_zone: null, pay: true });
  assert.equal(await checkIn("https://object/CheckIn"), 503);
  assert.equal(await server.callObject("catalog", "https://object/List", null), 503);
  assert.equal(await checkIn("https://object/2/CheckIn"), 201);
});

test("an import that reaches only some shards can be sent again", async () => {
  const months = times(100, (index) => importRows(`imported-${index}`, ["2025-01-15"])).flat();
  await failThenRetry({ how: "fail", only: [shardOf("imported-0")] }, "POST", "/programs/daily/imports", {
    months,
  });
  assert.equal(
    (await server.ok("GET", "/programs/daily/stats/active?from=2025-01-15&to=2025-01-15")).count,
    100,
  );
});

test("a definition that reaches only some shards is a 503 until all have it", async () => {
  const fault = { how: "fail", only: [shardOf("far")], operation: "Define" } as const;
  await server.setFaults({ shard: fault });
  assertProblem(await server.api("PUT", "/programs/retried", { body: {} }), 503, "unavailable");
  await failThenRetry(fault, "PUT", "/programs/retried", {});
  assert.equal((await server.api("POST", `${member("far", "retried")}/check-ins`)).status, 201);
});

test("and it gets to the rest by itself", async () => {
  await server.setFaults({ shard: { how: "fail", only: [shardOf("far")], operation: "Define" } });
  assertProblem(await server.api("PUT", "/programs/abandoned", { body: {} }), 503, "unavailable");
  assertProblem(await server.api("GET", member("far", "abandoned")), 404, "unknown_program");
  await server.setFaults({});
  await eventually(() => server.ok("GET", member("far", "abandoned")));
});

test("a check-in that fails at its last write leaves nothing behind", async () => {
  const shard = shardOf("halfway");
  await server.ok("GET", member("halfway"));
  await server.sql(
    shard,
    "CREATE TRIGGER broken BEFORE INSERT ON members BEGIN SELECT RAISE(ABORT, 'disk full'); END",
  );
  assertProblem(await server.api("POST", `${member("halfway")}/check-ins`), 503, "unavailable");
  await server.sql(shard, "DROP TRIGGER broken");
  assert.deepEqual(await server.ok("GET", "/users/halfway/export"), {
    user: "halfway",
    programs: [],
    timelines: [],
  });
  assert.equal((await server.ok("POST", `${member("halfway")}/check-ins`)).summary.points, 10);
});

test("a panic changes nothing, and the Worker and its objects go on", async () => {
  const checkIn = (user, time_zone) =>
    server.api("POST", `${member(user)}/check-ins`, { body: { time_zone } });
  await server.ok("PUT", `${member("panicked")}/ledger/gift`, { points: 5 });
  await server.setFaults({ zones: true });
  const failed = await checkIn("panicked", "Asia/Kathmandu").catch(() => ({ status: 500 }));
  await server.setFaults({});
  assert.ok(failed.status >= 500);
  assert.ok(server.logs.some((line) => line.includes("Rust panic")));
  assert.equal((await server.ok("GET", "/users/panicked")).time_zone, null);
  const { status, body } = await checkIn("panicked", "Asia/Kathmandu");
  assert.deepEqual([status, body.summary.points], [201, 15]);
  await server.ok("PATCH", "/programs/daily", { name: "Still here" });
});

test("a silent shard fails only its own items of a batch", async () => {
  await server.setFaults({ shard: { how: "silent", only: [shardOf("unheard")] } });
  const check_ins = [{ user: "unheard" }, { user: "heard" }];
  const { results } = await server.ok("POST", "/programs/daily/check-ins", { check_ins });
  await server.setFaults({});
  assert.deepEqual(
    results.map(({ status }) => status),
    [503, 201],
  );
});

// workerd never rings one that is set for the same millisecond as the one that is ringing.
test("a job that goes on at once sets no alarm for the present", async () => {
  await server.ok("PUT", "/programs/moved", {});
  await server.ok("POST", `${member("mover", "moved")}/check-ins`);
  await server.resetCounters();
  await server.ok("PATCH", "/programs/moved", { time_zone: "Asia/Tokyo" });
  await eventually(async () => assert.ok((await server.counters()).alarms > 0));
  assert.equal((await server.counters()).alarmsSetForNow, 0);
});
