import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { choose, field, group, NOW, openConsole, press, seed, seeFigure, seeRows } from "./console.ts";

const stage = new Stage({ clock: NOW });

const EVERY_FIELD = {
  name: "<img src=x onerror=alert(1)>",
  time_zone: "Asia/Kolkata",
  user_time_zones: false,
  week_starts_on: "saturday",
  starts_on: "2025-06-01",
  ends_on: "2025-06-10",
  rewards: {
    daily: [0, 5, 1000],
    streak: { 2: 7, 9: 0 },
    week_total: { 7: 1 },
    month_total: { 31: 2 },
    total: { 1: 3 },
  },
  make_ups: { within_days: 2, per_month: 9, cost: 0 },
  freezes: { max_held: 4, cost: 0 },
};

function rulesOf(program: string): Promise<any> {
  return stage.server.ok("GET", `/programs/${program}`);
}

async function save(page: Page): Promise<void> {
  await press(page, "Save");
  await see(page, "Saved.");
}

test("editing one field leaves every other as it was", async () => {
  for (const [program, rules] of Object.entries({ full: EVERY_FIELD, bare: {} })) {
    await seed(stage, program, {}, rules);
    const before = await rulesOf(program);
    const page = await openConsole(stage, `programs?program=${program}`);
    assert.equal(await page.locator("main img").count(), 0);
    await field(page, "Name").fill(`Renamed ${program}`);
    await save(page);
    assert.deepEqual(await rulesOf(program), { ...before, name: `Renamed ${program}` });
    assert.equal(await page.locator(".title-bar option:checked").innerText(), `Renamed ${program}`);
  }
});

test("rows can be added and removed, and a part that is off for a while keeps its values", async () => {
  await seed(stage, "edited", {}, EVERY_FIELD);
  const page = await openConsole(stage, "programs?program=edited");
  const streak = group(page, "Streak");
  await streak.getByRole("button", { name: "Remove" }).first().click();
  await settlesAt(() => field(streak, "Days").inputValue(), "9");
  await press(streak, "Add");
  await field(streak, "Days").nth(1).fill("4");
  await field(streak, "Points").nth(1).fill("44");
  await field(page, "Rewards").uncheck();
  await field(page, "Rewards").check();
  await field(page, "Freezes").uncheck();
  await field(page, "Last day, if any").fill("");
  await save(page);
  const { rewards, freezes, ends_on } = await rulesOf("edited");
  assert.deepEqual(
    [rewards, freezes, ends_on],
    [{ ...EVERY_FIELD.rewards, streak: { 4: 44, 9: 0 } }, undefined, undefined],
  );
});

test("a new program pays in 30 days what its preview said", async () => {
  const page = await openConsole(stage, "programs");
  await press(page, "New program");
  await field(page, "Id in the API").fill("ladder");
  await seeFigure(page, "30 perfect days", "670 points");
  for (const day of [1, 2, 3, 4]) {
    if (day > 1) await press(page, "Add a day");
    await field(group(page, `Day ${day}`), "Points").fill(String(day - 1));
  }
  await press(group(page, "Day 1"), "Remove");
  await choose(page, "Weeks start on", "Sunday");
  await press(group(page, "Days in a week"), "Add");
  await field(group(page, "Days in a week"), "Days").fill("5");
  await field(group(page, "Days in a week"), "Points").fill("1000");
  await seeFigure(page, "30 perfect days", "4,430 points");
  await press(page, "Create the program");
  await page.waitForURL(/programs\?program=ladder$/);

  await stage.live("perfect", "#".repeat(30), "2025-07-17T12:00:00Z", "ladder");
  assert.equal((await stage.summary("perfect", "ladder")).points, 4430);
});

test("the preview stops where a campaign does", async () => {
  await seed(
    stage,
    "campaign",
    {},
    { starts_on: "2025-07-01", ends_on: "2025-07-10", rewards: { daily: [3] } },
  );
  const page = await openConsole(stage, "programs?program=campaign");
  await seeFigure(page, "30 perfect days", "30 points");
  await see(page, "for 10 days in a row from July 1");
});

test("a new program cannot replace one that exists", async () => {
  const before = await rulesOf("daily");
  const page = await openConsole(stage, "programs/new");
  for (const [id, message] of [
    ["Not An Id", "Use 1 to 64 of a-z"],
    ["daily", "That id is already in use."],
  ]) {
    await field(page, "Id in the API").fill(id);
    await press(page, "Create the program");
    await see(page, message);
  }
  assert.deepEqual(await rulesOf("daily"), before);
});

test("a mistake is named at its field, which gets the focus, and nothing is saved", async () => {
  await seed(stage, "mistaken", {}, EVERY_FIELD);
  const before = await rulesOf("mistaken");
  const page = await openConsole(stage, "programs?program=mistaken");
  for (const [name, typed, message] of [
    ["Days back", "367", "Use a whole number from 1 to 366."],
    ["Most held", "", "Use a whole number from 1 to 366."],
    ["Last day, if any", "2025-05-31", "Use a date from the first day"],
  ]) {
    const valid = await field(page, name).inputValue();
    await field(page, name).fill(typed);
    await press(page, "Save");
    await see(page, message);
    await field(page, name).and(page.locator("[aria-invalid]:focus")).waitFor();
    await field(page, name).fill(valid);
  }
  await field(group(page, "Day 2"), "Points").fill("1,200");
  await press(page, "Save");
  await see(group(page, "Day 2"), "in digits alone");
  await field(group(page, "Day 2"), "Points").fill("1200");
  await field(group(page, "Streak"), "Days").last().fill("2");
  await press(page, "Save");
  await see(group(page, "Streak"), "Two rows have 2 as their days.");
  assert.deepEqual(await rulesOf("mistaken"), before);
});

