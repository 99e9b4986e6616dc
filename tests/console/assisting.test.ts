// Pauses, and a user's amounts, notes, tags, items and freezes.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { assertAccessible, dayCell, loseReplies, see, settlesAt, Stage } from "../support/browser.ts";
import {
  choose,
  EVERY_ADDED_RULE,
  field,
  group,
  NOW,
  openConsole,
  press,
  seed,
  seeFigure,
  TODAY,
} from "./console.ts";

const stage = new Stage({ clock: NOW });

async function pause(card: Locator, from: string, to: string): Promise<void> {
  await field(card, "From").fill(from);
  await field(card, "To").fill(to);
  await press(card, "Pause");
}

test("a user's pause mends their streak, is made once when sent twice, and can be ended", async () => {
  await stage.live("ill", "###..", NOW);
  const page = await openConsole(stage, "users?user=ill");
  await seeFigure(page, "Current streak", "0 days");
  const card = group(page, "Pauses");
  await press(card, "Pause this user");
  await pause(card, "2025-06-17", "2025-06-16");
  await see(card, "A pause ends on its first day or later");
  await assertAccessible(page);
  await loseReplies(page, "**/pauses/*");
  await pause(card, "2025-06-17", "2025-06-25");
  await see(card, "The server cannot be reached.");
  await press(card, "Pause");
  await seeFigure(page, "Current streak", "3 days");
  await dayCell(page, "June 24, 2025, paused");
  assert.equal(await card.getByRole("listitem").count(), 1);

  await press(card, "End now");
  await see(card, "The pause has ended.");
  const { due_today, streak } = await stage.summary("ill");
  assert.deepEqual([due_today, streak.current], [true, 3]);
});

test("everyone can be paused, and saving the rules then keeps the pause", async () => {
  await seed(stage, "holiday", { ann: "##." });
  const page = await openConsole(stage, "programs?program=holiday");
  const card = group(page, "Pauses for everyone");
  await field(page, "Name").fill("Renamed");
  await press(card, "Pause everyone");
  await pause(card, TODAY, "2025-06-20");
  await see(card, "Under way");
  await press(page, "Save");
  await see(page, "Saved.");
  assert.deepEqual((await stage.summary("ann", "holiday")).pause, { from: TODAY, to: "2025-06-20" });

  await press(card, "End now");
  await see(card, "The pause has ended.");
  assert.equal((await stage.summary("ann", "holiday")).due_today, true);
});

test("a day shows its amount and note, and tags, items and freezes can be given", async () => {
  await seed(stage, "course", {}, EVERY_ADDED_RULE);
  const member = "/programs/course/users/pupil";
  await stage.server.ok("PUT", `${member}/activities/one`, { amount: 2 });
  await stage.server.ok("PUT", `${member}/days/${TODAY}/note`, { text: "<b>Verbs</b>" });
  const page = await openConsole(stage, "users?program=course&user=pupil");
  await (await dayCell(page, "June 18, 2025")).click();
  await see(page, "Amount: 2 of 3 lessons");
  await see(page, "<b>Verbs</b>");
  await press(page, "Close");

  await press(page, "Tags");
  await stage.server.ok("PATCH", "/users/pupil", { tags: ["from the app", "trial"] });
  await field(page, "New tag").fill(" vip ");
  await press(page, "Add the tag");
  await press(page, "Remove the tag trial");
  await settlesAt(() => page.locator(".tags > *").allInnerTexts(), ["from the app", "vip"]);
  await assertAccessible(page);
  await press(page, "Close");

  await page.getByRole("textbox", { name: "Freezes" }).fill("1");
  await choose(page, "Item", "$5 coupon");
  await field(page, "Count").fill("-1");
  await press(page, "Grant");
  await see(page, "The user holds fewer than that.");
  await field(page, "Count").fill("3");
  await press(page, "Grant");
  await see(page.locator(".held"), "$5 coupon ×3");
  const { points, items, freezes } = await stage.summary("pupil", "course");
  assert.deepEqual([points, items, freezes], [0, { "coupon-5": 3 }, 1]);
});
