// What the page opens on when there are several programs.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, button, goTo, see, seeStreak, settlesAt, Stage } from "../support/browser.ts";
import { layoutShift, recordRequests } from "../support/page-load.ts";

/** The last seven days reach into May. */
const NOW = "2025-06-03T10:00:00Z";
const stage = new Stage({ clock: NOW });
const PHONE = { viewport: { width: 320, height: 800 } };

async function define(): Promise<void> {
  await stage.server.ok("PUT", "/programs/reading", { name: "Reading", rewards: { daily: [7] } });
  await stage.server.ok("PUT", "/programs/water", {
    name: "Water",
    goal: { amount: 8, unit: "glasses" },
    user_access: "write",
  });
}

async function open(user: string, page: Page): Promise<Page> {
  await page.goto(`${stage.server.url}/#token=${await stage.server.tokenFor(user)}`);
  return page;
}

const card = (page: Page, name: string) => page.getByRole("region", { name });

test("each program has its streak, its last seven days and its own button", async () => {
  await define();
  await stage.live("busy", "##.###.", NOW, "reading");
  const page = await open("busy", await stage.device(PHONE));
  const [reading, water] = [card(page, "Reading"), card(page, "Water")];
  await seeStreak(reading, 3);
  await see(reading, "Wed, May 28, checked in");
  await see(reading, "Fri, May 30, missed");
  assert.equal(await reading.getByRole("listitem").count(), 7);

  await button(reading, "Check in").click();
  await see(reading, "Daily reward +7");
  await button(water, "Add one").click();
  await see(water, "1 of 8 glasses");
  assert.equal((await stage.summary("busy")).checked_in_today, false);
  await assertAccessible(page);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);

  await button(reading, "Reading").click();
  await page.getByRole("grid").waitFor();
  await seeStreak(page, 4);
  await goTo(page, "Today");
  await seeStreak(card(page, "Daily check-in"), 0);
});

test("offline it shows what it last knew, and a tap waits", async () => {
  await define();
  await stage.live("commuter", "##.", NOW, "reading");
  const page = await open("commuter", await stage.device());
  const reading = card(page, "Reading");
  await see(reading, "Mon, Jun 2, checked in");
  await page.route("**/api/**", (route) => route.abort());
  await page.reload();
  await button(reading, "Check in").click();
  await see(reading, "It is sent when you are back online.");
  await page.unroute("**/api/**");
  await button(page, "Try again").click();
  await button(reading, "Checked in").waitFor();
});

test("before the Wasm, any program takes its tap, and nothing moves or is asked twice after", async () => {
  await define();
  await stage.live("eager", "##.", NOW, "reading");
  const page = await stage.device(PHONE);
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  const requests = recordRequests(page);
  await open("eager", page);
  const reading = page.locator(".program:visible", { hasText: "Reading" });
  await button(reading, "Check in").press("Enter");
  await seeStreak(reading, 3);
  await assertAccessible(page);

  const places = () =>
    page
      .locator(".program")
      .evaluateAll((cards) =>
        cards
          .slice(0, 2)
          .flatMap((one) =>
            [...one.querySelectorAll("h2 .button span, .count, .tap")].map((part) =>
              part.getBoundingClientRect().toJSON(),
            ),
          ),
      );
  const early = await places();
  release();
  await page.locator("#early").waitFor({ state: "detached" });
  assert.deepEqual(await places(), early);
  assert.equal(await layoutShift(page), 0);
  assert.equal(await reading.locator(":focus").innerText(), "Checked in");
  assert.equal(requests.filter((request) => request.url().endsWith("/reading/users/me")).length, 1);
});

test("a new user's programs all follow the device's zone", async () => {
  await define();
  const page = await open("newcomer", await stage.device({ timezoneId: "Pacific/Kiritimati" }));
  await see(card(page, "Reading"), "Wed, Jun 4, not checked in yet");
  await button(card(page, "Reading"), "Check in").click();
  await settlesAt(async () => (await stage.summary("newcomer", "reading")).first_day, "2025-06-04");
});
