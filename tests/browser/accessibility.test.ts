import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, Stage } from "../support/browser.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

/** Each view's address, and something that is there once it has loaded. */
const VIEWS = { history: ".ledger li", leaderboard: ".leaders", timelines: ".strip .on", settings: "select" };

async function check(page: Page, loaded: string): Promise<void> {
  await page.locator(loaded).first().waitFor();
  await assertAccessible(page);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize()!.width);
}

for (const [colorScheme, locale, width] of [
  ["light", "en-US", 320],
  ["dark", "zh-CN", 1200],
] as const) {
  test(`no axe violation and no sideways scrolling: ${colorScheme}, ${locale}, ${width} px`, async () => {
    const { server } = stage;
    const user = `user-${width}`;
    await stage.live(user, "#######.##.#..", NOW);
    await server.ok("POST", `/programs/daily/users/${user}/make-ups`, { date: "2025-06-15" });
    await server.ok("PUT", `/programs/daily/users/${user}/badge`);
    await server.ok("PATCH", `/users/${user}`, { display_name: "W".repeat(40) });
    await server.ok("POST", `/timelines/activity/users/${user}/marks`, {});
    await server.ok("PUT", "/programs/reading", { name: "Reading" });

    const viewport = { width, height: 800 };
    const options = { colorScheme, locale, viewport, isMobile: true, reducedMotion: "reduce" } as const;
    const page = await stage.device({ ...options, timezoneId: "Asia/Tokyo" });
    await page.goto(server.url);
    await check(page, ".pitch");

    await stage.visit(user, page);
    await check(page, ".excused[data-date]");
    await page.locator(".missed.offered").click();
    await check(page, "dialog[open]");
    await page.keyboard.press("Escape");
    await page.locator(".tap").click();
    await check(page, ".paid");

    for (const [view, loaded] of Object.entries(VIEWS)) {
      await page.goto(`${server.url}/#/${view}`);
      await check(page, loaded);
    }

    await page.context().setOffline(true);
    await page.goto(`${server.url}/#/history`);
    await check(page, ".empty");
    await page.context().setOffline(false);

    await page.goto(`${server.url}/embed/#token=${await server.tokenFor(user)}`);
    await check(page, "[role=grid]");
  });
}
