// Schedules, goals, late activities, pauses and notes, through their routes. The rules are tested in crates/core.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, backupPages, checkInOn, member, serve, statuses, times } from "../support/api.ts";

const server = await serve({ clock: "2025-09-01T12:00:00Z" });
const token = await server.tokenFor("ann");
const asAnn = (method, program, route, body?) =>
  server.api(method, `/programs/${program}/users/me${route}`, { token, body });

test("a program without the new rules has none of their fields", async () => {
  const { summary } = await server.ok("POST", `${member("plain")}/check-ins`);
  assert.deepEqual([summary.due_today, summary.streak], [true, { current: 1, longest: 1 }]);
  for (const field of ["week", "progress", "pause", "items", "boosts", "cycle_day"])
    assert.ok(!(field in summary), field);
});

test("a goal is the backend's to fill, once for each id, and no plain check-in bypasses it", async () => {
  const rules = {
    goal: { amount: 3, unit: "lessons" },
    rewards: { daily: [5] },
    late_hours: 2,
    user_edits: true,
  };
  assert.equal((await server.ok("PUT", "/programs/learn", rules)).user_access, "read");
  const add = (id, body?) => server.api("PUT", `${member("ann", "learn")}/activities/${id}`, { body });
  assertProblem(await asAnn("PUT", "learn", "/activities/a"), 403, "forbidden");
  assert.deepEqual(statuses(await Promise.all(times(6, () => add("a", { amount: 2 })))), { 200: 5, 201: 1 });
  assertProblem(await add("a", { amount: 3 }), 409, "id_reused");
  assertProblem(await add("b", { amount: 0 }), 422, "invalid_input", "amount");
  assertProblem(await server.api("POST", `${member("ann", "learn")}/check-ins`), 409, "goal_not_reached");

  const { rewards, summary } = (await add("b")).body;
  assert.deepEqual(
    [rewards[0].points, summary.checked_in_today, summary.progress],
    [5, true, { amount: 3, goal: 3 }],
  );
  assert.deepEqual((await asAnn("GET", "learn", "/days/2025-09-01")).body, {
    date: "2025-09-01",
    status: "checked_in",
    amount: 3,
  });
});

test("a user can undo today and no other day, and doing it again pays nothing", async () => {
  assertProblem(await asAnn("DELETE", "daily", "/days/2025-09-01"), 403, "forbidden");
  assertProblem(await asAnn("DELETE", "learn", "/days/2025-08-31"), 409, "day_changed");
  const undone = (await asAnn("DELETE", "learn", "/days/2025-09-01")).body;
  assert.deepEqual([undone.checked_in_today, undone.progress.amount], [false, 0]);
  const { summary } = await server.ok("PUT", `${member("ann", "learn")}/activities/c`, { amount: 3 });
  assert.deepEqual([summary.checked_in_today, summary.points], [true, 5]);
});

test("a late activity is on time in the statistics too, and a user cannot say when it was", async () => {
  await server.setClock("2025-09-03T01:00:00Z");
  const late = (id, at) =>
    server.api("PUT", `${member("ann", "learn")}/activities/${id}`, { body: { amount: 3, at } });
  const { date, summary } = (await late("d", "2025-09-02T23:30:00Z")).body;
  assert.deepEqual([date, summary.streak.current, summary.points], ["2025-09-02", 2, 10]);
  assert.equal(
    (await server.ok("GET", "/programs/learn/stats/daily?from=2025-09-02&to=2025-09-02")).days[0].count,
    1,
  );
  assertProblem(await late("e", "2025-09-01T23:30:00Z"), 409, "too_late");
  assertProblem(
    await asAnn("PUT", "daily", "/activities/e", { at: "2025-09-03T00:30:00Z" }),
    403,
    "forbidden",
  );
  await server.setClock("2025-09-03T12:00:00Z");
  assert.equal((await late("d", "2025-09-02T23:30:00Z")).status, 200, "its retry is still a repeat");
});

