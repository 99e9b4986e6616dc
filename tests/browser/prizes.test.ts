// Items, boosts, and cycles that do not follow the streak.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, button, dayCell, goTo, see, Stage } from "../support/browser.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

const items = { coupon: { label: "¥5 coupon" }, card: { label: "Make-up card" } };
const define = (rules: object) =>
  stage.server.ok("PUT", "/programs/daily", { name: "Shop", items, ...rules });
const cycle = (page: Page) =>
  page.getByRole("list", { name: "Daily rewards" }).getByRole("listitem").allTextContents();

test("items and boosts show in the cycle, in what a tap paid, in what is held and in the history", async () => {
  await define({
    rewards: { daily: [5, { points: 5, items: { coupon: 1 } }, { items: { card: 2 } }] },
    boosts: [
      { percent: 200, from: "2025-06-18", to: "2025-06-20" },
      { percent: 150, tag: "vip" },
      { percent: 300, tag: "staff" },
    ],
  });
  await stage.server.ok("PATCH", "/users/member", { tags: ["vip"] });
  await stage.live("member", "#.", NOW);
  const page = await stage.visit("member");
  assert.deepEqual(await cycle(page), ["Day 1+5", "Today+15", "Day 3"]);
  await see(page, "Today: ¥5 coupon ×1");
  await see(page, "Day 3: Make-up card ×2");
  assert.deepEqual(await page.locator(".rewards .chips > *").allInnerTexts(), [
    "Daily reward ×2 through June 20",
    "Daily reward ×1.5",
  ]);

  await button(page, "Check in").click();
  await see(page, "Daily reward +15 · ¥5 coupon +1");
  await see(page.locator(".holding"), "¥5 coupon ×1");
  await assertAccessible(page);
  await goTo(page, "History");
  await see(page, "Boosted: 5 ×2 ×1.5");
  await see(page.locator(".ledger"), "¥5 coupon +1");
});

test("a make-up that costs a card is offered only to someone who holds one", async () => {
  await define({ make_ups: { within_days: 7, per_month: 3, cost: { items: { card: 1 } } } });
  await stage.live("shopper", "#.#", NOW);
  const page = await stage.visit("shopper");
  const dialog = page.getByRole("dialog");
  await (await dayCell(page, "June 17, 2025, missed")).click();
  await see(dialog, "It costs Make-up card ×1, and you have Make-up card ×0.");
  assert.deepEqual(await dialog.getByRole("button").allInnerTexts(), ["Close"]);

  await stage.server.ok("PUT", "/programs/daily/users/shopper/ledger/gift", { items: { card: 2 } });
  await page.reload();
  await (await dayCell(page, "June 17, 2025, missed, can be made up")).click();
  await button(dialog, "Make up").click();
  await dayCell(page, "June 17, 2025, made up");
  await see(page.locator(".holding"), "Make-up card ×1");
  await goTo(page, "History");
  await see(page, "Make-up card −1");
  await see(page, "Granted");
});

test("a cycle that counts all done days goes on after a miss", async () => {
  await define({ rewards: { daily: [1, 2, 3, 4], cycle_by: "total" } });
  await stage.live("irregular", "#.#..", NOW);
  assert.deepEqual(await cycle(await stage.visit("irregular")), ["Day 1+1", "Day 2+2", "Today+3", "Day 4+4"]);
});
