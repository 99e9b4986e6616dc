// The rules that the form shows only for a program that has them.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, button, see, settlesAt, Stage } from "../support/browser.ts";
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
} from "./console.ts";

const stage = new Stage({ clock: NOW });

function rulesOf(program: string): Promise<any> {
  return stage.server.ok("GET", `/programs/${program}`);
}

async function add(page: Page, ...rules: string[]): Promise<void> {
  if ((await page.locator(".adder [open]").count()) === 0) await page.getByText("Add a rule").click();
  for (const rule of rules) {
    await page.locator(".adder").getByText(rule, { exact: true }).click();
    await page.getByRole("heading", { name: rule, exact: true }).and(page.locator(":focus")).waitFor();
  }
}

async function save(page: Page): Promise<void> {
  await press(page, "Save");
  await page.getByText("Saved.").waitFor();
}

test("a program without them has no field for them", async () => {
  const page = await openConsole(stage, "programs");
  const cards = await page.locator(".program .stack h2").allInnerTexts();
  assert.deepEqual(cards, ["Calendar", "For users", "Rewards", "Make-ups", "Freezes"]);
  assert.equal(await button(page, "Add an item").count(), 0);
});

test("saving another field keeps them all, and removing one takes only that", async () => {
  await seed(stage, "rich", {}, EVERY_ADDED_RULE);
  await stage.server.ok("PUT", "/programs/rich/pauses/fair", { from: "2025-08-01", to: "2025-08-03" });
  const { goal, ...before } = await rulesOf("rich");
  const page = await openConsole(stage, "programs?program=rich");
  assert.equal(await page.getByText("Unsaved changes").count(), 0);
  await assertAccessible(page);
  await field(page, "Name").fill("Renamed");
  await save(page);
  assert.deepEqual(await rulesOf("rich"), { ...before, goal, name: "Renamed" });

  await press(page, "Remove the rule: Goal");
  await save(page);
  assert.deepEqual(await rulesOf("rich"), { ...before, name: "Renamed" });
});

test("the rules about days can be added and changed", async () => {
  await seed(stage, "gym", {});
  const before = await rulesOf("gym");
  const page = await openConsole(stage, "programs?program=gym");
  await add(page, "Schedule", "Goal", "Late events", "Reminders", "Users' own pauses", "Undo and notes");
  for (const day of ["Tuesday", "Thursday"]) await field(page, day).uncheck();
  await field(page, "Unit, if any").fill("laps");
  await field(page, "Time, on each user's clock").fill("18:30");
  await field(page, "Hours after the day's end").fill("169");
  await see(group(page, "Late events"), "Use a whole number from 0 to 168.");
  await field(page, "Hours after the day's end").fill("6");
  await save(page);
  assert.deepEqual(await rulesOf("gym"), {
    ...before,
    schedule: { weekdays: ["monday", "wednesday", "friday"] },
    goal: { amount: 3, unit: "laps" },
    late_hours: 6,
    reminders: { at: "18:30" },
    pauses: { days_per_year: 14 },
    user_edits: true,
  });

  await choose(page, "Due", "On any days of the week");
  await field(page, "Days a week").fill("2");
  await save(page);
  assert.deepEqual((await rulesOf("gym")).schedule, { per_week: 2 });
});

test("users only look at a new program with a goal, unless the operator chose otherwise", async () => {
  for (const [id, chosen, access] of [
    ["lessons", "", "read"],
    ["water", "Check in", "write"],
  ]) {
    const page = await openConsole(stage, "programs/new");
    await field(page, "Id in the API").fill(id);
    await add(page, "Goal");
    await see(page, "Users may only look");
    if (chosen) await choose(page, "Users may", chosen);
    await press(page, "Create the program");
    await page.waitForURL(new RegExp(`programs\\?program=${id}$`));
    assert.equal((await rulesOf(id)).user_access, access);
  }
});

test("items go into prizes and costs, follow their ids, and leave them with their row", async () => {
  const rules = { rewards: { daily: [1, 2] }, make_ups: { within_days: 3, per_month: 3, cost: 9 } };
  await seed(stage, "shop", {}, rules);
  const page = await openConsole(stage, "programs?program=shop");
  await add(page, "Items");
  await press(page, "New item");
  for (const [index, id] of ["coupon", "car"].entries()) {
    await field(group(page, `Item ${index + 1}`), "Id in the API").fill(id);
    await field(group(page, `Item ${index + 1}`), "What users see").fill(`A ${id}`);
  }
  const day = group(page, "Day 2");
  await press(day, "Add an item");
  await field(day, "Count").fill("0");
  await see(day, "Use a whole number from 1 to 1,000,000.");
  await field(day, "Count").fill("2");
  const makeUps = page.locator(".card", { has: field(page, "Cost of a make-up") });
  await press(makeUps, "Add an item");
  await choose(makeUps, "Item", "A car");
  await field(page, "Cost of a make-up").fill("");
  await field(group(page, "Item 2"), "Id in the API").fill("coupon");
  await see(group(page, "Item 2"), "That id is already in use.");
  await field(group(page, "Item 2"), "Id in the API").fill("card");
  await save(page);
  const prizes = async (): Promise<unknown[]> => {
    const { items, rewards, make_ups } = await rulesOf("shop");
    return [Object.keys(items), rewards.daily, make_ups.cost];
  };
  const cost = { points: 0, items: { card: 1 } };
  assert.deepEqual(await prizes(), [["card", "coupon"], [1, { points: 2, items: { coupon: 2 } }], cost]);
  assert.equal(await field(group(page, "Item 1"), "Id in the API").count(), 0);

  await press(group(page, "Item 1"), "Remove");
  await save(page);
  assert.deepEqual(await prizes(), [["card"], [1, 2], cost]);
});

test("the preview has the items, boosts and cycle that a tagged user then gets", async () => {
  const rewards = { daily: [5, 7, { points: 9, items: { coupon: 1 } }] };
  await seed(stage, "boosted", {}, { items: { coupon: { label: "Coupon" } }, rewards });
  const page = await openConsole(stage, "programs?program=boosted");
  await add(page, "Cycle and repeats", "Boosts");
  await choose(page, "The cycle counts", "The done days of the week");
  await field(page, "Each new streak wins the streak prizes again").check();
  await press(page, "New boost");
  const [holiday, members] = [group(page, "Boost 1"), group(page, "Boost 2")];
  await field(members, "Only for the tag").fill("vip");
  await see(members, "Use a whole number from 1 to 10,000.");
  await field(members, "Percent").fill("200");
  await field(holiday, "Percent").fill("300");
  await field(holiday, "From").fill("2025-06-18");
  await field(holiday, "To").fill("2025-06-18");
  await seeFigure(page, "30 perfect days", "210 points");
  await field(page, "For a user tagged vip").check();
  await seeFigure(page, "30 perfect days", "420 points");
  await settlesAt(() => page.locator(".preview .chips").innerText(), "Coupon ×8");
  await save(page);
  assert.equal((await rulesOf("boosted")).rewards.streak_repeats, true);

  await stage.server.ok("PATCH", "/users/member", { tags: ["vip"] });
  await stage.live("member", "#".repeat(30), "2025-07-17T12:00:00Z", "boosted");
  const { points, items } = await stage.summary("member", "boosted");
  assert.deepEqual([points, items], [420, { coupon: 8 }]);
});
