import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, assertProblem, checkInOn, member, serve } from "../support/api.ts";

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

test("only the reply to a change of clock says when it takes effect", async () => {
  await server.setClock("2025-06-01T20:00:00Z");
  const patch = async (body) => (await server.ok("PATCH", "/users/settled", body)).takes_effect_at;
  assert.equal(await patch({ time_zone: "Asia/Tokyo" }), "2025-06-01T20:00:00Z");
  assert.equal(await patch({ display_name: "Settled" }), undefined);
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