test("a note is for the user and the backend, and joins export and backup but not KV or the feed", async () => {
  const text = "<b>跑步</b> 5 km";
  assertProblem(await asAnn("PUT", "daily", "/days/2025-09-02/note", { text }), 403, "forbidden");
  assertProblem(await asAnn("PUT", "learn", "/days/2025-09-04/note", { text }), 422, "invalid_input", "date");
  assertProblem(
    await asAnn("PUT", "learn", "/days/2025-09-02/note", { text: "字".repeat(501) }),
    422,
    "invalid_input",
    "text",
  );
  assert.equal((await asAnn("PUT", "learn", "/days/2025-09-02/note", { text })).body.note, text);
  await server.published();

  const { key } = await server.ok("POST", "/keys", { name: "analyst", role: "read" });
  const shows = async (route, token) =>
    JSON.stringify(await server.ok("GET", route, undefined, token)).includes("跑步");
  const route = member("ann", "learn");
  for (const read of [
    `${route}/days/2025-09-02`,
    `${route}/days?from=2025-09-01&to=2025-09-30`,
    "/users/ann/export",
  ]) {
    assert.deepEqual(
      [await shows(read, token), await shows(read, undefined), await shows(read, key)],
      [true, true, false],
    );
  }
  assert.ok(!(await shows("/events", undefined)) && !(await server.kv("masks/learn/ann"))!.includes("跑步"));

  const copy = await serve({ clock: "2025-09-03T12:00:00Z" });
  for (const page of await backupPages(server)) await copy.ok("POST", "/restore?overwrite=true", page);
  assert.deepEqual(await copy.ok("GET", "/users/ann/export"), await server.ok("GET", "/users/ann/export"));
  assert.equal((await copy.api("PUT", `${route}/activities/c`, { body: { amount: 3 } })).status, 200);
  assert.equal((await asAnn("DELETE", "learn", "/days/2025-09-02/note")).body.note, undefined);
});

test("rest days are excused, and are told apart in the masks", async () => {
  await server.ok("PUT", "/programs/gym", { schedule: { weekdays: ["monday", "wednesday", "friday"] } });
  const { summary } = await checkInOn(server, member("ann", "gym"), [
    "2025-09-03",
    "2025-09-05",
    "2025-09-08",
  ]);
  assert.deepEqual(
    [summary.streak, summary.week],
    [
      { current: 3, longest: 3, weeks: 0 },
      { done: 1, needed: 3 },
    ],
  );
  assert.deepEqual([summary.month.days[3], summary.month.rest_mask], ["excused", 0b1101000]);
  const both = { schedule: { per_week: 3 } };
  assertProblem(await server.api("PATCH", "/programs/gym", { body: both }), 422, "invalid_input", "schedule");
});

test("a user pauses only where the rules allow it, and the backend anywhere", async () => {
  const trip = { from: "2025-09-08", to: "2025-09-10" };
  assertProblem(await asAnn("PUT", "learn", "/pauses/trip", trip), 409, "pauses_off");
  await server.ok("PATCH", "/programs/learn", { pauses: { days_per_year: 4 } });
  assertProblem(
    await asAnn("PUT", "learn", "/pauses/trip", { ...trip, from: "2025-09-07" }),
    409,
    "pause_in_past",
  );
  assertProblem(
    await asAnn("PUT", "learn", "/pauses/trip", { ...trip, to: "2025-09-12" }),
    409,
    "pause_too_long",
  );
  assertProblem(
    await asAnn("PUT", "learn", "/pauses/trip", { ...trip, to: "2025-09-01" }),
    422,
    "invalid_input",
    "to",
  );
  const paused = (await asAnn("PUT", "learn", "/pauses/trip", trip)).body;
  assert.deepEqual([paused.due_today, paused.pause, paused.pause_days_left], [false, trip, 1]);

  const ill = { from: "2025-09-03", to: "2025-09-07" };
  assert.equal((await server.ok("PUT", `${member("ann", "learn")}/pauses/ill`, ill)).streak.current, 2);
  assert.deepEqual((await asAnn("GET", "learn", "/pauses")).body.pauses, [
    { id: "ill", ...ill },
    { id: "trip", ...trip, by_user: true },
  ]);
  assert.equal((await asAnn("DELETE", "learn", "/pauses/trip")).body.due_today, true);
});

test("a pause for everyone holds at once, reaches the board, and outlasts rules that were read before it", async () => {
  const stale = await server.ok("GET", "/programs/daily");
  const outage = { from: "2025-09-02", to: "2025-09-07" };
  assert.deepEqual(await server.ok("PUT", "/programs/daily/pauses/outage", outage), {
    pauses: [{ id: "outage", ...outage }],
  });
  assert.deepEqual((await server.ok("PUT", "/programs/daily", stale)).paused, { outage });
  assert.equal((await server.ok("GET", "/programs/daily/leaderboard")).entries[0].user, "plain");
  assert.equal((await server.ok("GET", member("plain"))).month.paused_mask, 0b1111110);
  assert.deepEqual(await server.ok("DELETE", "/programs/daily/pauses/outage"), { pauses: [] });
  assert.equal((await server.ok("GET", member("plain"))).streak.current, 1);
});
