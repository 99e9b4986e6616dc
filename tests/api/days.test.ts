import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, assertProblem, checkInOn, member, serve, wholeLedger } from "../support/api.ts";

const server = await serve();

// Zone, day start, instant, and the user's date then: odd offsets, skipped and repeated hours, old names, and
// rules that changed in 2025 and 2026.
const HARD_DAYS = `
  Africa/Cairo          00:00  2024-10-31T21:00:00Z      2024-10-31
  Africa/Casablanca     00:00  2024-03-20T23:30:00Z      2024-03-20
  Africa/Casablanca     00:00  2026-12-15T23:30:00Z      2026-12-15
  America/Asuncion      00:00  2025-07-01T03:30:00Z      2025-07-01
  America/Buenos_Aires  00:00  2024-06-16T02:59:59Z      2024-06-15
  America/Havana        00:00  2024-03-10T04:59:59Z      2024-03-09
  America/Havana        00:00  2024-03-10T05:00:00Z      2024-03-10
  America/Havana        00:00  2024-11-03T05:00:00Z      2024-11-03
  America/New_York      04:00  2024-03-10T07:59:59Z      2024-03-09
  America/New_York      04:00  2024-11-03T08:30:00Z      2024-11-02
  America/New_York      04:00  2024-11-03T09:00:00Z      2024-11-03
  America/Nuuk          00:00  2024-03-31T00:59:59Z      2024-03-30
  America/Santiago      00:00  2024-09-08T04:00:00Z      2024-09-08
  America/Santiago      00:30  2024-09-08T04:00:00Z      2024-09-08
  America/St_Johns      00:00  2010-11-07T02:30:30Z      2010-11-07
  America/St_Johns      00:00  2024-01-16T03:29:59Z      2024-01-15
  America/Vancouver     00:00  2026-12-15T07:30:00Z      2026-12-15
  Asia/Beirut           00:00  2024-03-30T21:59:59Z      2024-03-30
  Asia/Kathmandu        00:00  2024-12-31T18:14:59Z      2024-12-31
  Asia/Kathmandu        00:00  2024-12-31T18:15:00Z      2025-01-01
  Asia/Katmandu         00:00  2024-06-15T18:15:00Z      2024-06-16
  Asia/Saigon           00:00  2024-06-15T17:00:00Z      2024-06-16
  Asia/Shanghai         04:00  2024-02-29T19:59:59Z      2024-02-29
  Asia/Shanghai         00:00  2024-08-31T15:59:59.999Z  2024-08-31
  Asia/Shanghai         04:00  2024-12-31T19:59:59Z      2024-12-31
  Australia/Eucla       00:00  2024-02-28T15:15:00Z      2024-02-29
  Australia/Lord_Howe   02:00  2024-04-06T15:30:00Z      2024-04-07
  Australia/Lord_Howe   02:15  2024-10-05T15:29:59Z      2024-10-05
  Europe/Berlin         03:00  2025-10-26T01:20:00Z      2025-10-25
  Europe/Kiev           04:00  2024-10-27T01:30:00Z      2024-10-26
  Pacific/Apia          00:00  2011-12-30T09:59:59Z      2011-12-29
  Pacific/Apia          04:00  2011-12-30T14:00:00Z      2011-12-31
  Pacific/Chatham       00:00  2024-01-15T10:14:59Z      2024-01-15
  Pacific/Chatham       03:00  2024-09-28T14:00:00Z      2024-09-29
  Pacific/Kiritimati    00:00  2024-12-31T09:59:59Z      2024-12-31
  Pacific/Kiritimati    00:00  2024-12-31T10:00:00Z      2025-01-01
  Pacific/Pago_Pago     23:00  2025-01-01T09:59:59Z      2024-12-30
  Pacific/Pago_Pago     00:00  2025-01-01T11:00:00Z      2025-01-01`;

async function checkInAt(user, instants, body?) {
  const replies = [];
  for (const instant of instants) {
    await server.setClock(instant);
    replies.push(await server.ok("POST", `${member(user)}/check-ins`, body));
  }
  return replies;
}

test("an instant falls on the user's own day in hard zones", async () => {
  for (const [index, row] of HARD_DAYS.trim().split("\n").entries()) {
    const [time_zone, day_starts_at, instant, date] = row.trim().split(/ +/);
    await server.ok("PATCH", `/users/hard-${index}`, { time_zone, day_starts_at });
    const [{ date: marked, summary }] = await checkInAt(`hard-${index}`, [instant]);
    assert.deepEqual([marked, summary.time_zone], [date, time_zone], row);

    for (const [offset, sameDay] of [
      [-1, true],
      [0, false],
    ] as const) {
      await server.setClock(new Date(Date.parse(summary.day_ends_at) + offset).toISOString());
      assert.equal((await server.ok("GET", member(`hard-${index}`))).today === date, sameDay, row);
    }
  }
});

