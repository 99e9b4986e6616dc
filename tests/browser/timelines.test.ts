import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, goTo, loseReplies, see, settlesAt, Stage } from "../support/browser.ts";

const stage = new Stage({ clock: "2025-10-27T10:20:00Z" });

async function openTimelines(user: string, timezoneId = "UTC"): Promise<Page> {
  await stage.server.ok("PATCH", `/users/${user}`, { time_zone: timezoneId });
  const page = await stage.visit(
    user,
    await stage.device({ timezoneId, viewport: { width: 900, height: 1200 } }),
  );
  await goTo(page, "Timelines");
  await button(page, "Mark now").waitFor();
  return page;
}

/** Between two fractions of a day's strip. */
async function drag(page: Page, date: string, from: number, to: number): Promise<void> {
  const { x, y, width, height } = (await page.locator(`.strip[data-date="${date}"]`).boundingBox())!;
  await page.mouse.move(x + width * from, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * to, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

const rangesOn = (user: string, date: string) => async () =>
  (await stage.server.ok("GET", `/timelines/activity/users/${user}/days/${date}`)).ranges;

test("the last 7 days show, and one button marks the present slot", async () => {
  const page = await openTimelines("present");
  assert.equal(await page.getByText("Nothing marked").count(), 7);
  await button(page, "Mark now").click();
  await see(page, "10:15–10:30");
  await see(page, "15 min");
});

test("dragging marks and clears a range, in either direction, and stops at the present", async () => {
  const page = await openTimelines("pointer");
  await drag(page, "2025-10-25", 0.255, 0.495);
  await button(page, "Mark range").click();
  await see(page, "06:00–12:00");

  await drag(page, "2025-10-25", 0.37, 0.338);
  await button(page, "Clear range").click();
  await see(page, "06:00–08:00, 09:00–12:00");
  await see(page, /^5 h$/);

  await drag(page, "2025-10-27", 0.38, 0.9);
  await button(page, "Mark range").click();
  await see(page, "09:00–10:30");
});

test("the keyboard marks the repeated hour of a 25-hour day", async () => {
  const page = await openTimelines("keys", "Europe/Berlin");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await button(page, "Mark now").focus();
  await press("Tab", "ArrowDown", "Tab", "Tab");
  await press("Home", ...Array(15).fill("ArrowDown"));
  await press("Shift+Tab", ...Array(12).fill("ArrowDown"), "Tab", "Tab", "Enter");
  await settlesAt(rangesOn("keys", "2025-10-26"), [
    { start: "2025-10-26T01:00:00Z", end: "2025-10-26T02:00:00Z" },
  ]);
  await see(page, "02:00 GMT+1–03:00");
});

test("a 25-hour day has its own hours, and each of its ranges reads one way only", async () => {
  await stage.server.ok("PATCH", "/users/autumn", { time_zone: "Europe/Berlin" });
  const mark = (from: string, to: string) =>
    stage.server.ok("POST", "/timelines/activity/users/autumn/marks", { from, to });
  await mark("2025-10-26T00:30:00Z", "2025-10-26T01:15:00Z");
  await mark("2025-10-26T11:00:00Z", "2025-10-26T12:00:00Z");
  await mark("2025-10-23T22:00:00Z", "2025-10-24T22:00:00Z");
  const page = await openTimelines("autumn", "Europe/Berlin");
  await see(page, "02:30 GMT+2–02:15 GMT+1, 12:00–13:00");
  await see(page, "00:00–24:00");

  const row = page.locator(".strip-row", { hasText: "Oct 26" });
  const [noon, label] = await Promise.all([
    row.locator(".on").last().boundingBox(),
    row.locator(".hours").getByText("12").boundingBox(),
  ]);
  assert.ok(Math.abs(label!.x + label!.width / 2 - noon!.x) < 1);
});

test("a finger that scrolls over a strip leaves the selection alone, and a tap moves it", async () => {
  const page = await stage.visit(
    "scroller",
    await stage.device({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } }),
  );
  await goTo(page, "Timelines");
  const strip = (date: string) => page.locator(`.strip[data-date="${date}"]`);
  await strip("2025-10-27").tap({ position: { x: 20, y: 20 } });
  await strip("2025-10-27").locator(".selected").waitFor();

  const { x, y } = (await strip("2025-10-26").boundingBox())!;
  const devtools = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove", up: number) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + 100 + up / 20, y: y + 20 - up }],
    });
  await touch("touchStart", 0);
  for (const up of [10, 30, 60, 100]) await touch("touchMove", up);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settlesAt(() => page.evaluate("scrollY > 0"), true);
  assert.equal(await strip("2025-10-27").locator(".selected").count(), 1);
});

test("a mark whose reply is lost is shown as made", async () => {
  const page = await openTimelines("unheard");
  await loseReplies(page, "**/marks");
  await button(page, "Mark now").click();
  await see(page, "Marked.");
  await see(page, "10:15–10:30");
});

test("each timeline has a tab, and shows only the days that it keeps", async () => {
  await stage.server.ok("PUT", "/timelines/door", { slot_minutes: 1, keep_days: 2, user_access: "write" });
  const page = await openTimelines("porter");
  await button(page, "door").click();
  await settlesAt(() => page.locator(".strip").count(), 2);
  await button(page, "Mark now").click();
  await see(page, "10:20–10:21");
});
