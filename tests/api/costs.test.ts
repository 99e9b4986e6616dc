// The work that Cloudflare bills, by the runtime's own counters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, checkInOn, member, serve, times } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

const server = await serve();

test("an ordinary check-in costs one call, one alarm, one KV write and 4 rows", async () => {
  await checkInOn(server, member("thrifty"), ["2025-01-01"]);
  await server.published();
  await server.setClock("2025-01-02T12:00:00Z");
  const cost = await server.costOf(() => server.ok("POST", `${member("thrifty")}/check-ins`), "thrifty");
  assert.deepEqual(
    [cost.objectCalls, cost.alarms, cost.kvWrites, cost.rowsWritten + cost.alarmsSet],
    [1, 1, 1, 4],
  );
});

test("a mark on a stored day writes one row, with a user's token too", async () => {
  const token = await server.tokenFor("thrifty");
  const mark = (at) => server.ok("POST", "/timelines/activity/users/me/marks", { at }, token);
  await mark("2025-01-02T01:00:00Z");
  const cost = await server.costOf(() => mark("2025-01-02T02:00:00Z"), "thrifty");
  assert.equal(cost.rowsWritten + cost.alarmsSet, 1);
});

test("today's entries are found without reading the rest of the ledger", async () => {
  const dates = times(60, (day) => addDays("2025-01-03", day));
  await checkInOn(server, member("thrifty"), dates);
  await server.published();
  const cost = await server.costOf(
    () => server.ok("GET", `${member("thrifty")}/ledger?date=${dates.at(-1)}`),
    "thrifty",
  );
  assert.ok(cost.rowsRead < 30, `${cost.rowsRead} rows`);
});

test("a leaderboard reads each lapsed member once, and no member of another program", async () => {
  const users = times(10_000, (index) => `lapsed-${index}`).filter((user) => shardOf(user) === 0);
  await server.setClock("2025-04-01T12:00:00Z");
  await server.ok("POST", "/programs/daily/imports", {
    months: users.map((user) => ({ user, month: "2025-04", mask: 1 })),
  });
  await server.ok("PUT", "/programs/empty", {});
  await server.published();
  await server.setClock("2025-04-03T00:00:00Z");
  const rowsRead = async (program) =>
    (await server.costOf(() => server.ok("GET", `/programs/${program}/leaderboard`), "thrifty")).rowsRead;
  // A job that runs meanwhile adds its rows to the count, and so does waking a shard.
  await eventually(async () => {
    const [none, lapsed] = [await rowsRead("empty"), await rowsRead("daily")];
    assert.ok(none <= 3 * 64 && lapsed - none <= users.length + 2, `${none} and ${lapsed} rows`);
  }, 20_000);
});