test("a streak crosses the end of a month, and a gap ends it", async () => {
  const across = await checkInOn(server, member("across"), ["2025-09-29", "2025-09-30", "2025-10-01"]);
  assert.equal(across.summary.streak.current, 3);
  const gap = await checkInOn(server, member("gap"), [
    "2025-04-28",
    "2025-04-29",
    "2025-04-30",
    "2025-05-02",
  ]);
  assert.deepEqual(gap.summary.streak, { current: 1, longest: 3 });
});

test("a streak is alive all through the day after its last", async () => {
  await checkInOn(server, member("alive"), ["2025-03-15", "2025-03-16", "2025-03-17"]);
  for (const [instant, current] of [
    ["2025-03-18T23:59:59.999Z", 3],
    ["2025-03-19T00:00:00Z", 0],
  ] as const) {
    await server.setClock(instant);
    assert.deepEqual((await server.ok("GET", member("alive"))).streak, { current, longest: 3 });
  }
});

test("months and weeks are masks", async () => {
  await checkInOn(server, member("masks"), ["2023-09-01", "2023-09-02", "2023-09-03", "2023-09-05"]);
  const month = await server.ok("GET", `${member("masks")}/months/2023-09`);
  assert.deepEqual([month.mask, month.count, month.first, month.last], [23, 4, "2023-09-01", "2023-09-05"]);
  assert.deepEqual([month.days.length, month.days[2], month.days[3]], [30, "checked_in", "none"]);
  assert.equal((await server.ok("GET", `${member("masks")}/days/2023-09-03`)).status, "checked_in");

  await checkInOn(
    server,
    member("masks"),
    [0, 1, 2, 3, 4, 5, 6].map((day) => addDays("2026-12-28", day)),
  );
  const week = await server.ok("GET", `${member("masks")}/weeks/2027-01-01`);
  assert.deepEqual([week.start, week.mask, week.count], ["2026-12-28", 127, 7]);
  assert.equal((await checkInOn(server, member("masks"), ["2028-02-29"])).summary.month.mask, 268435456);
});

test("one UTC date can be two of the user's days, and a short day is a day", async () => {
  const newYork = await checkInAt("new-york", ["2025-01-15T01:00:00Z", "2025-01-15T14:00:00Z"], {
    time_zone: "America/New_York",
  });
  assert.deepEqual(
    newYork.map((reply) => reply.date),
    ["2025-01-14", "2025-01-15"],
  );
  assert.equal(newYork[1].summary.streak.current, 2);
  const berlin = await checkInAt("berlin", ["2025-03-30T10:00:00Z", "2025-03-31T10:00:00Z"], {
    time_zone: "Europe/Berlin",
  });
  assert.equal(berlin[1].summary.streak.current, 2);
});

test("a request cannot claim another zone to reach tomorrow", async () => {
  await checkInAt("london", ["2025-01-15T12:00:00Z"], { time_zone: "Europe/London" });
  const [again] = await checkInAt("london", ["2025-01-15T12:00:00Z"], { time_zone: "Pacific/Kiritimati" });
  assert.deepEqual(
    [again.created, again.date, again.summary.time_zone],
    [false, "2025-01-15", "Europe/London"],
  );
});

test("a move west rewrites no date", async () => {
  const instants = ["2025-06-01T11:00:00Z", "2025-06-01T22:00:00Z", "2025-06-03T11:00:00Z"];
  await checkInAt("tokyo", instants, { time_zone: "Asia/Tokyo" });
  await server.ok("PATCH", "/users/tokyo", { time_zone: "Europe/Lisbon" });
  const summary = await server.ok("GET", member("tokyo"));
  assert.deepEqual([summary.month.mask, summary.streak.current, summary.time_zone], [7, 3, "Europe/Lisbon"]);
});

test("a move east gives notice, and excuses the day that it cuts short, in every program", async () => {
  await server.ok("PUT", "/programs/second", {});
  await server.ok("PATCH", "/users/east", { time_zone: "America/Los_Angeles" });
  await server.setClock("2025-06-01T20:00:00Z");
  for (const program of ["daily", "second"]) await server.ok("POST", `${member("east", program)}/check-ins`);
  await server.setClock("2025-06-02T20:00:00Z");
  const { takes_effect_at } = await server.ok("PATCH", "/users/east", { time_zone: "Asia/Tokyo" });
  assert.equal(takes_effect_at, "2025-06-03T02:00:00Z");
  const waiting = await server.ok("GET", member("east"));
  assert.deepEqual(
    [waiting.today, waiting.day_ends_at, waiting.streak_ends_at],
    ["2025-06-02", takes_effect_at, "2025-06-04T15:00:00Z"],
  );

  await server.setClock(takes_effect_at);
  for (const program of ["daily", "second"]) {
    const { today, month, streak } = await server.ok("GET", member("east", program));
    assert.deepEqual([today, month.excused_mask, streak.current], ["2025-06-03", 2, 1]);
    const [excused, moved] = await wholeLedger(server, member("east", program));
    assert.deepEqual([excused.excuse, moved.kind, moved.time_zone], ["travel", "zone_change", "Asia/Tokyo"]);
  }
});

