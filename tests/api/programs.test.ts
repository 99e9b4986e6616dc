import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { addDays, assertProblem, checkInOn, member, serve, sum, times, wholeLedger } from "../support/api.ts";

const server = await serve({ clock: "2025-06-01T12:00:00Z" });
const documented = [...readFileSync("docs/rules.md", "utf8").matchAll(/```json\n(.*?)```/gs)].map(
  ([, json]) => JSON.parse(json),
);

test("daily exists from the start, as the docs give it", async () => {
  assert.deepEqual(await server.ok("GET", "/programs"), {
    programs: [{ program: "daily", rules: documented[0] }],
  });
});

test("the docs' worked examples pay what they say", async () => {
  const [, cycle, monthly, campaign] = documented;
  async function pay(name, rules, dates) {
    await server.ok("PUT", `/programs/${name}`, rules);
    const days = [];
    for (const date of dates)
      days.push(sum((await checkInOn(server, member("doc", name), [date])).rewards.map((it) => it.points)));
    return days;
  }
  const september = (days) => days.map((day) => addDays("2026-08-31", day));
  assert.deepEqual(await pay("cycle", cycle, september([1, 2, 3, 5, 6, 7])), [5, 5, 10, 5, 5, 10]);
  const { rewards, summary } = await server.ok("POST", `${member("doc", "cycle")}/make-ups`, {
    date: "2026-09-04",
  });
  assert.deepEqual([rewards[0].points, summary.points], [120, 130]);

  assert.deepEqual(await pay("monthly", monthly, september([1, 9, 12, 20, 30, 31])), [0, 0, 30, 0, 100, 0]);

  assert.equal(
    sum(
      await pay(
        "campaign",
        campaign,
        times(7, (day) => addDays("2027-02-06", day)),
      ),
    ),
    944,
  );
  await server.setClock("2027-02-12T16:00:00Z");
  assertProblem(await server.api("POST", `${member("doc", "campaign")}/check-ins`), 409, "program_ended");
  await server.setClock("2027-02-05T15:59:59Z");
  assertProblem(
    await server.api("POST", `${member("early", "campaign")}/check-ins`),
    409,
    "program_not_started",
  );
});

test("a definition has reached every shard by the reply, and lasts", async () => {
  const rules = await server.ok("PUT", "/programs/everywhere", {
    week_starts_on: "sunday",
    rewards: { daily: [3] },
  });
  assert.deepEqual([rules.name, rules.make_ups, rules.freezes], ["everywhere", undefined, undefined]);
  for (let shard = 0; shard < 64; shard++) {
    assert.equal((await server.sql(shard, "SELECT 1 FROM definitions WHERE name = 'everywhere'")).length, 1);
  }
  await server.restart();
  assert.deepEqual(await server.ok("PUT", "/programs/everywhere", rules), rules);
  assert.equal((await checkInOn(server, member("a", "everywhere"), ["2025-06-03"])).summary.points, 3);
  assert.equal((await server.ok("GET", `${member("a", "everywhere")}/weeks/2025-06-03`)).start, "2025-06-01");
  assert.equal((await server.ok("GET", member("a"))).total_days, 0, "programs are independent");
});

test("a change of the program's zone applies from when it was made, whoever looked", async () => {
  await server.ok("PUT", "/programs/moving", { time_zone: "America/Los_Angeles" });
  const routes = ["watched", "unwatched"].map((user) => member(user, "moving"));
  for (const route of routes) await checkInOn(server, route, ["2025-06-01"]);
  await server.setClock("2025-06-02T20:00:00Z");
  await server.ok("PUT", "/programs/moving", { time_zone: "Asia/Tokyo" });
  await server.ok("GET", routes[0]);

  await server.setClock("2025-06-03T14:00:00Z");
  const { entries } = await server.ok("GET", "/programs/moving/leaderboard");
  assert.deepEqual(
    entries.map((entry) => entry.value),
    [1, 1],
  );
  for (const route of routes) {
    assert.equal((await server.ok("POST", `${route}/check-ins`)).summary.streak.current, 2);
    const [, excused, moved] = await wholeLedger(server, route);
    assert.deepEqual(
      [excused.date, excused.excuse, moved.at],
      ["2025-06-02", "travel", "2025-06-02T20:00:00Z"],
    );
  }
});

test("past the limit on programs, a new one is refused", async () => {
  const room = 200 - (await server.ok("GET", "/programs")).programs.length;
  const programs = times(room, (index) => ({ program: `filler-${index}`, rules: {} }));
  await server.ok("POST", "/restore", { format: 1, programs, users: [] });
  assertProblem(await server.api("PUT", "/programs/one-more", { body: {} }), 409, "too_many_definitions");
  assert.equal((await server.ok("PUT", "/programs/filler-0", { name: "Renamed" })).name, "Renamed");
});
