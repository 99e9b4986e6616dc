import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseLanguage,
  dayCell,
  see,
  seeStreak,
  settlesAt,
  Stage,
  wake,
} from "../support/browser.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

test("a person signs up, checks in, reloads, and signs in on a second browser", async () => {
  const page = await stage.device({
    timezoneId: "Asia/Tokyo",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const { key, user } = await stage.signUp(page);
  assert.equal((await stage.summary(user)).time_zone, "Asia/Tokyo");

  await button(page, "Copy: Your recovery key").click();
  await see(page, "Copied");
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), key);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.equal((await (await download.createReadStream()).toArray()).join(""), `${key}\n`);

  await see(page, "Today ends at midnight, in 5 h.");
  await button(page, "Check in").click();
  await page.getByRole("status").getByText("Daily reward +10").waitFor();
  await seeStreak(page, 1);

  await button(page, "I have saved it").click();
  await page.reload();
  await button(page, "Checked in").waitFor();
  assert.ok(!(await page.evaluate<string>("JSON.stringify(localStorage)")).includes(key));

  const second = await stage.device();
  await second.goto(stage.server.url);
  await second.getByLabel("Recovery key").fill("not a key");
  await button(second, "Sign in").click();
  await see(second, "That recovery key does not work.");
  await second.getByLabel("Recovery key").fill(` ${key} `);
  await second.keyboard.press("Enter");
  await dayCell(second, "June 18, 2025, checked in");
  await see(second, "10 points");
});

test("a tap shows at once, and rolls back with a retry when the server refuses it", async () => {
  await stage.live("optimist", "##.", NOW);
  const page = await stage.visit("optimist");
  const held = Promise.withResolvers<void>();
  const json = { title: "Too Many Requests", status: 429, code: "daily_limit_reached", detail: "" };
  await page.route("**/check-ins", (route) => held.promise.then(() => route.fulfill({ status: 429, json })), {
    times: 1,
  });

  await button(page, "Check in").click();
  await seeStreak(page, 3);
  held.resolve();
  await see(page, "Not checked in. You have reached the limit of changes for one day. Try again tomorrow.");
  await seeStreak(page, 2);

  await button(page, "Try again").click();
  await see(page, "Daily reward +10 · 3-day streak +20");
  await page.locator(".milestone").waitFor();
});

test("the page rolls over at midnight without a reload", async () => {
  await stage.live("night-owl", "##", "2025-06-30T23:50:00Z");
  const page = await stage.device();
  await page.clock.install();
  await stage.visit("night-owl", page);
  await button(page, "Checked in").waitFor();

  await stage.server.setClock("2025-07-01T00:01:00Z");
  await page.clock.fastForward("11:00");
  const today = await dayCell(page, "July 1, 2025, not checked in yet");
  assert.equal(await today.getAttribute("aria-current"), "date");
  await seeStreak(page, 2);
  await button(page, "Check in").click();
  await dayCell(page, "July 1, 2025, checked in");
});

test("a tab that wakes shows what happened meanwhile", async () => {
  const page = await stage.visit("sleeper");
  await stage.live("sleeper", "##", "2025-06-19T10:00:00Z");
  await wake(page);
  await dayCell(page, "June 19, 2025, checked in");
  await seeStreak(page, 2);
});

test("a device with a wrong clock is shown the server's day", async () => {
  const page = await stage.device();
  await page.clock.install({ time: "2031-01-01T00:00:00Z" });
  await stage.visit("wrong-clock", page);
  await see(page, "in 14 h.");
  await button(page, "Check in").click();
  await dayCell(page, "June 18, 2025, checked in");
});

test("after a break, the best streak and the total stay in view", async () => {
  await stage.live("lapsed", "####.#.........", NOW);
  const page = await stage.visit("lapsed");
  await seeStreak(page, 0);
  const figures = await page.locator(".figure").allTextContents();
  assert.deepEqual(figures, ["Best streak4", "This month5", "Total days5"]);
});

test("the language follows the browser, and a choice outlasts a reload", async () => {
  const page = await stage.visit("bilingual", await stage.device({ locale: "zh-CN" }));
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-CN");
  await button(page, "签到").click();
  await dayCell(page, "2025年6月18日星期三，已签到");

  await chooseLanguage(page, "English");
  await dayCell(page, "Wednesday, June 18, 2025, checked in");
  await page.reload();
  await button(page, "Checked in").waitFor();
  await settlesAt(() => page.locator("html").getAttribute("lang"), "en");
});
