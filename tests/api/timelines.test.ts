import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, seededRandom, serve, times } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

const server = await serve({ clock: "2025-06-02T12:00:00Z" });
const route = (user, timeline = "activity") => `/timelines/${timeline}/users/${user}`;
const mark = (user, body, timeline?) => server.ok("POST", `${route(user, timeline)}/marks`, body);
const day = (user, date, timeline?) => server.ok("GET", `${route(user, timeline)}/days/${date}`);
const at = (time) => `2025-06-02T${time}:00Z`;
const slotsOn = ({ slots }) => [...slots].flatMap((slot, index) => (slot === "1" ? [index] : []));

test("marks at 00:16 and 01:27 are slots 1 and 5", async () => {
  for (const time of ["00:16", "01:27"]) await mark("slots", { at: at(time) });
  const read = await day("slots", "2025-06-02");
  assert.deepEqual([read.slots.slice(0, 8), read.slots.length, read.minutes_on], ["01000100", 96, 30]);
  assert.deepEqual(read.ranges, [
    { start: at("00:15"), end: at("00:30") },
    { start: at("01:15"), end: at("01:30") },
  ]);
});

test("a range crosses midnight, can be cleared in part, and is safe to repeat", async () => {
  const range = { from: "2025-06-01T23:00:00Z", to: at("01:00") };
  assert.deepEqual(
    (await mark("night", range)).days.map((changed) => changed.date),
    ["2025-06-01", "2025-06-02"],
  );
  assert.deepEqual((await mark("night", range)).days, []);
  await mark("night", { from: at("00:15"), to: at("00:45"), on: false });
  const { days } = await server.ok("GET", `${route("night")}/days`);
  assert.deepEqual(
    days.map((read) => read.minutes_on),
    [0, 0, 0, 0, 0, 60, 30],
  );
  assert.deepEqual([days[5].date, days[5].ranges], ["2025-06-01", [{ start: range.from, end: at("00:00") }]]);
});

test("marks made at once all land", async () => {
  const instants = times(48, (slot) => new Date(Date.parse(at("00:00")) + slot * 900_000).toISOString());
  await Promise.all(instants.map((instant) => mark("crowd", { at: instant })));
  assert.deepEqual((await day("crowd", "2025-06-02")).ranges, [{ start: at("00:00"), end: at("12:00") }]);
});

test("a mark in the future or past the kept days is refused whole", async () => {
  const send = (body) => server.api("POST", `${route("refused")}/marks`, { body });
  assertProblem(await send({ from: at("11:00"), to: at("12:06") }), 409, "mark_in_future");
  assertProblem(await send({ from: "2025-05-26T23:59:00Z", to: at("11:00") }), 409, "mark_too_old");
  assert.equal((await day("refused", "2025-06-02")).minutes_on, 0);
});

test("timelines of different widths combine", async () => {
  await server.ok("PUT", "/timelines/home", { slot_minutes: 20 });
  await mark("both", { from: at("08:00"), to: at("09:00") }, "home");
  await mark("both", { from: at("08:45"), to: at("09:15") });
  const combine = (query) => server.ok("POST", "/users/both/timeline-queries", { date: "2025-06-02", query });
  const parts = [{ timeline: "home" }, { timeline: "activity" }];
  assert.deepEqual(await combine({ and: parts }), {
    starts_at: at("00:00"),
    ends_at: "2025-06-03T00:00:00Z",
    ranges: [{ start: at("08:45"), end: at("09:00") }],
    minutes_on: 15,
  });
  const minutes = await Promise.all([{ or: parts }, { xor: parts }, { not: { or: parts } }].map(combine));
  assert.deepEqual(
    minutes.map((result) => result.minutes_on),
    [75, 60, 1365],
  );
});

test("leaving out keep_days does not shorten it", async () => {
  await server.ok("PUT", "/timelines/long", { keep_days: 30 });
  assert.equal((await server.ok("PUT", "/timelines/long", { slot_minutes: 5 })).keep_days, 30);
});

test("the count at an instant agrees with each user's ranges", async () => {
  const [random, ranges] = [seededRandom(6), []];
  const minute = (count) => new Date(Date.parse("2025-06-01T00:00:00Z") + count * 60_000).toISOString();
  for (const slot_minutes of [1, 12, 60]) {
    await server.ok("PUT", "/timelines/online", { slot_minutes });
    for (const user of times(20, (index) => `on-${slot_minutes}-${index}`)) {
      await server.ok("PATCH", `/users/${user}`, {
        time_zone: ["UTC", "Asia/Kathmandu", "America/St_Johns"][random(3)],
      });
      const start = random(1500);
      const { days } = await mark(
        user,
        { from: minute(start), to: minute(start + 1 + random(600)) },
        "online",
      );
      ranges.push(...days.flatMap((changed) => changed.ranges));
    }
  }
  const edges = ranges.slice(0, 6).flatMap((range) => [range.start, range.end]);
  for (const instant of [...edges, ...times(20, () => minute(random(2100)))]) {
    const holds = ({ start, end }) =>
      Date.parse(start) <= Date.parse(instant) && Date.parse(instant) < Date.parse(end);
    assert.equal(
      (await server.ok("GET", `/timelines/online/count?at=${instant}`)).count,
      ranges.filter(holds).length,
      instant,
    );
  }
  const before = (await server.ok("GET", "/timelines/online/count")).count;
  await mark("just-arrived", undefined, "online");
  assert.equal((await server.ok("GET", "/timelines/online/count")).count, before + 1);
});

test("days of 25, 24.5 and 23 hours have 100, 98 and 92 quarter-hours", async () => {
  for (const [time_zone, instants, date, slots, count] of [
    [
      "Europe/Berlin",
      ["2025-10-26T00:20:00Z", "2025-10-26T01:20:00Z", "2025-10-26T22:20:00Z"],
      "2025-10-26",
      [9, 13, 97],
      100,
    ],
    ["Australia/Lord_Howe", ["2026-04-05T13:29:00Z"], "2026-04-05", [97], 98],
    ["America/New_York", ["2027-03-15T03:59:00Z"], "2027-03-14", [91], 92],
  ] as const) {
    await server.setClock(instants.at(-1));
    await server.ok("PATCH", `/users/${date}`, { time_zone });
    for (const instant of instants) await mark(date, { at: instant });
    const read = await day(date, date);
    assert.deepEqual([slotsOn(read), read.slots.length], [slots, count]);
  }
});

test("the alarm deletes an expired day with no further call", async () => {
  await server.ok("PUT", "/timelines/brief", { keep_days: 3 });
  // The alarm is set for two seconds on, by the real clock.
  await server.setClock("2027-06-09T23:59:58Z");
  await mark("gone", { at: "2027-06-07T12:00:00Z" }, "brief");
  const stored = () => server.sql(shardOf("gone"), "SELECT date FROM timeline_days WHERE timeline = 'brief'");
  assert.deepEqual(await stored(), [{ date: "2027-06-07" }]);
  await server.setClock("2027-06-10T00:00:00Z");
  await eventually(async () => assert.deepEqual(await stored(), []));
});
