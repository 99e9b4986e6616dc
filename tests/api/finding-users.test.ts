// Searching for users, and listing those who are on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, serve, times } from "../support/api.ts";

const server = await serve({ clock: "2025-06-10T23:59:00Z" });

async function allPages(route: string): Promise<any[]> {
  const users: any[] = [];
  let cursor = "";
  do {
    const page = await server.ok("GET", route + (cursor && `&cursor=${cursor}`));
    users.push(...page.users);
    cursor = page.next_cursor;
  } while (cursor);
  return users;
}

test("a search finds the start of an id or a display name, in order of id", async () => {
  const long = "x".repeat(128);
  const names = { mia: "Zoe", "mia ": "A", Miam: "B", amia: "C", u1: "MIA K", "50%": "签到王", [long]: "D" };
  for (const [user, display_name] of Object.entries(names))
    await server.ok("PATCH", `/users/${encodeURIComponent(user)}`, { display_name });
  for (const [q, users] of [
    ["mia", ["Miam", "mia", "mia ", "u1"]],
    ["签到", ["50%"]],
    ["%", []],
    [long, [long]],
    ["", Object.keys(names).sort()],
  ] as [string, string[]][]) {
    const expected = users.map((user) => ({ user, display_name: names[user] }));
    assert.deepEqual(await allPages(`/users?limit=2&q=${encodeURIComponent(q)}`), expected, q);
  }
  assertProblem(await server.api("GET", `/users?q=${long}x`), 422, "invalid_input", "q");
  assert.equal((await server.ok("GET", "/users/mia")).unknown, undefined);
  assert.equal((await server.ok("GET", "/users/mi")).unknown, true);
});

test("those who are on are counted and listed into the next slot, unless they were marked off", async () => {
  const users = times(12, (index) => `online-${index}`);
  for (const user of users) await server.ok("POST", `/timelines/activity/users/${user}/marks`);
  await server.setClock("2025-06-11T00:00:00Z");
  await server.ok("POST", `/timelines/activity/users/${users.pop()}/marks`, { on: false });
  assert.equal((await server.ok("GET", "/timelines/activity/count")).count, 11);
  assert.deepEqual((await allPages("/timelines/activity/users?limit=5")).sort(), users.sort());
  assert.deepEqual(await allPages("/timelines/activity/users?at=2025-06-11T00:00:00Z"), []);
});
