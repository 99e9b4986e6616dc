import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, confirm, dayCell, goTo, see, Stage } from "../support/browser.ts";
import { field, holdNext, NOW, openConsole, press, seeFigure } from "./console.ts";

const stage = new Stage({ clock: NOW });

async function changeDay(page: Page, day: string, action: string): Promise<void> {
  await (await dayCell(page, day)).click();
  await press(page.getByRole("dialog"), action);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

/** The server acts on the next grant, and the console never hears of it. */
async function grantWithLostReply(page: Page, points: string): Promise<void> {
  await page.route("**/ledger/*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await field(page, "Points").fill(points);
  await press(page, "Grant");
  await see(page, "The server cannot be reached.");
}

test("a look-up is exact, and shows the calendar and why a streak broke", async () => {
  await stage.live("007", "##.#", NOW);
  const page = await openConsole(stage, "users");
  const lookUp = async (id: string): Promise<void> => {
    await field(page, "Id or display name").fill(id);
    await press(page, "Look up");
  };
  await lookUp("me");
  await see(page, "An id has 1 to 128 bytes");
  await lookUp("7");
  await see(page, "No user has this id.");
  assert.equal(await button(page, "Delete user").count(), 0);
  await lookUp("007");
  await seeFigure(page, "Total", "3 days");
  await dayCell(page, "June 17, 2025, missed");
  await see(page, "Missed, which ended a streak of 2 days");

  await stage.grant("007", 1000, "ticket-88");
  await lookUp("007");
  await see(page, "ticket-88");
});

test("an id with a stray space leads to the user who was meant, and a search finds names", async () => {
  await stage.server.ok("PATCH", "/users/mia", { display_name: "Zoe" });
  const page = await openConsole(stage, "users?user=mia%20");
  await see(page, "It starts or ends with a space");
  await see(page.locator(".ids"), "Zoe");
  assert.equal(await button(page, "Grant").count(), 0);

  await page.goto(`${stage.server.url}/console/#/users`);
  await see(page, "Look up an exact id");
  await field(page, "Id or display name").fill("zo");
  await press(page, "Search");
  await goTo(page, "mia");
  await see(page, "This user has nothing in this program yet.");
  await page.goBack();
  await see(page.locator(".ids"), "Zoe");
});

test("a form that was left open does not bring a deleted user back", async () => {
  await stage.live("stale", "#", NOW);
  const page = await openConsole(stage, "users?user=stale");
  await stage.server.ok("DELETE", "/users/stale");
  await field(page, "Points").fill("5");
  await press(page, "Grant");
  await see(page, "The user has been deleted.");
  assert.equal((await stage.server.ok("GET", "/users/stale")).unknown, true);
});

test("a day can be excused, made up and undone", async () => {
  await stage.live("mended", "##.#", NOW);
  const page = await openConsole(stage, "users?user=mended");
  await changeDay(page, "June 17, 2025, missed", "Excuse");
  await seeFigure(page, "Current streak", "3 days");
  await changeDay(page, "June 17, 2025, excused", "Make up");
  await seeFigure(page, "Current streak", "4 days");
  await changeDay(page, "June 18, 2025, checked in", "Undo the day");
  await see(page.locator(".ledger"), "Undone");
  const { month, points } = await stage.summary("mended");
  assert.deepEqual([month.days.slice(14, 18), points], [["checked_in", "checked_in", "made_up", "none"], 30]);

  await (await dayCell(page, "June 18, 2025, not checked in yet")).click();
  await see(page, "A day can be repaired once it has ended.");
  assert.equal(await button(page, "Make up").count(), 0);
});

test("a grant that is sent again after a lost reply pays once, and the next one pays too", async () => {
  const page = await openConsole(stage, "users?user=paid");
  await press(page, "Create this user");
  await field(page, "Note, which the user can read").fill("<img src=x onerror=alert(1)>");
  await grantWithLostReply(page, "50");
  assert.equal((await stage.summary("paid")).points, 50);
  await press(page, "Grant");
  await see(page, "+50 is in the ledger. The balance is 50 points.");
  await see(page, "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("main img").count(), 0);

  await field(page, "Points").fill("50");
  await press(page, "Grant");
  await see(page, "The balance is 100 points.");
  // As the second click of a double click does.
  await press(page, "Grant");
  assert.equal(await page.locator("#mistake").count(), 0);
});

test("another amount after a lost reply is refused, and the first one shows", async () => {
  const page = await openConsole(stage, "users?user=unsure");
  await press(page, "Create this user");
  await grantWithLostReply(page, "50");
  await field(page, "Points").fill("60");
  await press(page, "Grant");
  await see(page, "Another entry already has this id.");
  await seeFigure(page, "Balance", "50");
});

test("points can be taken, but not more than there are", async () => {
  await stage.live("spender", "#", NOW);
  const page = await openConsole(stage, "users?user=spender");
  for (const [points, message] of [
    ["1.5", "Use a whole number"],
    ["-11", "There are not enough points"],
    ["-4", "The balance is 6 points."],
  ]) {
    await field(page, "Points").fill(points);
    await press(page, "Grant");
    await see(page, message);
  }
});

test("a slow reply about one user does not replace another", async () => {
  await stage.live("first", "###", NOW);
  await stage.live("second", "#", NOW);
  const page = await openConsole(stage, "users");
  const visit = (user: string): Promise<unknown> =>
    page.goto(`${stage.server.url}/console/#/users?user=${user}`);
  const release = await holdNext(page, /first\/history/, () => visit("first"));
  await visit("second");
  await seeFigure(page, "Total", "1 day");
  await release();
  assert.equal(await page.locator("h2.id").innerText(), "second");
});

test("deleting asks first, and then leaves nothing", async () => {
  await stage.live("leaver", "##", NOW);
  const page = await openConsole(stage, "users?user=leaver");
  await confirm(page, "Delete user", "Cancel");
  assert.equal((await stage.summary("leaver")).total_days, 2);

  await confirm(page, "Delete user", "Delete for good");
  await see(page, "The user has been deleted.");
  assert.equal((await stage.summary("leaver")).total_days, 0);
  await press(page, "Refresh");
  await press(page, "Create this user");
  await dayCell(page, "June 17, 2025, no record");
});
