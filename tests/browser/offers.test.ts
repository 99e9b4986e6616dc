// The page offers what a program allows, in its words, and survives what a later API sends.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { button, dayCell, goTo, see, seeStreak, settlesAt, Stage } from "../support/browser.ts";
import { frame } from "../support/card.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

const views = (page: Page) => () => page.getByRole("navigation").getByRole("link").allInnerTexts();

async function allow(t: TestContext, route: string, user_access: string): Promise<void> {
  await stage.server.ok("PATCH", route, { user_access });
  t.after(() => stage.server.ok("PATCH", route, { user_access: "write" }));
}

test("what can only be read has nothing to press, on the page or in the card", async (t) => {
  await stage.live("watcher", "###..", NOW);
  await allow(t, "/programs/daily", "read");
  await allow(t, "/timelines/activity", "read");
  const page = await stage.visit("watcher");
  const card = await frame(
    t,
    await stage.device(),
    `${stage.server.url}/embed/#token=${await stage.server.tokenFor("watcher")}`,
  );
  for (const view of [page, card]) {
    await view.getByRole("button", { name: "Your app checks you in", disabled: true }).waitFor();
    await (await dayCell(view, "June 17, 2025, missed")).click();
    assert.equal(await view.getByRole("button", { name: /Check in|Make up|Buy/ }).count(), 0);
    assert.equal(await view.locator(".offered, dialog[open]").count(), 0);
  }

  await goTo(page, "Timelines");
  await see(page, "Nothing marked");
  assert.equal(await page.locator("main :is(button, select, .editable)").count(), 0);
  await goTo(page, "Settings");
  await button(page, "Save").waitFor();
  assert.equal(await page.getByText("Streak badge").count(), 0);
});

test("a view with nothing in it is dropped, and a hidden program gives way to another", async (t) => {
  await allow(t, "/programs/daily", "none");
  await allow(t, "/timelines/activity", "none");
  const page = await stage.device();
  await page.goto(`${stage.server.url}/#token=${await stage.server.tokenFor("outsider")}`);
  await settlesAt(views(page), ["Settings"]);
  await button(page, "Export my data").waitFor();

  await stage.server.ok("PUT", "/programs/reading", { name: "Reading" });
  await page.reload();
  await page.getByRole("heading", { name: "Reading" }).waitFor();
  await settlesAt(views(page), ["Today", "History", "Leaderboard", "Settings"]);
});

test("a program's own name for its points stands wherever they do", async (t) => {
  await stage.server.ok("PATCH", "/programs/daily", { points_label: "coins" });
  t.after(() => stage.server.ok("PATCH", "/programs/daily", { points_label: null }));
  await stage.live("miser", "#", NOW);
  await stage.grant("miser", 5);
  await stage.server.ok("PATCH", "/users/miser", { display_name: "Miser" });
  const page = await stage.visit("miser");
  const seeOnly = async (text: string) => {
    await see(page, text);
    assert.doesNotMatch(await page.locator("body").innerText(), /point/i);
  };
  await button(page, "Buy one").click();
  await seeOnly("It costs 100 coins, and you have 15 coins.");
  await page.keyboard.press("Escape");
  await goTo(page, "History");
  await seeOnly("coins");
  await goTo(page, "Leaderboard");
  await button(page, "coins").click();
  await seeOnly("15 coins");
});

test("fields, kinds and codes from a later API break nothing, and are not said in English to others", async () => {
  await stage.live("futurist", "##.", NOW);
  const page = await stage.device({ locale: "zh-CN" });
  await page.route("**/api/v1/**", async (route) => {
    const json = {
      title: "Conflict",
      status: 409,
      code: "resting",
      detail: "Today is a rest day.",
      until: 1,
    };
    if (route.request().url().endsWith("/check-ins")) return route.fulfill({ status: 409, json });
    const response = await route.fetch();
    const body = (await response.text())
      .replace(/"(user|kind|name)":/g, '"novelty":{"a":[1]},"$1":')
      .replace(/"kind":"(daily|streak)"/g, '"kind":"boost"');
    await route.fulfill({ response, body });
  });
  await stage.visit("futurist", page);
  await seeStreak(page, 2);
  await button(page, "签到").click();
  await see(page, "签到未成功。服务器未接受此操作（409）。");
  await goTo(page, "明细");
  await settlesAt(() => page.locator(".ledger .gain").allInnerTexts(), ["+10", "+10"]);
  assert.equal(await page.getByText("每日奖励").count(), 0);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
