import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertProblem,
  backupPages,
  importRows,
  member,
  serve,
  sum,
  times,
  wholeLedger,
} from "../support/api.ts";

const clock = "2025-06-10T12:00:00Z";
const server = await serve({ clock });
const load = (months) => server.ok("POST", "/programs/daily/imports", { months });

test("an import only adds days, pays nothing, and is safe to send again", async () => {
  await load([{ user: "a", month: "2025-05", mask: 0b0011, made_up_mask: 0b0010, excused_mask: 0b1100 }]);
  const second = [
    { user: "a", month: "2025-05", mask: 0b0110, excused_mask: 0b0001 },
    ...importRows("b", ["2025-05-01"]),
  ];
  assert.deepEqual(await load(second), { days_added: 2, days_present: 2, users_added: 1, users_present: 1 });
  assert.deepEqual(await load(second), { days_added: 0, days_present: 4, users_added: 0, users_present: 2 });
  const { days } = await server.ok("GET", `${member("a")}/months/2025-05`);
  assert.deepEqual(days.slice(0, 5), ["checked_in", "made_up", "checked_in", "excused", "none"]);
  assert.deepEqual(
    (await wholeLedger(server, member("a"))).map((entry) => [entry.kind, entry.points]),
    [
      ["import", 0],
      ["import", 0],
    ],
  );
});

test("a date that has begun only further east moves today there", async () => {
  await load(importRows("ahead", ["2025-06-09", "2025-06-11"]));
  const { today, streak, checked_in_today } = await server.ok("GET", member("ahead"));
  assert.deepEqual([today, streak.current, checked_in_today], ["2025-06-11", 2, true]);
});

test("a user too large for a page is backed up whole, even while they change", async () => {
  const note = "记".repeat(500);
  for (const batch of times(18, (index) => index)) {
    await Promise.all(
      times(50, (index) =>
        server.ok("PUT", `${member("big")}/ledger/${batch}-${index}`, { points: 1, note }),
      ),
    );
  }
  await server.ok("PUT", "/programs/later", {});
  await server.ok("POST", `${member("big", "later")}/check-ins`);
  await server.ok("POST", "/timelines/activity/users/big/marks");
  const before = await server.ok("GET", "/users/big/export");

  const first = await server.ok("GET", "/backup");
  await server.ok("PUT", `${member("big")}/ledger/meanwhile`, { points: 7 });
  const second = await server.ok("GET", `/backup?cursor=${first.next_cursor}`);
  assert.deepEqual([first.users.at(-1).user, second.users[0].user, second.next_cursor], ["big", "big", null]);

  const other = await serve({ clock });
  for (const query of ["", "?dry_run=true"])
    assertProblem(
      await other.api("POST", `/restore${query}`, { body: { ...second, needs: {} } }),
      404,
      "unknown_program",
    );
  assertProblem(await other.api("POST", "/restore", { body: second }), 422, "invalid_input", "users");
  for (const page of [first, second, second]) await other.ok("POST", "/restore?overwrite=true", page);
  assert.deepEqual(await other.ok("GET", "/users/big/export"), before);
  assert.equal(sum((await wholeLedger(other, member("big"))).map((entry) => entry.points)), 900);
});

test("a restore keeps sign-in, badges and what has been paid", async () => {
  const account = await server.ok("POST", "/accounts");
  await server.ok("POST", `${member(account.user)}/check-ins`);
  const { badge } = await server.ok("PUT", `${member(account.user)}/badge`);
  await server.ok("DELETE", `${member(account.user)}/days/2025-06-10`);

  const other = await serve({ clock });
  for (const page of await backupPages(server)) await other.ok("POST", "/restore", page);
  const { token } = await other.ok("POST", "/tokens", { recovery_key: account.recovery_key });
  assert.deepEqual((await other.ok("POST", `${member("me")}/check-ins`, undefined, token)).rewards, []);
  assert.equal(
    (await other.ok("PUT", `${member("big")}/ledger/0-0`, { points: 1, note: "记".repeat(500) })).points,
    907,
  );
  await other.published();
  assert.match(await other.ok("GET", badge.slice("/api/v1".length)), /1-day streak/);
});

test("a very long export comes in pages", async () => {
  await server.ok("POST", `${member("long")}/check-ins`);
  const record = await server.ok("GET", "/users/long/export");
  const [entry] = record.programs[0].ledger;
  record.programs[0].ledger = times(3000, (index) => ({
    ...entry,
    id: entry.id.replace(/\d+$/, String(index)),
    note: "记".repeat(500),
  }));
  await server.ok("POST", "/restore?overwrite=true", { format: 1, users: [record] });
  const first = await server.ok("GET", "/users/long/export");
  const second = await server.ok("GET", `/users/long/export?cursor=${first.next_cursor}`);
  assert.deepEqual(
    [...first.programs[0].ledger, ...second.programs[0].ledger].reverse(),
    record.programs[0].ledger,
  );
  assert.equal(second.next_cursor, undefined);
});

test("a page that would overwrite, or that holds a bad record, writes nothing", async () => {
  const record = await server.ok("GET", "/users/b/export");
  const fresh = { ...record, user: "fresh" };
  const restore = (page, query = "") =>
    server.api("POST", `/restore${query}`, { body: { format: 1, ...page } });
  assertProblem(await restore({ users: [fresh, record] }), 409, "would_overwrite");
  assertProblem(
    await restore({ users: [fresh], programs: [{ program: "later", rules: { name: "Other" } }] }),
    409,
    "would_overwrite",
  );
  assert.equal((await restore({ users: [fresh] }, "?dry_run=true")).status, 200);

  for (const [field, value] of [
    ["points", -1],
    ["today", "2025-04-01"],
    ["today", "2030-01-01"],
    ["freezes", 1e6],
  ] as const) {
    const bad = structuredClone({ ...record, user: "bad" });
    bad.programs[0].state[field] = value;
    assertProblem(
      await restore({ users: [fresh, bad] }),
      422,
      "invalid_input",
      `users[1].programs[0].state.${field}`,
    );
  }
  assert.equal((await server.ok("GET", member("fresh"))).total_days, 0);
});
