import assert from "node:assert/strict";
import { test } from "node:test";
import { Api } from "../../scripts/demo/api.ts";
import { fill } from "../../scripts/demo/fill.ts";
import { SHOWCASE_USER } from "../../scripts/demo/showcase.ts";
import { member, serve, wholeLedger } from "../support/api.ts";
import { NOW, TODAY } from "./console.ts";

const server = await serve({ clock: NOW });

function run(): Promise<number> {
  return fill(new Api(server.url, server.apiKey), { days: 40, newUsersPerDay: 3, report: () => {} });
}

async function state(): Promise<any> {
  return {
    days: (await server.ok("GET", `/programs/daily/stats/daily?from=2025-05-10&to=${TODAY}`)).days,
    leaders: (await server.ok("GET", "/programs/daily/leaderboard?by=points")).entries,
    course: await server.ok("GET", `/programs/course/users/${SHOWCASE_USER}`),
    keys: (await server.ok("GET", "/keys")).keys.map((key: any) => key.role).sort(),
    ledger: await wholeLedger(server, member(SHOWCASE_USER)),
  };
}

test("the demo fills a store, adds nothing on a second run, and goes on days later", async () => {
  assert.ok((await run()) > 100);
  const first = await state();
  assert.ok(first.days.every((day: any) => day.count > 0 && day.new > 0));
  const kinds = new Set(first.ledger.map((entry: any) => entry.kind));
  for (const kind of ["import", "check_in", "make_up", "excused", "grant", "spend", "freeze_bought"])
    assert.ok(kinds.has(kind), kind);
  assert.deepEqual([first.course.progress, first.course.items], [{ amount: 1, goal: 3 }, { card: 2 }]);
  assert.ok(first.course.streak.current > 3);
  assert.deepEqual(first.keys, ["backend", "support"]);

  await run();
  assert.deepEqual(await state(), first);

  await server.ok("PUT", "/programs/weekly-ladder", { name: "Edited", ends_on: TODAY });
  await server.setClock("2025-06-28T12:00:00Z");
  await run();
  assert.equal((await server.ok("GET", "/programs/weekly-ladder")).name, "Edited");
  assert.ok((await server.ok("GET", "/programs/daily/stats/active?from=2025-06-28&to=2025-06-28")).count > 5);
});
