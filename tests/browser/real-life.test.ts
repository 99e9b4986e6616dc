// Schedules, goals, pauses, undo and notes.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  button,
  confirm,
  dayCell,
  goTo,
  loseReplies,
  see,
  seeStreak,
  settlesAt,
  Stage,
  wake,
} from "../support/browser.ts";
import { frame, heard } from "../support/card.ts";

/** A Wednesday. */
const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

const define = (rules: object) =>
  stage.server.ok("PUT", "/programs/daily", { name: "Habit", user_access: "write", ...rules });
const chips = (page: Page) => () => page.locator(".hero .chips > *").allInnerTexts();
const amountOf = (user: string) => async () => (await stage.summary(user)).progress.amount;

test("a program with none of these rules shows none of them", async () => {
  await stage.live("plain", "##", NOW);
  const page = await stage.visit("plain");
  assert.deepEqual(await page.locator(".hero").getByRole("button").allInnerTexts(), ["Checked in"]);
  assert.deepEqual(await chips(page)(), []);
  assert.deepEqual(await page.locator(".legend > *").allInnerTexts(), [
    "checked in",
    "made up",
    "excused",
    "missed",
  ]);
});

test("rest days are told apart from misses and freezes, and one that is done counts", async () => {
  await define({
    schedule: { weekdays: ["monday", "tuesday", "friday"] },
    freezes: { earn_every: 3, max_held: 1 },
  });
  await stage.live("runner", "#...#..##.....##.", NOW);
  const page = await stage.visit("runner");
  await settlesAt(chips(page), ["Rest day", "2 of 3 this week"]);
  await see(page, "Nothing is due today");
  for (const day of ["3, 2025, missed", "4, 2025, no record", "12, 2025, rest day", "13, 2025, excused"]) {
    await dayCell(page, `June ${day}`);
  }
  await button(page, "Check in").click();
  await seeStreak(page, 6);
  await see(page, "3 of 3 this week");
});

test("taps add up to a goal, each once, and the card's host hears only of the last", async (t) => {
  await define({ goal: { amount: 3, unit: "lessons" }, rewards: { daily: [10] } });
  const page = await stage.device();
  const card = await frame(
    t,
    page,
    `${stage.server.url}/embed/#token=${await stage.server.tokenFor("pupil")}`,
  );
  await see(card, "0 of 3 lessons");
  await button(card, "Add one").dblclick();
  await settlesAt(amountOf("pupil"), 1);

  await loseReplies(page, "**/activities/*");
  const repeat = page.waitForResponse("**/activities/*");
  await button(card, "Add one").click();
  assert.equal((await (await repeat).json()).created, false);
  await see(card, "2 of 3 lessons");
  assert.deepEqual(await heard(page, "check-in"), []);

  await button(card, "Add one").click();
  await see(card, "Daily reward +10");
  await see(card, "3 of 3 lessons");
  await settlesAt(async () => (await heard(page, "check-in")).map(({ paid }) => paid), [10]);
});

test("a large goal asks for an amount, which waits while offline", async () => {
  await define({ goal: { amount: 8000, unit: "steps" } });
  const page = await stage.visit("walker");
  await confirm(page, "Add", "Add");
  await see(page, "Type a whole number");
  await page.context().setOffline(true);
  await page.getByLabel("Amount (steps)").fill("2500");
  await page.keyboard.press("Enter");
  await see(page, "2,500 of 8,000 steps");
  await see(page, "It is sent when you are back online.");
  await page.context().setOffline(false);
  await settlesAt(amountOf("walker"), 2500);
  await (await dayCell(page, "June 18")).click();
  await see(page.getByRole("dialog"), "2,500 steps");
});

test("where the app adds to the goal, the user sees it and may still write a note", async () => {
  await define({ goal: { amount: 3 }, user_access: "read", user_edits: true });
  await stage.server.ok("PUT", "/programs/daily/users/watcher/activities/one", { amount: 2 });
  const page = await stage.visit("watcher");
  await see(page, "2 of 3");
  assert.deepEqual(await page.locator(".hero").getByRole("button").allInnerTexts(), [
    "Your app checks you in",
    "Note",
  ]);
});

