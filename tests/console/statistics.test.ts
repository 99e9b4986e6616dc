import assert from "node:assert/strict";
import { test } from "node:test";
import { goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { choose, field, holdNext, NOW, openConsole, press, seed, seeFigure, seeRows } from "./console.ts";

const stage = new Stage({ clock: NOW });

const USERS = {
  a: "#" + ".".repeat(30),
  b: "#" + ".".repeat(29),
  c: "#.......",
  d: "#......",
  e: "####",
  f: "#+#.",
  g: "##.#",
  h: "#.",
  i: "#.",
  j: "#",
};

test("the overview counts today and the daily, weekly and monthly actives", async () => {
  await seed(stage, "counts", USERS);
  const page = await openConsole(stage, "?program=counts");
  await seeFigure(page, "Today", "3");
  await seeFigure(page, "Daily actives", "4");
  await seeFigure(page, "Weekly actives", "7");
  await seeFigure(page, "Monthly actives", "9");
  await seeFigure(page, "This week", "6");
  await seeFigure(page, "This month", "8");
  await seeFigure(page, "At risk", "3");
  await seeFigure(page, "Streaks alive", "6");
  assert.deepEqual(await page.locator(".bands .amount").allInnerTexts(), ["4", "1", "1", "0", "0", "0", "0"]);

  await stage.server.ok("POST", "/programs/counts/users/late/check-ins");
  await press(page, "Refresh");
  await seeFigure(page, "Today", "4");
  const heights = await page.locator(".tile").evaluateAll((tiles) => tiles.map((tile) => tile.clientHeight));
  assert.equal(new Set(heights).size, 1, "the tiles are equally high");
});

test("a user who is a date ahead is in today's figure, in the chart and in what was paid", async () => {
  const rewards = { daily: [{ points: 1200, items: { gem: 2 } }] };
  await seed(stage, "ahead", {}, { items: { gem: { label: "Gems" } }, rewards });
  await stage.server.ok("POST", "/programs/ahead/users/kiri/check-ins", { time_zone: "Pacific/Kiritimati" });
  const page = await openConsole(stage, "?program=ahead");
  await seeFigure(page, "Today", "1");
  assert.equal(await field(page, "To").inputValue(), "2025-06-19");
  await see(page, "Distinct users in this range: 1");
  await see(page, "Paid in this range: 1,200");
  await press(page, "Gems");
  await see(page, "Paid in this range: 2");
});

test("the chart follows the range, and reads out the day under the pointer", async () => {
  await seed(stage, "chart", USERS);
  const page = await openConsole(stage, "?program=chart");
  await see(page, "Distinct users in this range: 10");
  await press(page, "7 days");
  await see(page, "Distinct users in this range: 7");
  await field(page, "From").fill("2025-06-15");
  await see(page, "Distinct users in this range: 6");
  await page.locator(".plot").hover({ position: { x: 5, y: 50 } });
  await settlesAt(() => page.locator(".chart-key .amount").allInnerTexts(), ["Sun, Jun 15", "3", "3", "0"]);
  await page.getByText("Show as a table").click();
  await seeRows(page, [
    "Jun 18, 2025 | 3 | 1 | 0",
    "Jun 17, 2025 | 4 | 2 | 0",
    "Jun 16, 2025 | 2 | 0 | 1",
    "Jun 15, 2025 | 3 | 3 | 0",
  ]);

  for (const [from, message] of [
    ["2025-07-01", "The range ends before it starts."],
    ["2020-01-01", "at most 1,096 days"],
    ["", "Fill in both dates."],
  ]) {
    await field(page, "From").fill(from);
    await see(page, message);
  }
});

test("today is the server's, in the program's zone, whatever the device says", async () => {
  await seed(stage, "kiritimati", {}, { time_zone: "Pacific/Kiritimati" });
  const page = await stage.device({ timezoneId: "Pacific/Pago_Pago" });
  await page.clock.setFixedTime("2031-01-01T00:00:00Z");
  await openConsole(stage, "?program=kiritimati", page);
  assert.equal(await field(page, "To").inputValue(), "2025-06-19");
  await choose(page, "Program", "Daily check-in");
  await settlesAt(() => field(page, "To").inputValue(), "2025-06-18");
});

test("a slow reply for an earlier range does not replace a later one", async () => {
  await seed(stage, "slow", USERS);
  const page = await openConsole(stage, "?program=slow");
  const release = await holdNext(page, /stats\/daily/, () => press(page, "7 days"));
  await press(page, "30 days");
  await see(page, "Distinct users in this range: 9");
  await release();
  assert.equal(await page.getByText("Distinct users").innerText(), "Distinct users in this range: 9");
});

test("a failed shard shows an error and no number, until a retry works", async (t) => {
  await seed(stage, "faulty", USERS);
  const page = await openConsole(stage, "leaderboard?program=faulty");
  t.after(() => stage.server.setFaults({}));
  await stage.server.setFaults({ shard: { how: "overloaded", only: [5] } });
  await goTo(page, "Overview");
  await settlesAt(() => page.getByText("The server is busy just now.").count(), 1);
  assert.equal(await page.locator(".value").count(), 0);
  await stage.server.setFaults({});
  await page.getByRole("button", { name: "Try again" }).first().click();
  await seeFigure(page, "Today", "3");
});

test("retention shows each cohort's shares, and leaves today out of the overall row", async () => {
  await seed(stage, "cohorts", USERS);
  const page = await openConsole(stage, "retention?program=cohorts");
  await field(page, "From").fill("2025-06-14");
  await seeRows(page, [
    "Overall | 6 | 67% | 67%",
    "Jun 15 | 3 | 67% | 67% | 67%",
    "Jun 16 | 0",
    "Jun 17 | 2 | 0%",
    "Jun 18 | 1",
  ]);

  await choose(page, "Show", "Counts");
  await choose(page, "Cohort", "Active users");
  await seeRows(page, [
    "Overall | 6 | 60% | 67%",
    "Jun 15 | 3 | 2 | 2 | 2",
    "Jun 16 | 2 | 1 | 2",
    "Jun 17 | 4 | 1",
    "Jun 18 | 3",
  ]);

  await press(page, "Months");
  await seeRows(page, ["Overall | 8", "Jun 2025 | 8"]);
  assert.equal(await field(page, "From").inputValue(), "2025-06-14");
});

test("the leaderboard shows names and ids as text, and leads to the user", async () => {
  const [markup, id] = ["<img src=x onerror=alert(1)>", "<b>a/b?c&d=#e</b> 100%"];
  await seed(stage, "board", { [id]: "###", second: "##" });
  await stage.server.ok("PATCH", `/users/${encodeURIComponent(id)}`, { display_name: markup });
  await stage.server.ok("PATCH", "/users/second", { display_name: "=1+1" });
  const page = await openConsole(stage, "leaderboard?program=board");
  assert.deepEqual(await page.locator(".leaders .name").allInnerTexts(), [markup, "=1+1"]);
  assert.equal(await page.locator("main img, main b").count(), 0);

  await goTo(page, id);
  await seeFigure(page, "Current streak", "3 days");
  await see(page, markup);
  assert.equal(await page.locator("main img, main b").count(), 0);
});
