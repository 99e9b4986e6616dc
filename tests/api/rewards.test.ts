import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addDays,
  assertProblem,
  checkInOn,
  member,
  serve,
  statuses,
  times,
  wholeLedger,
} from "../support/api.ts";

const server = await serve();
const daysFrom = (first, count) => times(count, (day) => addDays(first, day));
const paid = (reply) => reply.rewards.map((entry) => [entry.kind, entry.points]);
const makeUp = (user, date) => server.api("POST", `${member(user)}/make-ups`, { body: { date } });
const adjust = (user, id, points) => server.api("PUT", `${member(user)}/ledger/${id}`, { body: { points } });

test("20 check-ins at once on a milestone day pay once and count once", async () => {
  const { summary } = await checkInOn(server, member("milestone"), daysFrom("2024-01-01", 2));
  assert.deepEqual(summary.next_reward, {
    kind: "streak",
    points: 20,
    days: 3,
    in_days: 1,
    date: "2024-01-03",
  });
  await server.setClock("2024-01-03T12:00:00Z");
  const replies = await Promise.all(times(20, () => server.api("POST", `${member("milestone")}/check-ins`)));
  assert.deepEqual(statuses(replies), { 200: 19, 201: 1 });
  assert.deepEqual(
    replies.flatMap((reply) => paid(reply.body)),
    [
      ["daily", 10],
      ["streak", 20],
    ],
  );
  assert.equal(
    (await server.ok("GET", "/programs/daily/stats/daily?from=2024-01-03&to=2024-01-03")).days[0].count,
    1,
  );

  await server.ok("DELETE", `${member("milestone")}/days/2024-01-03`);
  const redo = await server.ok("POST", `${member("milestone")}/check-ins`);
  assert.deepEqual([redo.created, redo.rewards, redo.summary.points], [true, [], 50]);
});

test("a make-up joins two streaks and is marked apart", async () => {
  await checkInOn(server, member("mender"), daysFrom("2025-09-29", 3));
  await server.setClock("2025-10-03T12:00:00Z");
  assert.deepEqual((await server.ok("GET", member("mender"))).rescue, {
    dates: ["2025-10-02"],
    streak: 4,
    cost: 20,
  });
  const { status, body } = await makeUp("mender", "2025-10-02");
  const { streak, month, make_ups_left, points } = body.summary;
  assert.deepEqual(
    [status, streak.current, month.mask, month.made_up_mask, make_ups_left, points],
    [201, 4, 3, 2, 2, 40],
  );
  assert.equal((await makeUp("mender", "2025-10-02")).status, 200);
  assert.equal((await server.ok("POST", `${member("mender")}/check-ins`)).summary.streak.current, 5);
});

test("each refusal has its own code and spends nothing", async () => {
  await server.setClock("2025-10-20T12:00:00Z");
  await server.ok("PUT", "/programs/plain", {});
  await adjust("refused", "start", 19);
  assertProblem(await makeUp("refused", "2025-10-21"), 409, "day_not_past");
  assertProblem(await makeUp("refused", "2025-10-12"), 409, "make_up_too_old");
  assertProblem(await makeUp("refused", "2025-10-13"), 409, "not_enough_points");
  assertProblem(await server.api("PUT", `${member("refused")}/freezes/a`), 409, "not_enough_points");
  assertProblem(await adjust("refused", "start", 20), 409, "id_reused");
  assertProblem(await adjust("refused", "huge", 1e15), 409, "balance_too_high");
  const plain = member("refused", "plain");
  assertProblem(
    await server.api("POST", `${plain}/make-ups`, { body: { date: "2025-10-19" } }),
    409,
    "make_ups_off",
  );
  assertProblem(await server.api("PUT", `${plain}/freezes/a`), 409, "freezes_off");
  assert.deepEqual(
    (await wholeLedger(server, member("refused"))).map((entry) => entry.points),
    [19],
  );
});

test("of two make-ups for the last of the quota, one wins", async () => {
  await server.setClock("2025-10-20T12:00:00Z");
  await adjust("racer", "start", 200);
  for (const date of ["2025-10-13", "2025-10-15"]) await makeUp("racer", date);
  const replies = await Promise.all(["2025-10-17", "2025-10-19"].map((date) => makeUp("racer", date)));
  assert.deepEqual(replies.map((reply) => reply.body.code ?? "made").sort(), ["made", "make_ups_used_up"]);
  assert.equal((await server.ok("GET", member("racer"))).points, 200 - 3 * 20 + 3 * 10);
});

test("of two spends for one balance, one wins, and a retry spends nothing", async () => {
  await adjust("spender", "start", 100);
  const replies = await Promise.all(["a", "b"].map((id) => adjust("spender", id, -70)));
  assert.deepEqual(statuses(replies), { 200: 1, 409: 1 });
  const won = replies.find((reply) => reply.status === 200).body;
  assert.deepEqual((await adjust("spender", won.entry.reference, -70)).body, won);
  assert.equal(won.points, 30);
});

test("a freeze is bought once per id, up to the limit", async () => {
  await adjust("buyer", "a", 500);
  const buy = (id) => server.api("PUT", `${member("buyer")}/freezes/${id}`);
  await Promise.all([buy("a"), buy("a"), buy("a")]);
  const { freezes, points } = (await buy("b")).body;
  assert.deepEqual([freezes, points], [2, 300]);
  assertProblem(await buy("c"), 409, "freezes_full");
  assert.equal((await buy("a")).status, 200);
});

test("the ledger comes in pages, and by date", async () => {
  const { entries } = await checkInOn(server, member("paged"), daysFrom("2025-11-01", 3));
  const whole = await wholeLedger(server, member("paged"));
  assert.deepEqual([whole.length, await wholeLedger(server, member("paged"), 2)], [7, whole]);
  assert.deepEqual(
    (await server.ok("GET", `${member("paged")}/ledger?date=2025-11-03`)).entries.reverse(),
    entries,
  );
});

test("a freeze that time has used reaches KV after a read", async () => {
  await checkInOn(server, member("frozen"), daysFrom("2025-12-01", 7));
  await server.setClock("2025-12-09T00:00:00Z");
  const { revision } = await server.ok("GET", member("frozen"));
  await server.published();
  const reply = await server.api("GET", `${member("frozen")}/days/2025-12-08?revision=${revision}`);
  assert.deepEqual([reply.headers.get("daybit-source"), reply.body.status], ["kv", "excused"]);
});

test("a repair is free of limits, cost and rewards", async () => {
  await checkInOn(server, member("repaired"), ["2026-02-01", "2026-02-04", "2026-03-20"]);
  const repair = (date, status) =>
    server.api("PUT", `${member("repaired")}/days/${date}`, { body: { status } });
  await repair("2026-02-02", "excused");
  const { streak, points, make_ups_left } = (await repair("2026-02-03", "made_up")).body;
  assert.deepEqual([streak.longest, points, make_ups_left], [3, 30, 3]);
  assertProblem(await repair("2026-03-20", "excused"), 409, "day_not_past");
  assertProblem(await repair("2026-02-01", "excused"), 409, "day_already_done");
});
