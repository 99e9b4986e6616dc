import assert from "node:assert/strict";
import { test } from "node:test";
import { button, dayCell, see, settlesAt, Stage, wake } from "../support/browser.ts";
import { recordRequests } from "../support/page-load.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

test("the calendar works by keyboard alone, with one tab stop", async () => {
  await stage.live("typist", `${"#".repeat(3)}${".".repeat(20)}##.#.`, NOW);
  const page = await stage.visit("typist");
  const focusIs = (name: string) => settlesAt(() => page.locator(":focus").getAttribute("aria-label"), name);

  await button(page, "Check in").press("Enter");
  await button(page, "Checked in").waitFor();
  for (const [key, name] of [
    ["Tab", null],
    ["Tab", null],
    ["Tab", null],
    ["Tab", "Wednesday, June 18, 2025, checked in"],
    ["ArrowRight", "Thursday, June 19, 2025, still to come"],
    ["ArrowUp", "Thursday, June 12, 2025, missed, can be made up"],
    ["Home", "Monday, June 9, 2025, missed"],
    ["End", "Sunday, June 15, 2025, checked in"],
    ["PageUp", "Thursday, May 15, 2025, no record"],
    ["ArrowDown", "Thursday, May 22, 2025, checked in"],
    ["ArrowDown", "Thursday, May 29, 2025, missed"],
    ["ArrowDown", "Thursday, June 5, 2025, missed"],
    ["PageDown", "Monday, June 30, 2025, still to come"],
    ["ArrowUp", "Monday, June 23, 2025, still to come"],
    ["ArrowUp", "Monday, June 16, 2025, missed, can be made up"],
  ] as const) {
    await page.keyboard.press(key);
    if (name) await focusIs(name);
  }
  assert.equal(await page.locator("[role=grid] [tabindex='0']").count(), 1);

  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Make up June 16" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await focusIs("Monday, June 16, 2025, made up");

  await page.keyboard.press("Tab");
  assert.equal(await page.locator("[role=grid] :focus").count(), 0);
});

test("the grid keeps its height, and its days are 44 px targets on the narrowest phone", async () => {
  const page = await stage.visit("small", await stage.device({ viewport: { width: 320, height: 640 } }));
  const june = await page.getByRole("grid").boundingBox();
  const day = await (await dayCell(page, "June 18")).boundingBox();
  assert.ok(day!.width >= 44 && day!.height >= 44, JSON.stringify(day));

  await button(page, "Previous month").click();
  const may = await page.getByRole("grid", { name: "May 2025" }).boundingBox();
  assert.equal(may!.height, june!.height);
});

test("history is read by revision, and a day that is not loaded yet does not look missed", async () => {
  await stage.live("patient", `#.#${".".repeat(20)}`, NOW);
  // The first read stores the days that time has decided, which KV then has to catch up with.
  await stage.summary("patient");
  await stage.server.published();
  const page = await stage.device();
  const held = Promise.withResolvers<void>();
  await page.route("**/history?*", (route) => held.promise.then(() => route.continue()));
  await stage.visit("patient", page);

  await button(page, "Previous month").click();
  await dayCell(page, "May 28, 2025, not loaded");
  const answered = page.waitForResponse("**/history?*");
  held.resolve();
  await dayCell(page, "May 28, 2025, missed");
  await dayCell(page, "May 29, 2025, checked in");
  assert.equal((await answered).headers()["daybit-source"], "kv");
  const { history_revision } = await stage.summary("patient");
  assert.ok((await answered).url().endsWith(`?before=2025-06&revision=${history_revision}`));

  const reads = recordRequests(page);
  await button(page, "Check in").click();
  await button(page, "Checked in").waitFor();
  await stage.grant("patient", 1000);
  await page.reload();
  await see(page, "1,030 points");
  assert.deepEqual(
    reads.filter((read) => read.url().includes("/history")),
    [],
  );

  await stage.server.ok("DELETE", "/programs/daily/users/patient/days/2025-05-29");
  await wake(page);
  await button(page, "Previous month").click();
  await dayCell(page, "May 29, 2025, missed");
});

test("the week starts on the program's day", async () => {
  await stage.server.ok("PUT", "/programs/sundays", { name: "Sundays", week_starts_on: "sunday" });
  const page = await stage.visit("weekly");
  const firstColumn = () => page.getByRole("columnheader").first().innerText();
  assert.equal(await firstColumn(), "Mon");
  await button(page, "Sundays").click();
  await settlesAt(firstColumn, "Sun");
});

test("the year view draws on a leap day", async () => {
  await stage.live("leaper", `#${".".repeat(59)}##`, "2028-02-29T12:00:00Z");
  const page = await stage.visit("leaper");
  const year = page.getByRole("img", { name: "Done in 2028: 2 days" });
  await year.waitFor();
  assert.equal(await year.locator("i:not(.padding)").count(), 366);
  assert.equal(await year.getByTitle("2028-02-29").getAttribute("class"), "checked-in");

  await button(page, "Previous year").click();
  await page.getByRole("img", { name: "Done in 2027: 1 day" }).waitFor();
  await see(page, "February 2028");
});
