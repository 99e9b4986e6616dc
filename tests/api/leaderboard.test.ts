import assert from "node:assert/strict";
import { test } from "node:test";
import { member, serve } from "../support/api.ts";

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
