import assert from "node:assert/strict";
import { test } from "node:test";
import { button, goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { choose, field, NOW, openConsole, press, seeRows, TODAY } from "./console.ts";

const stage = new Stage({ clock: NOW });

test("a timeline can be created and changed, with a warning before days are lost", async () => {
  const page = await openConsole(stage, "timelines");
  await press(page, "New timeline");
  await choose(page, "Slot width", "5 min");
  await choose(page, "Time zone", "Europe/Lisbon");
  for (const [id, days, message] of [
    ["door", "0", "from 1 to 400"],
    ["activity", "30", "That id is already in use."],
    ["door", "30", "On now"],
  ]) {
    await field(page, "Id in the API").fill(id);
    await field(page, "Days to keep").fill(days);
    await press(page, "Create the timeline");
    await see(page, message);
  }
  const rules = { slot_minutes: 5, keep_days: 30, time_zone: "Europe/Lisbon", user_access: "read" };
  assert.deepEqual(await stage.server.ok("GET", "/timelines/door"), rules);
  assert.equal((await stage.server.ok("GET", "/timelines/activity")).slot_minutes, 15);
  assert.equal(await button(page, "door").getAttribute("aria-pressed"), "true");

  await field(page, "Days to keep").fill("3");
  await see(page, "Saving deletes all but the last 3 days of every user.");
  await press(page, "Save");
  await see(page, "Saved.");
  assert.deepEqual(await stage.server.ok("GET", "/timelines/door"), { ...rules, keep_days: 3 });
});

test("unsaved changes are dropped only if the operator says so", async () => {
  await stage.server.ok("PUT", "/timelines/garage", {});
  const page = await openConsole(stage, "timelines");
  const asked: string[] = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    void (asked.length < 4 ? dialog.dismiss() : dialog.accept());
  });
  const days = field(page, "Days to keep");
  await days.fill("30");

  await press(page, "garage");
  await goTo(page, "Overview");
  await settlesAt(async () => [asked.length, new URL(page.url()).hash], [2, "#/timelines?program=daily"]);
  await page.close({ runBeforeUnload: true });
  await settlesAt(async () => asked, ["confirm", "confirm", "beforeunload"]);
  assert.equal(await days.inputValue(), "30");

  await press(page, "garage");
  await settlesAt(() => days.inputValue(), "7");
  await days.fill("09");
  await press(page, "Save");
  await see(page, "Saved.");
  await goTo(page, "Overview");
  await see(page, "Check-ins by day");
  assert.equal(asked.length, 4);
  assert.equal((await stage.server.ok("GET", "/timelines/activity")).keep_days, 7);
});

test("it counts and lists those who are on now", async () => {
  await stage.server.ok("PUT", "/timelines/online", {});
  for (const [user, at] of [
    ["a", NOW],
    ["b", NOW],
    ["c", `${TODAY}T09:00:00Z`],
  ]) {
    await stage.server.ok("POST", `/timelines/online/users/${user}/marks`, { at });
  }
  const page = await openConsole(stage, "timelines");
  await press(page, "online");
  await settlesAt(() => page.locator(".value").innerText(), "2");

  await stage.server.ok("POST", "/timelines/online/users/c/marks");
  await press(page, "Count again");
  await settlesAt(() => page.locator(".value").innerText(), "3");
  assert.deepEqual((await page.locator(".ids a").allInnerTexts()).sort(), ["a", "b", "c"]);
});

test("a look-up shows the user's strips on each timeline", async () => {
  await stage.server.ok("PUT", "/timelines/home", { slot_minutes: 30 });
  await stage.server.ok("POST", "/timelines/home/users/resident/marks", {
    from: `${TODAY}T08:00:00Z`,
    to: `${TODAY}T09:30:00Z`,
  });
  const page = await openConsole(stage, "users?user=resident");
  assert.equal(await page.getByText("Nothing marked").count(), 7);
  await press(page, "home");
  await see(page, "1 h 30 min");
  assert.equal(await page.locator(`.strip[data-date="${TODAY}"] .on`).count(), 1);
});

test("it edits what users may do, and keeps and shows what a colleague changed", async () => {
  await stage.server.ok("PUT", "/timelines/shared", {});
  const page = await openConsole(stage, "timelines");
  await press(page, "shared");
  const access = page.getByRole("combobox", { name: "Users may" }).locator("option:checked");
  await settlesAt(() => access.innerText(), "Only look");
  await stage.server.ok("PATCH", "/timelines/shared", { keep_days: 90 });
  await choose(page, "Users may", "Mark it");
  await press(page, "Save");
  await see(page, "Saved.");
  const { keep_days, user_access } = await stage.server.ok("GET", "/timelines/shared");
  assert.deepEqual([keep_days, user_access], [90, "write"]);
  await settlesAt(() => field(page, "Days to keep").inputValue(), "90");

  await stage.server.ok("PATCH", "/timelines/shared", { keep_days: 120 });
  await field(page, "Days to keep").fill("100");
  await press(page, "Save");
  await seeRows(page, ["keep_days | 120 | 100"]);
  await press(page, "Save mine");
  await settlesAt(async () => (await stage.server.ok("GET", "/timelines/shared")).keep_days, 100);
});
