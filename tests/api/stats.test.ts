// Every statistic against a naive count over seeded random users.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addDays,
  assertProblem,
  backupPages,
  importRows,
  member,
  seededRandom,
  serve,
  times,
} from "../support/api.ts";
import { shardOf } from "../support/server.ts";

const [FIRST, TODAY] = ["2024-12-10", "2025-02-07"];
const server = await serve({ clock: `${TODAY}T12:00:00Z` });
const random = seededRandom(5);
const between = (from, to) =>
  times((Date.parse(to) - Date.parse(from)) / 86_400_000 + 1, (day) => addDays(from, day));
const DATES = between(FIRST, TODAY);
const randomDate = () => DATES[random(DATES.length)];

/** For each user, the status of each date that is not none. */
const model = new Map<string, Map<string, string>>();
const usersWhere = (holds) => [...model.keys()].filter((user) => holds(model.get(user)));
const on = (days, date) => days.get(date) === "checked_in";
const firstDay = (days) => DATES.find((date) => on(days, date));
const doneDays = (days) => [...days.values()].filter((status) => status !== "excused").length;

function matches(days, query) {
  const [[operator, operand]] = Object.entries<any>(query);
  if (operator === "on") return on(days, operand);
  if (operator === "any") return between(operand[0], operand[1]).some((date) => on(days, date));
  if (operator === "every") return between(operand[0], operand[1]).every((date) => on(days, date));
  if (operator === "not") return doneDays(days) > 0 && !matches(days, operand);
  const count = operand.filter((part) => matches(days, part)).length;
  return { and: count === operand.length, or: count > 0, xor: count % 2 === 1 }[operator];
}

function randomQuery(depth) {
  const from = randomDate();
  if (depth === 0)
    return [
      { on: from },
      { any: [from, addDays(from, random(9))] },
      { every: [from, addDays(from, random(3))] },
    ][random(3)];
  const operator = ["and", "or", "xor", "not"][random(4)];
  return {
    [operator]:
      operator === "not" ? randomQuery(depth - 1) : times(1 + random(3), () => randomQuery(random(depth))),
  };
}

function naiveRetention(from, unit, cohort) {
  const monday = (date) => addDays(date, -((new Date(date).getUTCDay() + 6) % 7));
  const startOf = { day: (date) => date, week: monday, month: (date) => `${date.slice(0, 7)}-01` }[unit];
  const starts = [...new Set<string>(between(from, TODAY).map(startOf))];
  const periods = Map.groupBy(DATES, (date) => startOf(date));
  const activeIn = (days, start) => periods.get(start).some((date) => on(days, date));
  return starts.map((start, index) => {
    const users = usersWhere((days) =>
      cohort === "new" ? periods.get(start).includes(firstDay(days)) : activeIn(days, start),
    );
    const retained = starts
      .slice(index)
      .map((later) => users.filter((user) => activeIn(model.get(user), later)).length);
    return { start, size: users.length, retained };
  });
}

function streakOf(days) {
  let [length, date] = [0, days.has(TODAY) ? TODAY : addDays(TODAY, -1)];
  for (; days.has(date); date = addDays(date, -1)) length += days.get(date) === "excused" ? 0 : 1;
  return length;
}

async function assertExact(target = server) {
  const get = (route) => target.ok("GET", `/programs/daily/${route}`);
  const count = (holds) => usersWhere(holds).length;
  assert.deepEqual(
    (await get(`stats/daily?from=${FIRST}&to=${TODAY}`)).days,
    DATES.map((date) => ({
      date,
      count: count((days) => on(days, date)),
      new: count((days) => firstDay(days) === date),
      made_up: count((days) => days.get(date) === "made_up"),
    })),
  );
  for (const any of times(3, () => [randomDate(), randomDate()].sort())) {
    assert.equal(
      (await get(`stats/active?from=${any[0]}&to=${any[1]}`)).count,
      count((days) => matches(days, { any })),
    );
  }
  for (const unit of ["day", "week", "month"]) {
    for (const cohort of ["new", "active"]) {
      const { cohorts } = await get(
        `stats/retention?from=2024-12-19&to=${TODAY}&unit=${unit}&cohort=${cohort}`,
      );
      const naive = naiveRetention("2024-12-19", unit, cohort);
      assert.deepEqual(
        cohorts,
        naive.map((row, at) => ({ ...row, over: at < naive.length - 1 })),
      );
    }
  }
  for (const query of [{ not: { on: TODAY } }, ...times(6, () => randomQuery(3))]) {
    const [expected, listed] = [usersWhere((days) => matches(days, query)), []];
    let page = { next_cursor: undefined, count: 0, users: [] };
    do {
      page = await target.ok("POST", "/programs/daily/segments", {
        query,
        limit: 97,
        cursor: page.next_cursor,
      });
      assert.deepEqual(
        [page.count, page.users.length],
        [expected.length, Math.min(97, expected.length - listed.length)],
      );
      listed.push(...page.users);
    } while (page.next_cursor);
    assert.deepEqual(listed.sort(), expected.sort(), JSON.stringify(query));
  }
  for (const [by, valueOf] of [
    ["streak", streakOf],
    ["total", doneDays],
  ] as const) {
    const all = [...model]
      .map(([user, days]) => ({ user, value: valueOf(days) }))
      .filter((entry) => entry.value > 0);
    const top = all.sort((a, b) => b.value - a.value || (a.user < b.user ? -1 : 1)).slice(0, 100);
    const ranked = top.map((entry) => ({
      ...entry,
      rank: top.findIndex((it) => it.value === entry.value) + 1,
      display_name: null,
    }));
    assert.deepEqual((await get(`leaderboard?by=${by}`)).entries, ranked);
  }
}