test("only the reply to a change of clock says when it takes effect", async () => {
  await server.setClock("2025-06-01T20:00:00Z");
  const patch = async (body) => (await server.ok("PATCH", "/users/settled", body)).takes_effect_at;
  assert.equal(await patch({ time_zone: "Asia/Tokyo" }), "2025-06-01T20:00:00Z");
  assert.equal(await patch({ display_name: "Settled" }), undefined);
});

test("toggling the day start gives no second check-in", async () => {
  await server.ok("PATCH", "/users/toggler", { time_zone: "UTC", day_starts_at: "23:59" });
  const created = [];
  for (const day_starts_at of ["00:00", "23:59", "00:00"]) {
    created.push((await checkInAt("toggler", ["2025-06-10T15:00:00Z"]))[0].created);
    await server.ok("PATCH", "/users/toggler", { day_starts_at });
  }
  assert.deepEqual(created, [true, false, false]);
});

test("a change that is taken back within the hour leaves today and its end", async () => {
  const [{ summary }] = await checkInAt("curious", ["2025-06-10T13:00:00Z"], { time_zone: "Asia/Shanghai" });
  await server.ok("PATCH", "/users/curious", { time_zone: "Pacific/Auckland" });
  await server.setClock("2025-06-10T13:50:00Z");
  await server.ok("PATCH", "/users/curious", { time_zone: "Asia/Shanghai" });
  const after = await server.ok("GET", member("curious"));
  assert.deepEqual([after.today, after.day_ends_at], [summary.today, summary.day_ends_at]);
});

test("a zone that is set at the first check-in after landing keeps the streak", async () => {
  await checkInAt("late-setter", ["2025-06-01T00:00:00Z"], { time_zone: "Asia/Tokyo" });
  // The evening of the 2nd in Los Angeles, when Tokyo has ended that date.
  await server.setClock("2025-06-03T03:00:00Z");
  await server.ok("PATCH", "/users/late-setter", { time_zone: "America/Los_Angeles" });
  const { summary } = await server.ok("POST", `${member("late-setter")}/check-ins`);
  assert.deepEqual([summary.streak.current, summary.month.excused_mask], [2, 2]);
});

test("an imported user's first zone gives the new date at once", async () => {
  await server.setClock("2025-06-10T20:00:00Z");
  const months = [{ user: "imported", month: "2025-06", mask: 2 ** 10 - 1 }];
  await server.ok("POST", "/programs/daily/imports", { months });
  const { date, summary } = await server.ok("POST", `${member("imported")}/check-ins`, {
    time_zone: "Asia/Tokyo",
  });
  assert.deepEqual(
    [date, summary.streak.current, summary.day_ends_at],
    ["2025-06-11", 11, "2025-06-11T15:00:00Z"],
  );
});

test("a program's change of zone opens no day at once either", async () => {
  await server.ok("PUT", "/programs/moving", { time_zone: "America/Los_Angeles", user_time_zones: false });
  await server.setClock("2025-06-10T20:00:00Z");
  await server.ok("POST", `${member("moved", "moving")}/check-ins`);
  await server.ok("PUT", "/programs/moving", { time_zone: "Asia/Tokyo", user_time_zones: false });
  const { created, summary } = await server.ok("POST", `${member("moved", "moving")}/check-ins`);
  assert.deepEqual([created, summary.day_ends_at], [false, "2025-06-11T02:00:00Z"]);
});

test("after a campaign the streak stands, and no freeze is used", async () => {
  await server.ok("PUT", "/programs/ended", {
    ends_on: "2025-06-02",
    freezes: { earn_every: 2, max_held: 1 },
  });
  await checkInOn(server, member("finisher", "ended"), ["2025-06-01", "2025-06-02"]);
  await server.setClock("2025-06-20T12:00:00Z");
  const { streak, freezes } = await server.ok("GET", member("finisher", "ended"));
  const [newest] = await wholeLedger(server, member("finisher", "ended"));
  assert.deepEqual([streak.current, freezes, newest.kind], [2, 1, "freeze_earned"]);
});

test("with a late day start, the write, the reads and the count agree", async () => {
  await server.ok("PATCH", "/users/owl", { time_zone: "Asia/Shanghai", day_starts_at: "03:00" });
  const count = async () =>
    (await server.ok("GET", "/programs/daily/stats/active?from=2025-04-30&to=2025-04-30")).count;
  const before = await count();
  const [{ date, summary }] = await checkInAt("owl", ["2025-04-30T17:30:00Z"]);
  assert.deepEqual([date, summary.today, summary.month.last], ["2025-04-30", "2025-04-30", "2025-04-30"]);
  assert.equal(await count(), before + 1);
});

test("a retry after midnight marks no other day, and a refusal adopts no zone", async () => {
  await checkInOn(server, member("late"), ["2025-07-01"]);
  await server.setClock("2025-07-03T00:00:01Z");
  const send = (body) => server.api("POST", `${member("late")}/check-ins`, { body });
  assert.equal((await send({ date: "2025-07-01" })).status, 200);
  assertProblem(await send({ date: "2025-07-02", time_zone: "Asia/Tokyo" }), 409, "day_changed");
  const summary = await server.ok("GET", member("late"));
  assert.deepEqual([summary.total_days, summary.time_zone], [1, "UTC"]);
});