test("a user takes a pause within their allowance, and ends it", async () => {
  await define({ pauses: { days_per_year: 10 } });
  await stage.live("tourist", "##.", NOW);
  const page = await stage.visit("tourist");
  await button(page, "Pause").click();
  const dialog = page.getByRole("dialog");
  await see(dialog, "You can pause for 10 days more this year.");
  await assertAccessible(page);
  await dialog.getByLabel("Last day").fill("2025-06-30");
  await button(dialog, "Pause").click();
  await see(dialog, "That is more days than you have left to pause.");
  await dialog.getByLabel("Last day").fill("2025-06-24");
  await loseReplies(page, "**/pauses/*");
  await button(dialog, "Pause").click();
  await see(page, "Paused through June 24.");
  await dayCell(page, "June 24, 2025, paused");
  await dayCell(page, "June 25, 2025, still to come");
  assert.equal((await stage.server.ok("GET", "/programs/daily/users/tourist/pauses")).pauses.length, 1);

  await stage.server.setClock("2025-06-19T09:00:00Z");
  await wake(page);
  await dayCell(page, "June 18, 2025, paused");
  await confirm(page, "End the pause", "End the pause");
  await dayCell(page, "June 24, 2025, still to come");
  await settlesAt(chips(page), []);
  await seeStreak(page, 2);
  await goTo(page, "History");
  await see(page, "Pause: June 18 – June 24");
  await see(page, "Pause ended");
});

test("a pause from the app mends a streak, and is not the user's to end", async () => {
  await define({ pauses: { days_per_year: 10 } });
  await stage.live("patient", "###...", NOW);
  await stage.server.ok("PUT", "/programs/daily/users/patient/pauses/ill", {
    from: "2025-06-16",
    to: "2025-06-20",
  });
  const page = await stage.visit("patient");
  await seeStreak(page, 3);
  await settlesAt(chips(page), ["Paused"]);
  await dayCell(page, "June 16, 2025, paused");
  assert.equal(await button(page, "End the pause").count(), 0);
  await goTo(page, "History");
  await see(page, "Mended, so a streak of 3 days goes on");
});

test("today can be undone, and done again for nothing", async () => {
  await define({ user_edits: true, rewards: { daily: [10] } });
  await stage.live("hasty", "##", NOW);
  const page = await stage.visit("hasty");
  await confirm(page, "Undo", "Undo");
  await seeStreak(page, 1);
  await dayCell(page, "June 18, 2025, not checked in yet");
  await button(page, "Check in").click();
  await see(page, "Done for today");
  await see(page, "20 points");
});

test("a day's note is text, is read afresh, and leads on to a make-up", async () => {
  await define({ user_edits: true, make_ups: { within_days: 7, per_month: 3 } });
  await stage.live("diarist", "#.#", NOW);
  const page = await stage.visit("diarist");
  const [dialog, note] = [page.getByRole("dialog"), page.getByRole("textbox", { name: "Note" })];
  await (await dayCell(page, "June 17")).click();
  await note.fill("<b>Rain</b>\nall day");
  await assertAccessible(page);
  await button(dialog, "Save").click();
  await dayCell(page, "June 17, 2025, missed, can be made up, has a note");
  const route = "/programs/daily/users/diarist/days/2025-06-17";
  assert.equal((await stage.server.ok("GET", route)).note, "<b>Rain</b>\nall day");

  await page.reload();
  const day = await dayCell(page, "has a note");
  await stage.server.ok("PUT", `${route}/note`, { text: "From another device" });
  await day.click();
  assert.equal(await note.inputValue(), "From another device");
  await button(dialog, "Make up").click();
  await button(page.getByRole("dialog", { name: "Make up June 17" }), "Make up").click();
  await (await dayCell(page, "made up, has a note")).click();
  await note.fill("");
  await button(dialog, "Save").click();
  await page.getByRole("gridcell", { name: /June 17, 2025, made up$/ }).waitFor();
});
