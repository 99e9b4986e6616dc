import assert from "node:assert/strict";
import { test } from "node:test";
import { backupPages, checkInOn, member, serve, statuses, times } from "../support/api.ts";
import { shardOf } from "../support/server.ts";

const server = await serve({ clock: "2025-06-03T12:00:00Z" });

test("reading an unknown user gives empty results and stores nothing", async () => {
  const summary = await server.ok("GET", member("nobody"));
  assert.deepEqual(
    [summary.revision, summary.total_days, summary.first_day, summary.points],
    [0, 0, null, 0],
  );
  assert.deepEqual(await server.ok("GET", `${member("nobody")}/history?revision=0`), {
    revision: 0,
    months: {},
    streaks: [],
  });
  assert.deepEqual(await server.ok("GET", `${member("nobody")}/ledger`), { entries: [], next_cursor: null });
  assert.deepEqual(await server.ok("GET", "/users/nobody/export"), {
    user: "nobody",
    programs: [],
    timelines: [],
  });
  await server.ok("GET", "/users/nobody");
  await server.ok("GET", "/timelines/activity/users/nobody/days");
  await server.ok("DELETE", "/users/nobody/tokens");
  await server.ok("DELETE", `${member("nobody")}/days/2025-06-01`);
  assert.deepEqual((await backupPages(server))[0].users, []);
});

test("50 check-ins at once are one 201 and 49 repeats", async () => {
  const replies = await Promise.all(times(50, () => server.api("POST", `${member("eager")}/check-ins`)));
  assert.deepEqual(statuses(replies), { 200: 49, 201: 1 });
  assert.equal(replies.flatMap((reply) => reply.body.rewards).length, 1);
  assert.equal((await server.ok("GET", member("eager"))).points, 10);
});

test("a read straight after a write shows it, with or without a revision", async () => {
  await checkInOn(server, member("reader"), ["2025-06-02"]);
  await server.published();
  const { summary } = await checkInOn(server, member("reader"), ["2025-06-03"]);
  for (const query of ["", `?revision=${summary.revision}`]) {
    assert.equal((await server.ok("GET", `${member("reader")}/months/2025-06${query}`)).mask, 6);
  }
});

test("KV holds the masks, and serves them without calling a shard", async () => {
  const { summary } = await checkInOn(server, member("edge"), ["2025-06-01", "2025-06-03"]);
  await server.published();
  const { format, revision, months } = JSON.parse(await server.kv("masks/daily/edge"));
  assert.deepEqual([format, revision, months["2025-06"].mask], [1, summary.revision, 5]);

  const history = await server.ok("GET", `${member("edge")}/history`);
  assert.deepEqual(history.months, { "2025-06": { mask: 5, made_up_mask: 0, excused_mask: 0 } });

  const token = await server.tokenFor("edge");
  for (const route of ["days/2025-06-03", "months/2025-06", "history"]) {
    const read = (query) => server.api("GET", `${member("me")}/${route}${query}`, { token });
    const fromShard = await read("");
    assert.equal(fromShard.headers.get("daybit-source"), "shard");
    assert.equal((await read(`?revision=${revision + 1}`)).headers.get("daybit-source"), "shard");
    await server.resetCounters();
    for (const fromKv of [await read(`?revision=${revision}`), await read("?revision=0")]) {
      assert.deepEqual([fromKv.headers.get("daybit-source"), fromKv.body], ["kv", fromShard.body]);
    }
    assert.equal((await server.counters()).objectCalls, 0);
  }
});

test("data survives a restart", async () => {
  const { summary } = await checkInOn(server, member("lasting"), ["2025-06-02", "2025-06-03"]);
  const token = await server.tokenFor("lasting");
  await server.restart();
  assert.deepEqual(await server.ok("GET", member("me"), undefined, token), summary);
});

test("an id is any text, and its hash picks the shard", async () => {
  const ids = [
    "4294967296",
    "007",
    "7",
    "张三",
    "a/b",
    "a%2Fb",
    "a b?#",
    "'; --",
    "a\0b",
    "a\0c",
    "\ufeffa",
    "é".repeat(64),
  ];
  for (const id of ids) {
    const reply = await server.api("POST", `${member(id)}/check-ins`);
    assert.deepEqual([reply.status, reply.body.summary.user], [201, id]);
    const stored = await server.sql(shardOf(id), "SELECT lower(hex(id)) AS hex FROM users");
    assert.ok(
      stored.some((row) => row.hex === Buffer.from(id).toString("hex")),
      id,
    );
  }
  await server.published();
  const exported = (await backupPages(server))[0].users.map((record) => record.user);
  for (const id of ids) {
    assert.equal(
      (await server.api("GET", `${member(id)}/history?revision=0`)).headers.get("daybit-source"),
      "kv",
      id,
    );
    assert.ok(exported.includes(id), id);
  }
});
