import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, Stage } from "../support/browser.ts";
import { loaded, NOW, seed, signIn } from "./console.ts";

const stage = new Stage({ clock: NOW });

const PLACES = [
  "",
  "retention",
  "segments",
  "leaderboard",
  "programs/new",
  "timelines",
  "keys",
  "audit",
  "users",
  "programs",
];
const DEVICES = {
  "a desktop, light, in English": { viewport: { width: 1280, height: 800 } },
  "a narrow phone, dark, in Chinese": {
    viewport: { width: 320, height: 700 },
    colorScheme: "dark",
    locale: "zh-CN",
  },
} as const;

async function check(page: Page): Promise<void> {
  await assertAccessible(page);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth > innerWidth"), false, page.url());
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`every screen passes axe and fits ${name}`, async () => {
    const pictures = { steady: "##########", patchy: "##.#+.#..#", ["long".repeat(32)]: "#....." };
    await stage.server.ok("POST", "/keys", { name: "long".repeat(16), role: "support", programs: ["shown"] });
    await seed(stage, "shown", pictures, { rewards: { daily: [5], streak: { 3: 20 } } });
    const page = await stage.device(device);
    const visit = async (place: string): Promise<void> => {
      // A new document, since an edited form would refuse a change of the fragment.
      await page.goto("about:blank");
      await page.goto(`${stage.server.url}/console/#/${place}`);
      await loaded(page);
    };
    await page.goto(`${stage.server.url}/console/`);
    await signIn(page, "wrong");
    await page.getByRole("alert").waitFor();
    await check(page);
    await signIn(page, stage.server.apiKey);
    await loaded(page);

    for (const place of PLACES) {
      await visit(`${place}?program=shown`);
      for (const fold of await page.locator("summary").all()) await fold.click();
      await check(page);
    }
    await page.getByRole("textbox").last().fill("no number");
    await page.getByRole("alert").waitFor();
    await check(page);

    await visit("users?program=shown&user=patchy");
    await check(page);
    await page.locator("td.missed").first().click();
    await page.getByRole("dialog").waitFor();
    await check(page);
  });
}
