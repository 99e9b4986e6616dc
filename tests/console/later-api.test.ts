// A console or page of this release, in front of a later API.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, dayCell, goTo, see, seeStreak, Stage } from "../support/browser.ts";
import { asLaterApi } from "../support/later-api.ts";
import { field, loaded, NOW, openConsole, press, seeFigure } from "./console.ts";

const stage = new Stage({ clock: NOW });

async function laterDevice(): Promise<Page> {
  const page = await stage.device();
  await page.route("**/api/v1/**", async (route) => {
    // The test may have ended meanwhile.
    const response = await route.fetch().catch(() => null);
    const json = await response?.text().catch(() => null);
    if (json) await route.fulfill({ response, body: asLaterApi(json) }).catch(() => null);
  });
  return page;
}

test("every screen of the console shows its figures", async () => {
  await stage.live("ann", "#######.#", NOW);
  await stage.grant("ann", 5);
  await stage.server.ok("PUT", "/timelines/door", {});
  await stage.server.ok("POST", "/timelines/door/users/ann/marks");
  const page = await openConsole(stage, "", await laterDevice());
  for (const place of [
    "",
    "retention",
    "segments",
    "leaderboard",
    "programs",
    "timelines",
    "users?user=ann",
  ]) {
    await page.goto("about:blank");
    await page.goto(`${stage.server.url}/console/#/${place}`);
    await loaded(page);
    assert.doesNotMatch(await page.locator("main").innerText(), /unexpected reply/, place);
  }
  await seeFigure(page, "Current streak", "8 days");
  await dayCell(page, "June 17, 2025, excused");
  await see(page, "+5");
});

test("saving a rule sends nothing about those that the console does not know", async () => {
  const page = await openConsole(stage, "programs", await laterDevice());
  await field(page, "Name").fill("Renamed");
  const sent = page.waitForRequest((request) => request.method() !== "GET");
  await press(page, "Save");
  assert.deepEqual([(await sent).method(), (await sent).postDataJSON()], ["PATCH", { name: "Renamed" }]);
  await see(page, "Saved.");
});

test("the page checks in, and shows the calendar and the ledger", async () => {
  await stage.live("bob", "#######..", NOW);
  const page = await stage.visit("bob", await laterDevice());
  await dayCell(page, "June 17, 2025, excused");
  await button(page, "Check in").click();
  await seeStreak(page, 8);
  await goTo(page, "History");
  await see(page, "+50");
});
