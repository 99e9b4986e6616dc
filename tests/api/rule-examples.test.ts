// The small examples beside the rules in docs/rules.md, schedules.md and prizes.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, assertProblem, checkInOn, importRows, member, serve, sum, times } from "../support/api.ts";

const server = await serve({ clock: "2025-01-01T12:00:00Z" });
const june = (...days: number[]) => days.map((day) => addDays("2025-05-31", day));
const upTo = (last: number) => times(last, (index) => index + 1);
const paid = (reply) => sum(reply.rewards.map((reward) => reward.points));
const makeUp = (route, day) => server.api("POST", `${route}/make-ups`, { body: { date: june(day)[0] } });

async function at(instant: string, method: string, route: string, body?: unknown) {
  await server.setClock(instant);
  return server.ok(method, route, body);
}

async function program(name: string, rules: object): Promise<string> {
  await at("2025-01-01T12:00:00Z", "PUT", `/programs/${name}`, rules);
  return member(name, name);
}

test("days", async () => {
  await at("2025-03-01T12:00:00Z", "PATCH", "/users/owl", {
    time_zone: "America/New_York",
    day_starts_at: "02:30",
  });
  assert.equal((await at("2025-03-09T01:59:00-05:00", "GET", member("owl"))).today, "2025-03-08");
  assert.equal((await at("2025-03-09T03:00:00-04:00", "GET", member("owl"))).today, "2025-03-09");

  const { summary } = await checkInOn(server, member("three"), june(15, 16, 17));
  assert.deepEqual([summary.streak_ends_at, summary.points], ["2025-06-19T00:00:00Z", 50]);
  await server.ok("PUT", `${member("three")}/ledger/gift`, { freezes: 1 });
  assert.equal((await server.ok("GET", member("three"))).streak_ends_at, "2025-06-20T00:00:00Z");
});

test("travel", async () => {
  async function lastsUntil(user, from, checkIns, change, to, end) {
    await at(checkIns[0], "PATCH", `/users/${user}`, { time_zone: from });
    for (const instant of checkIns) await at(instant, "POST", `${member(user)}/check-ins`);
    await at(change, "PATCH", `/users/${user}`, { time_zone: to });
    const today = change.slice(0, 10);
    assert.equal((await at(new Date(Date.parse(end) - 1).toISOString(), "GET", member(user))).today, today);
    assert.equal((await at(end, "GET", member(user))).today, addDays(today, 1));
  }
  const sunday = ["2025-06-01T19:00Z"];
  const [london, newYork, losAngeles] = ["Europe/London", "America/New_York", "America/Los_Angeles"];
  await lastsUntil("west", london, sunday, "2025-06-02T12:00+01:00", newYork, "2025-06-03T00:00-04:00");
  await lastsUntil(
    "east",
    losAngeles,
    sunday,
    "2025-06-02T13:00-07:00",
    "Asia/Tokyo",
    "2025-06-03T11:00+09:00",
  );
  assert.equal((await at("2025-06-04T12:00+09:00", "GET", member("east"))).streak.current, 1);
  const twice = ["2025-06-02T23:00-11:00", "2025-06-03T01:00-11:00"];
  await lastsUntil(
    "hop",
    "Pacific/Pago_Pago",
    twice,
    twice[1],
    "Pacific/Kiritimati",
    "2025-06-03T11:01-11:00",
  );
});

test("rewards", async () => {
  const daily = [5, 10, 20];
  assert.equal(
    paid(await checkInOn(server, await program("row", { rewards: { daily } }), june(2, 3, 4, 5))),
    5,
  );
  for (const [cycle_by, points] of Object.entries({ streak: 5, total: 20 })) {
    const route = await program(cycle_by, { rewards: { daily, cycle_by } });
    assert.equal(paid(await checkInOn(server, route, june(2, 3, 5))), points);
  }

  await checkInOn(server, member("repaired"), june(1, 3));
  await server.ok("PUT", `${member("repaired")}/days/2025-06-02`, { status: "made_up" });
  assert.equal(paid(await checkInOn(server, member("repaired"), june(4))), 10 + 20);

  const route = await program("imported", { rewards: { total: { 50: 1, 100: 500 } } });
  const dates = times(99, (day) => addDays("2025-01-01", day));
  await at("2025-06-01T12:00Z", "POST", "/programs/imported/imports", {
    months: importRows("imported", dates),
  });
  assert.equal(paid(await checkInOn(server, route, june(1))), 500);
});

test("make-ups and freezes", async () => {
  await checkInOn(server, member("late"), june(1, 9, 10));
  assertProblem(await makeUp(member("late"), 2), 409, "make_up_too_old");
  assert.ok((await makeUp(member("late"), 3)).status < 300);
  await checkInOn(server, member("poor"), june(10));
  assertProblem(await makeUp(member("poor"), 9), 409, "not_enough_points");

  await checkInOn(server, member("joined"), june(1, 2, 3, 5, 6, 7));
  assert.equal((await makeUp(member("joined"), 4)).body.summary.freezes, 1);

  assert.equal((await checkInOn(server, member("saved"), june(...upTo(7), 9))).summary.streak.current, 8);
  const { summary } = (await makeUp(member("saved"), 8)).body;
  assert.deepEqual([summary.streak.current, summary.freezes], [9, 0]);
});

test("a make-up joins streaks over rest days", async () => {
  const schedule = { weekdays: ["monday", "wednesday", "friday"] };
  const route = await program("gym", { schedule, make_ups: { within_days: 7, per_month: 1, cost: 0 } });
  await checkInOn(server, route, june(2, 6));
  assert.equal((await makeUp(route, 4)).body.summary.streak.current, 3);
});

test("thresholds of a week, and undoing", async () => {
  const route = await program("weekly", { rewards: { week_total: { 2: 15 } } });
  assert.equal(paid(await checkInOn(server, route, june(2, 5))), 15);

  await checkInOn(server, member("undone"), june(1));
  await server.ok("DELETE", `${member("undone")}/days/2025-06-01`);
  const again = await checkInOn(server, member("undone"), june(1));
  assert.deepEqual([paid(again), again.summary.points], [0, 10]);
});

test("the limits on make-ups and freezes", async () => {
  await checkInOn(server, member("may"), june(-1, 1));
  assert.equal((await makeUp(member("may"), 0)).body.summary.make_ups_left, 2);

  assert.equal((await checkInOn(server, member("full"), june(...upTo(21)))).summary.freezes, 2);

  await checkInOn(server, member("ten"), june(...upTo(7)));
  await server.ok("PUT", `${member("ten")}/ledger/taken`, { freezes: -1 });
  await checkInOn(server, member("ten"), june(9, 10));
  const { summary } = (await makeUp(member("ten"), 8)).body;
  assert.deepEqual([summary.streak.current, summary.freezes], [10, 0]);
});

test("a move of 3 hours excuses a day that ended under 3 hours ago", async () => {
  for (const [time, streak] of Object.entries({ "02:59": 1, "03:01": 0 })) {
    await at("2025-06-01T12:00Z", "PATCH", `/users/at-${time}`, { time_zone: "America/New_York" });
    await checkInOn(server, member(`at-${time}`), june(1));
    await at(`2025-06-03T${time}-04:00`, "PATCH", `/users/at-${time}`, { time_zone: "America/Los_Angeles" });
    assert.equal((await server.ok("GET", member(`at-${time}`))).streak.current, streak);
  }
});