async function importRandomDays(users) {
  const months = [];
  for (const user of users) {
    const days = model.get(user) ?? new Map();
    const [keenness, joined] = [1 + random(9), randomDate()];
    for (const date of DATES.filter((date) => date >= joined && date < TODAY && random(10) < keenness)) {
      const [status, field] = [
        ["made_up", "made_up_mask"],
        ["excused", "excused_mask"],
      ][random(12)] ?? ["checked_in", "mask"];
      months.push(...importRows(user, [date], field));
      if ((days.get(date) ?? "excused") === "excused") days.set(date, status);
    }
    model.set(user, days);
  }
  while (months.length > 0)
    await server.ok("POST", "/programs/daily/imports", { months: months.splice(0, 5000) });
}

const USERS = times(300, (index) => `user-${index}`);

test("statistics are exact after an import, also across chunks", async () => {
  await importRandomDays(USERS.slice(0, 150));
  await server.published();
  // As if these shards had many users, so that the next ones lie across the end of a chunk.
  for (const shard of times(32, (index) => index))
    await server.sql(shard, "UPDATE shard SET number_floor = 16382");
  await server.restart();
  await importRandomDays(USERS.slice(100));
  await assertExact();
});

test("and after check-ins, make-ups, undo and deletion", async () => {
  for (const user of times(250, () => USERS[random(USERS.length)])) {
    const [days, route, action] = [model.get(user), member(user), random(10)];
    if (action < 4) {
      await server.ok("POST", `${route}/check-ins`);
      days.set(TODAY, "checked_in");
    } else if (action < 6) {
      await server.ok("PUT", `${route}/ledger/gift`, { points: 100 });
      const { date, created } = await server.ok("POST", `${route}/make-ups`, {
        date: addDays(TODAY, -1 - random(3)),
      });
      if (created) days.set(date, "made_up");
    } else if (action < 9) {
      const date = firstDay(days) ?? randomDate();
      await server.ok("DELETE", `${route}/days/${date}`);
      days.delete(date);
    } else {
      await server.ok("DELETE", `/users/${user}`);
      days.clear();
    }
  }
  await assertExact();
});

test("and after a restore, into an empty deployment or over the same users", async () => {
  const [pages, other] = [await backupPages(server), await serve({ clock: `${TODAY}T12:00:00Z` })];
  for (const page of pages) await other.ok("POST", "/restore", page);
  for (const { user } of pages[0].users.slice(0, 40)) await other.ok("POST", `${member(user)}/check-ins`);
  for (const page of pages) await other.ok("POST", "/restore?overwrite=true", page);
  await assertExact(other);
});

test("dates that a careless key would confuse are counted apart", async () => {
  const months = [...importRows("january", ["2021-01-11"]), ...importRows("november", ["2021-11-01"])];
  await server.ok("POST", "/programs/daily/imports", { months });
  const { days } = await server.ok("GET", "/programs/daily/stats/daily?from=2021-01-01&to=2021-12-31");
  assert.deepEqual(
    days.filter((day) => day.count > 0).map((day) => [day.date, day.count]),
    [
      ["2021-01-11", 1],
      ["2021-11-01", 1],
    ],
  );
});

test("if one shard fails, the reply is an error and not a smaller number", async () => {
  await server.setFaults({ shard: { how: "fail", only: [shardOf("user-1")] } });
  const range = `?from=${FIRST}&to=${TODAY}`;
  for (const route of [
    `stats/daily${range}`,
    `stats/active${range}`,
    `stats/retention${range}`,
    "leaderboard",
  ]) {
    assertProblem(await server.api("GET", `/programs/daily/${route}`), 503, "unavailable");
  }
  assertProblem(
    await server.api("POST", "/programs/daily/segments", { body: { query: { on: TODAY } } }),
    503,
    "unavailable",
  );
  for (const route of ["/timelines/activity/count", "/backup", "/health"])
    assertProblem(await server.api("GET", route), 503, "unavailable");
  await server.setFaults({});
});