test("unsaved changes are dropped only if the operator says so", async () => {
  await seed(stage, "draft", {}, { name: "Draft" });
  const page = await openConsole(stage, "programs?program=draft");
  const answers = [false, false, true];
  page.on("dialog", (dialog) => void (answers.shift() ? dialog.accept() : dialog.dismiss()));
  await field(page, "Name").fill("Half done");

  await goTo(page, "Overview");
  await settlesAt(async () => [answers.length, new URL(page.url()).hash], [2, "#/programs?program=draft"]);
  await choose(page, "Program", "Daily check-in");
  await settlesAt(async () => [answers.length, new URL(page.url()).hash], [1, "#/programs?program=draft"]);
  await settlesAt(() => page.locator(".title-bar option:checked").innerText(), "Draft");
  assert.equal(await field(page, "Name").inputValue(), "Half done");

  await goTo(page, "Overview");
  await see(page, "Check-ins by day");
  assert.equal((await rulesOf("draft")).name, "Draft");
});

test("it shows and edits what users may do and what they call points", async () => {
  await seed(stage, "shop", {}, { rewards: { daily: [2] }, user_access: "read", points_label: "金币" });
  const page = await openConsole(stage, "programs?program=shop");
  const access = page.getByRole("combobox", { name: "Users may" });
  assert.equal(await access.locator("option:checked").innerText(), "Only look");
  await seeFigure(page, "30 perfect days", "60 金币");

  await field(page, "Word for points").fill("x".repeat(21));
  await see(page, "Use at most 20 characters");
  await field(page, "Word for points").fill(" stars ");
  await seeFigure(page, "30 perfect days", "60 stars");
  await choose(page, "Users may", "Not see it");
  await save(page);
  const { user_access, points_label } = await rulesOf("shop");
  assert.deepEqual([user_access, points_label], ["none", "stars"]);

  await field(page, "Word for points").fill("");
  await seeFigure(page, "30 perfect days", "60 points");
  await press(page, "Save");
  await settlesAt(async () => (await rulesOf("shop")).points_label, undefined);
});

test("saving sends only what was edited, and then shows what a colleague changed", async () => {
  await seed(stage, "shared", {}, EVERY_FIELD);
  const page = await openConsole(stage, "programs?program=shared");
  await stage.server.ok("PATCH", "/programs/shared", { name: "Theirs", make_ups: { per_month: 1 } });
  await field(page, "Cost of a make-up").fill("5");
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await save(page);
  assert.deepEqual((await sent).postDataJSON(), { make_ups: { cost: 5 } });
  assert.deepEqual((await rulesOf("shared")).make_ups, { within_days: 2, per_month: 1, cost: 5 });
  await settlesAt(() => field(page, "Name").inputValue(), "Theirs");
  assert.equal(await field(page, "Times a month").inputValue(), "1");
  assert.equal(await page.getByText("Unsaved changes").count(), 0);
});

test("two edits of one field are shown side by side, and either can be kept", async () => {
  await seed(stage, "contested", {}, EVERY_FIELD);
  const page = await openConsole(stage, "programs?program=contested");
  const editBoth = async (theirs: number[], mine: string): Promise<void> => {
    await stage.server.ok("PATCH", "/programs/contested", { rewards: { daily: theirs } });
    await field(group(page, "Day 1"), "Points").fill(mine);
    await press(page, "Save");
  };
  await field(page, "Name").fill("Mine");
  await editBoth([7, 8], "1");
  await seeRows(page, ["rewards.daily | 7, 8 | 1, 5, 1000"]);
  assert.equal((await rulesOf("contested")).name, EVERY_FIELD.name);
  await press(page, "Take theirs");
  await settlesAt(() => field(group(page, "Day 2"), "Points").inputValue(), "8");

  await editBoth([9], "2");
  await press(page, "Save mine");
  await see(page, "Saved.");
  const { name, rewards } = await rulesOf("contested");
  assert.deepEqual([name, rewards.daily], ["Mine", [2, 8]]);
});

test("a colleague's save while this one is on its way is not undone", async () => {
  await seed(stage, "raced", {}, { name: "Old" });
  const page = await openConsole(stage, "programs?program=raced");
  await page.route("**/programs/raced", async (route) => {
    if (route.request().method() === "PATCH")
      await stage.server.ok("PATCH", "/programs/raced", { name: "Theirs" });
    await route.continue();
  });
  await field(page, "Name").fill("Mine");
  await press(page, "Save");
  await seeRows(page, ["name | Theirs | Mine"]);
  assert.equal((await rulesOf("raced")).name, "Theirs");
});

test("a save that one shard missed says so, and can be sent again", async (t) => {
  await seed(stage, "partial", {});
  const page = await openConsole(stage, "programs?program=partial");
  t.after(() => stage.server.setFaults({}));
  await stage.server.setFaults({ shard: { how: "overloaded", only: [5] } });
  await field(page, "Name").fill("Partly live");
  await press(page, "Save");
  await see(page, "Stored, but it may not apply to every user yet.");
  assert.equal(await page.getByText("Unsaved changes").count(), 0);
  await stage.server.setFaults({});
  await save(page);
});
