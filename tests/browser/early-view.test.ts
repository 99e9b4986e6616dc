// What a user has before the Wasm: the streak and the button.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { assertAccessible, button, dayCell, see, seeStreak, settlesAt, Stage } from "../support/browser.ts";
import { gzippedBytes, ICONS_AND_MANIFEST, layoutShift, recordRequests } from "../support/page-load.ts";
import { hostDist } from "../support/static-host.ts";

const NOW = "2025-06-18T10:00:00Z";
const EARLY_BUDGET_BYTES = 30_000;
const stage = new Stage({ clock: NOW });

/** A tab whose Wasm comes only after `takeOver`. */
async function slowDevice(options?: BrowserContextOptions) {
  const page = await stage.device(options);
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  const takeOver = (scope: Pick<Page, "getByRole"> = page) => (release(), scope.getByRole("grid").waitFor());
  return { page, release, takeOver };
}

async function linkFor(user: string, place = ""): Promise<string> {
  return `${stage.server.url}/${place}#token=${await stage.server.tokenFor(user)}`;
}

/** An element that is replaced never counts as a layout shift, so the places are compared too. */
function places(page: Page) {
  const parts = "h1, language-switch select, .hero h2, .streak > *, .tap";
  return page
    .locator(parts)
    .evaluateAll((all) => all.map((one) => [one.textContent, one.getBoundingClientRect().toJSON()]));
}

for (const [what, place, width, locale] of [
  ["page", "", 390, "en-US"],
  ["page", "", 1200, "zh-CN"],
  ["card", "embed/", 390, "zh-CN"],
  ["card", "embed/", 800, "en-US"],
] as const) {
  test(`the ${what} shows the streak within 30 KB, and nothing moves after: ${width} px`, async (t) => {
    const user = `${what}-${width}`;
    await stage.live(user, "####..###.", NOW);
    // The client has notices for this user, about their zone and about the missed days.
    const { page, takeOver } = await slowDevice({
      viewport: { width, height: 800 },
      locale,
      timezoneId: "Asia/Tokyo",
    });
    const requests = recordRequests(page);
    await page.goto(await linkFor(user, place));
    await seeStreak(page, 3);
    const client = await page
      .locator("#client, #wasm")
      .evaluateAll((all) => all.map((one: any) => one.content));
    const needed = requests.filter(
      (request) => !client.some((file) => request.url().endsWith(file.split("/").at(-1))),
    );
    // The service worker is registered only once the client has started.
    const bytes = await gzippedBytes(needed, ICONS_AND_MANIFEST);
    t.diagnostic(`${bytes} bytes gzipped in ${needed.length} requests`);
    assert.ok(bytes > 10_000 && bytes <= EARLY_BUDGET_BYTES, `${bytes} bytes`);
    await assertAccessible(page);

    const [before, figures] = [await places(page), await page.locator(".figure").allTextContents()];
    await takeOver();
    assert.deepEqual(await places(page), before);
    assert.deepEqual(await page.locator(".hero .figure").allTextContents(), figures);
    assert.equal(await layoutShift(page), 0);
  });
}

test("an early tap is sent with its date, and the client then says what it paid", async () => {
  await stage.live("quick", "##.", NOW);
  const { page, takeOver } = await slowDevice();
  const requests = recordRequests(page);
  await page.goto(await linkFor("quick"));
  await button(page, "Check in").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await button(page, "Checked in").waitFor();
  await seeStreak(page, 3);
  const writes = requests.filter((request) => request.method() !== "GET");
  assert.deepEqual(
    writes.map((request) => request.postDataJSON()),
    [{ date: "2025-06-18" }],
  );

  await takeOver();
  await see(page, "Daily reward +10");
  assert.equal(await page.locator(":focus").innerText(), "Checked in");
  assert.equal((await stage.summary("quick")).total_days, 3);
});

test("an early tap that did not get through is sent by the next load", async () => {
  await stage.live("unlucky", "#.", NOW);
  const { page } = await slowDevice();
  await page.route("**/check-ins", (route) => route.abort());
  await page.goto(await linkFor("unlucky"));
  await button(page, "Check in").click();
  await button(page, "Checking in…").waitFor();

  const next = await page.context().newPage();
  await page.close();
  await dayCell(await stage.visit("unlucky", next), "June 18, 2025, checked in");
});

