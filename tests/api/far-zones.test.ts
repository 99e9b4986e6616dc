// Statistics of users whose dates differ from the program's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, serve } from "../support/api.ts";

const server = await serve({ clock: "2025-06-10T23:30:00Z" });
const P = "/programs/daily";

async function periods(): Promise<[string, boolean][]> {
  const { cohorts } = await server.ok("GET", `${P}/stats/retention?from=2025-06-09&to=2025-06-20`);
  return cohorts.map(({ start, over }) => [start.slice(-2), over]);
}

test("the dates and retention's periods follow the clocks of the program's users", async () => {
  await server.ok("PATCH", "/users/elsewhere", { time_zone: "Pacific/Kiritimati" });
  assert.deepEqual(await periods(), [
    ["09", true],
    ["10", false],
  ]);
  const future = await server.ok("GET", `${P}/stats/retention?from=2025-06-11&to=2025-06-20`);
  assert.deepEqual(future, { cohorts: [], users: 0 });

  await server.ok("POST", `${P}/users/east/check-ins`, { time_zone: "Asia/Shanghai" });
  await server.ok("POST", `${P}/users/west/check-ins`, { time_zone: "America/Los_Angeles" });
  const dates = { earliest: "2025-06-10", today: "2025-06-10", latest: "2025-06-11" };
  assert.deepEqual(await server.ok("GET", `${P}/stats/dates`), dates);

  await server.setClock("2025-06-11T06:59:59Z");
  assert.deepEqual(await periods(), [
    ["09", true],
    ["10", false],
    ["11", false],
  ]);
  await server.setClock("2025-06-11T07:00:00Z");
  assert.deepEqual(await periods(), [
    ["09", true],
    ["10", true],
    ["11", false],
  ]);
});

test("users are counted, found and paid on their own clocks", async () => {
  await server.setClock("2025-06-11T23:30:00Z");
  await server.ok("POST", `${P}/users/east/check-ins`);
  await server.ok("PATCH", "/users/west", { tags: ["vip"] });
  assert.deepEqual(await server.ok("GET", `${P}/stats/now`), {
    done_today: 1,
    at_risk: 1,
    streaks_alive: 2,
    streak_lengths: [
      { days: 1, count: 1 },
      { days: 2, count: 1 },
    ],
  });
  for (const [query, users] of [
    [{ done_today: true }, ["east"]],
    [{ streak_at_least: 2 }, ["east"]],
    [{ and: [{ at_risk: true }, { tag: "vip" }, { away_at_least: 1 }] }, ["west"]],
    [{ away_at_least: 2 }, []],
  ]) {
    assert.deepEqual((await server.ok("POST", `${P}/segments`, { query })).users, users);
  }
  const { days } = await server.ok("GET", `${P}/stats/paid?from=2025-06-12&to=2025-06-13`);
  assert.deepEqual(days, [
    { date: "2025-06-12", points: 10, items: {} },
    { date: "2025-06-13", points: 0, items: {} },
  ]);
  const refused = await server.api("POST", `${P}/segments`, { body: { query: { away_at_least: 0 } } });
  assertProblem(refused, 422, "invalid_input", "query.away_at_least");
});

test("a today that travel has excused is neither due nor at risk", async () => {
  const [program, member] = ["/programs/moving", "/programs/moving/users/mover"];
  await server.setClock("2025-06-28T19:30:00Z");
  await server.ok("PUT", program, {});
  await server.ok("POST", `${member}/check-ins`);
  await server.setClock("2025-06-29T17:30:00Z");
  await server.ok("PATCH", program, { time_zone: "Pacific/Auckland" });
  await server.setClock("2025-06-30T15:30:00Z");
  await server.ok("PATCH", "/users/mover", { time_zone: "America/Los_Angeles" });
  const { today, due_today, streak } = await server.ok("GET", member);
  assert.deepEqual([today, due_today, streak.current], ["2025-06-30", false, 1]);
  assert.equal((await server.ok("GET", `${program}/stats/now`)).at_risk, 0);
});
