import assert from "node:assert/strict";
import { test } from "node:test";
import { member, serve, times } from "../support/api.ts";

const server = await serve({ clock: "2025-06-01T12:00:00Z" });
const board = (by, token?) => server.ok("GET", `/programs/daily/leaderboard?by=${by}`, undefined, token);

test("users see only those who chose a name, without ids, in a snapshot", async () => {
  const NAMES = { first: "<img src=x onerror=alert(1)>", tied: "=1+1", third: "Third", hidden: null };
  for (const [user, points] of Object.entries({ first: 50, tied: 50, third: 20, hidden: 90 })) {
    await server.ok("PUT", `${member(user)}/ledger/start`, { points });
    await server.ok("PATCH", `/users/${user}`, { display_name: NAMES[user] });
  }
  const token = await server.tokenFor("hidden");
  const snapshot = await board("points", token);
  assert.deepEqual(snapshot.entries, [
    { rank: 1, display_name: NAMES.first, value: 50 },
    { rank: 1, display_name: NAMES.tied, value: 50 },
    { rank: 3, display_name: "Third", value: 20 },
  ]);
  assert.deepEqual(snapshot.you, { rank: 1, value: 90 });
  assert.deepEqual((await board("points")).entries[0], {
    rank: 1,
    display_name: null,
    value: 90,
    user: "hidden",
  });

  await server.ok("PUT", `${member("third")}/ledger/more`, { points: 10 });
  await server.setClock("2025-06-01T12:09:59Z");
  assert.deepEqual(await board("points", token), snapshot);
  await server.setClock("2025-06-01T12:10:00Z");
  assert.equal((await board("points", token)).entries[2].value, 30);
});

test("a name that is changed, cleared or deleted is so at once, and a user sees their own row at once", async () => {
  const token = await server.tokenFor("hidden");
  const shown = async () =>
    (await board("points", token)).entries.map(
      (row) => `${row.rank} ${row.display_name}${row.you ? " (you)" : ""}`,
    );
  await shown();
  await server.ok("PATCH", "/users/first", { display_name: null });
  await server.ok("PATCH", "/users/third", { display_name: "Renamed" });
  assert.deepEqual(await shown(), ["1 =1+1", "2 Renamed"]);

  await server.setFaults({ shard: { how: "lose-reply", operation: "Delete" } });
  assert.equal((await server.api("DELETE", "/users/tied")).status, 503);
  await server.setFaults({});
  await server.ok("PATCH", "/users/me", { display_name: "Me" }, token);
  assert.deepEqual(await shown(), ["1 Me (you)", "2 Renamed"]);
});

test("a user learns their rank outside the top 100 with no scan, and the month's board turns with the month", async () => {
  await server.setClock("2025-06-30T23:59:00Z");
  const masks = [...times(110, () => 0b1111), ...times(5, () => 0b11), 0b1, 0b111];
  const months = masks.map((mask, index) => ({ user: `user-${index}`, month: "2025-06", mask }));
  await server.ok("POST", "/programs/daily/imports", { months });
  for (const { user } of months.slice(0, -1))
    await server.ok("PATCH", `/users/${user}`, { display_name: user });
  const [last, unnamed] = [await server.tokenFor("user-115"), await server.tokenFor("user-116")];

  const { month, entries, you } = await board("month", last);
  assert.deepEqual([month, entries.length, you], ["2025-06", 100, { rank: 116, value: 1 }]);
  await server.resetCounters();
  assert.deepEqual((await board("month", unnamed)).you, { rank: 111, value: 3 });
  assert.equal((await server.counters()).objectCalls, 1);
  assert.deepEqual((await board("month&user=user-115")).you, { rank: 117, value: 1 });
  assert.equal(
    (await server.api("GET", "/programs/daily/leaderboard?user=user-1", { token: last })).status,
    403,
  );

  await server.setClock("2025-07-01T00:00:00Z");
  await server.ok("POST", `${member("user-115")}/check-ins`);
  const july = await board("month", last);
  assert.deepEqual([july.month, july.entries.length, july.you], ["2025-07", 1, { rank: 1, value: 1 }]);
});