test("an early tap after the day has ended marks no other day", async () => {
  await stage.live("late", "#.", NOW);
  const { page, takeOver } = await slowDevice();
  await page.goto(await linkFor("late"));
  await button(page, "Check in").waitFor();
  await stage.server.setClock("2025-06-19T00:00:05Z");
  await button(page, "Check in").click();
  await takeOver();
  await see(page, "ended before your check-in could be sent");
  assert.equal((await stage.summary("late")).total_days, 1);
});

test("a new user's early tap is for the date of their own zone", async () => {
  const { page, takeOver } = await slowDevice({ timezoneId: "Pacific/Kiritimati" });
  await page.goto(await linkFor("newcomer"));
  await button(page, "Check in").click();
  await seeStreak(page, 1);
  const { first_day, time_zone } = await stage.summary("newcomer");
  assert.deepEqual([first_day, time_zone], ["2025-06-19", "Pacific/Kiritimati"]);
  await takeOver();
  await dayCell(page, "June 19, 2025, checked in");
});

test("a press that is under way as the client takes over still counts", async () => {
  await stage.live("slow-finger", "#.", NOW);
  const { page, release } = await slowDevice();
  await page.goto(await linkFor("slow-finger"));
  await button(page, "Check in").hover();
  await page.mouse.down();
  release();
  await page.locator("[role=grid]").waitFor({ state: "attached" });
  await page.mouse.up();
  await dayCell(page, "June 18, 2025, checked in");
});

test("the early card follows its host to another user, and the host hears of the tap once", async (t) => {
  await stage.live("one", "#.", NOW);
  await stage.live("other", "####.", NOW);
  const site = await hostDist();
  t.after(site.stop);
  const listener =
    "heard = []; onmessage = ({ data }) => data.type !== 'daybit:resize' && heard.push(data.type)";
  const frame = `<iframe src="${stage.server.url}/embed/" width="400" height="700"></iframe>`;
  site.files.set("host.html", `<script>${listener}</script>${frame}`);
  const { page, takeOver } = await slowDevice();
  await page.goto(`${site.url}/host.html`);
  await settlesAt(() => page.evaluate("heard"), ["daybit:ready"]);

  const card = page.frameLocator("iframe");
  for (const [user, streak] of [
    ["one", 1],
    ["other", 4],
  ] as const) {
    const message = { type: "daybit:token", token: await stage.server.tokenFor(user) };
    await page.evaluate((message) => frames[0].postMessage(message, "*"), message);
    await seeStreak(card, streak);
  }
  await button(card, "Check in").click();
  await seeStreak(card, 5);
  await takeOver(card);
  await settlesAt(() => page.evaluate("heard"), ["daybit:ready", "daybit:check-in"]);
  assert.equal((await stage.summary("one")).checked_in_today, false);
});

test("there is no early button where the user cannot check in", async () => {
  await stage.server.ok("PUT", "/programs/over", { ends_on: "2025-06-01" });
  await stage.server.ok("PUT", "/programs/kept", { user_access: "read" });
  for (const program of ["over", "kept"]) {
    const page = await stage.device();
    await page.addInitScript(`new MutationObserver(() => (window.offered ||= !!document.querySelector(".tap.primary")))
      .observe(document, { childList: true, subtree: true })`);
    await page.goto(await linkFor("barred", `embed/?program=${program}`));
    await page.getByRole("grid").waitFor();
    assert.equal(await page.evaluate("offered"), false, program);
  }
});

test("with several programs, their tabs already have their place", async () => {
  await stage.server.ok("PUT", "/programs/reading", { name: "Reading every evening before sleep" });
  const { page, takeOver } = await slowDevice({ viewport: { width: 320, height: 800 } });
  const owner = await stage.visit("reader", await page.context().newPage());
  await owner.close();
  await page.goto(`${stage.server.url}/#/program`);
  await seeStreak(page, 0);
  const before = await places(page);
  await takeOver();
  assert.deepEqual(await places(page), before);
});

test("a client that cannot be downloaded is reported", async () => {
  const page = await stage.device();
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(await linkFor("cut-off"));
  await see(page, "Daybit could not start");
});
