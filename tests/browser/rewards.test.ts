import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  confirm,
  dayCell,
  goTo,
  loseReplies,
  see,
  seeStreak,
  settlesAt,
  Stage,
} from "../support/browser.ts";

const NOW = "2025-10-03T10:00:00Z";
const stage = new Stage({ clock: NOW });

test("a streak that can be saved says so, and a make-up saves it", async () => {
  await stage.live("mender", "###..", NOW);
  const page = await stage.visit("mender");
  await see(page, "Make up October 2 to bring it to 4 days.");

  await (await dayCell(page, "October 2, 2025, missed, can be made up")).click();
  const dialog = page.getByRole("dialog");
  await see(dialog, "It costs 20 points, and you have 50 points.");
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "hidden" });
  assert.equal((await stage.summary("mender")).points, 50);

  await confirm(page, "Make up", "Make up");
  await dayCell(page, "October 2, 2025, made up");
  await seeStreak(page, 4);
  await see(page, "Make-ups left this month: 2");
  await button(page, "Check in").click();
  await seeStreak(page, 5);
});

test("a day of last month can be made up, and a refusal is explained first", async () => {
  await stage.live("thrifty", "#......", NOW);
  const page = await stage.visit("thrifty");
  await button(page, "Previous month").click();
  await (await dayCell(page, "September 29, 2025, missed")).click();
  const dialog = page.getByRole("dialog");
  await see(dialog, "There are not enough points for that.");
  assert.deepEqual(await dialog.getByRole("button").allInnerTexts(), ["Close"]);

  await stage.grant("thrifty", 10);
  await page.reload();
  await button(page, "Previous month").click();
  await (await dayCell(page, "September 29, 2025, missed, can be made up")).click();
  await button(dialog, "Make up").click();
  await dayCell(page, "September 29, 2025, made up");
});

test("a freeze is bought once though the reply is lost, and then excuses a day", async () => {
  await stage.live("careful", "#", NOW);
  await stage.grant("careful", 250);
  const page = await stage.visit("careful");
  await loseReplies(page, "**/freezes/*", 2);

  await confirm(page, "Buy one", "Buy");
  await see(page.getByRole("dialog"), "this may or may not have gone through");
  await button(page, "Buy").click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await see(page, "Freezes: 1 of 2");
  assert.equal((await stage.summary("careful")).points, 160);

  await stage.server.setClock("2025-10-05T10:00:00Z");
  await page.reload();
  await dayCell(page, "October 4, 2025, excused");
  await seeStreak(page, 1);
  await see(page, "A freeze covered October 4.");
  await goTo(page, "History");
  await see(page, "A freeze kept the streak alive");
});

test("the history pages back to the first entry, and a note stays text", async () => {
  await stage.live("reader", "#", NOW);
  for (let id = 0; id < 55; id++) await stage.grant("reader", 1, `gift-${id}`, "<b>thanks</b>");
  const page = await stage.visit("reader");
  await goTo(page, "History");
  await see(page, "<b>thanks</b>");
  await button(page, "Show older").click();
  await settlesAt(() => page.getByRole("listitem").count(), 57);
  assert.match(await page.getByRole("listitem").last().innerText(), /^Checked in/);
  assert.equal(await button(page, "Show older").count(), 0);
});

test("each program has a tab, with its own cycle, next reward and dates", async () => {
  const rewards = { daily: [5, 10, 50], total: { 10: 99 } };
  await stage.server.ok("PUT", "/programs/reading", { name: "Reading", rewards });
  await stage.server.ok("PUT", "/programs/winter", { name: "Winter", starts_on: "2025-12-01" });
  await stage.live("collector", "####.", NOW, "reading");
  const page = await stage.visit("collector");
  await seeStreak(page, 0);

  await button(page, "Reading").click();
  await seeStreak(page, 4);
  const cycle = page.getByRole("list", { name: "Daily rewards" }).getByRole("listitem");
  assert.deepEqual(await cycle.allTextContents(), ["Day 4+5", "Today+10", "Day 6+50"]);
  await see(page, "10 days in all: 99 points, 6 days to go");
  assert.equal(await page.getByRole("progressbar").getAttribute("value"), "4");

  await button(page, "Winter").click();
  await page.getByRole("button", { name: "Starts on December 1", disabled: true }).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Winter", pressed: true }).waitFor();
});

test("a next reward in a later month names its day", async () => {
  await stage.server.ok("PUT", "/programs/monthly", { name: "Monthly", rewards: { month_total: { 2: 40 } } });
  await stage.live("ahead", "##", NOW, "monthly");
  const page = await stage.visit("ahead");
  await button(page, "Monthly").click();
  await see(page, "2 days in a month: 40 points on November 2, 30 days to go");
});

test("a check-in that earns a freeze says so, and no more is offered than can be held", async () => {
  await stage.live("earner", "######.", NOW);
  await stage.grant("earner", 500);
  const page = await stage.visit("earner");
  await button(page, "Check in").click();
  await see(page, "7-day streak +50 · Earned a freeze");
  await confirm(page, "Buy one", "Buy");
  await see(page, "Freezes: 2 of 2");
  await page.getByRole("button", { name: "Buy one", disabled: true }).waitFor();
});

test("a day that the operator excused is not put down to a freeze", async () => {
  await stage.live("pardoned", "#..", NOW);
  await stage.server.ok("PUT", "/programs/daily/users/pardoned/days/2025-10-02", { status: "excused" });
  const page = await stage.device();
  const explained = page.waitForResponse("**/ledger?*");
  await stage.visit("pardoned", page);
  await (await explained).finished();
  await button(page, "Previous month").click();
  await see(page, "September 2025");
  assert.equal(await page.getByText("A freeze covered").count(), 0);
});

test("a freeze promises nothing to a user without a streak", async () => {
  await stage.grant("beginner", 100);
  const page = await stage.visit("beginner");
  await button(page, "Buy one").click();
  await see(page.getByRole("dialog"), "You have no streak now, and a freeze brings none back.");
  assert.equal(await page.getByText("your streak goes on").count(), 0);
});

test("a rescue of several days has a total, is made at once, and leaves the history in order", async () => {
  await stage.live("absent", "###..#", NOW);
  const page = await stage.visit("absent");
  await see(page, "Make up 2 days, for 40 points in all, to bring it to 6 days.");
  await button(page, "Make up").click();
  const dialog = page.getByRole("dialog", { name: "Make up 2 days" });
  await see(dialog, "It costs 40 points, and you have 60 points.");
  await see(dialog, "The days are October 1, October 2.");
  await button(dialog, "Make up").click();
  await see(page, "Made up 2 days");
  await seeStreak(page, 6);

  await goTo(page, "History");
  const dates = async () =>
    (await page.locator(".ledger h3").allInnerTexts()).map((day) => /\d+/.exec(day)![0]);
  await settlesAt(dates, ["3", "2", "1", "30", "29", "28"]);
});
