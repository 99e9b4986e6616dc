// Taps that were not meant.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { button, dayCell, goTo, see, Stage } from "../support/browser.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

const phone = () => stage.device({ viewport: { width: 390, height: 800 }, reducedMotion: "reduce" });

/**
 * Presses `first`, and 150 ms later the same spot, with `second` moved under it.
 * The presses carry their own times, so a slow machine changes nothing.
 */
async function doubleTap(page: Page, first: Locator, second: Locator): Promise<void> {
  // Hovering waits until a button takes the pointer. A trial click would count as a press, if the page saw it first.
  await first.hover();
  const box = (await first.boundingBox())!;
  const [x, y, start] = [box.x + box.width / 2, box.y + box.height / 2, Date.now() / 1000];
  const devtools = await page.context().newCDPSession(page);
  const press = async (timestamp: number) => {
    for (const type of ["mousePressed", "mouseReleased"] as const)
      await devtools.send("Input.dispatchMouseEvent", {
        type,
        x,
        y,
        timestamp,
        button: "left",
        clickCount: 1,
      });
  };
  await press(start);
  await second.hover();
  const other = (await second.boundingBox())!;
  const shift = `${x - other.x - other.width / 2}px ${y - other.y - other.height / 2}px`;
  await second.evaluate((element: any, shift) => {
    Object.assign(element.style, { translate: shift, zIndex: 9 });
    element.closest("dialog")?.style.setProperty("overflow", "visible");
    element.addEventListener("pointerdown", () => (element.dataset.touched = ""));
    element.addEventListener("click", () => ((globalThis as any).pressed = true));
  }, shift);
  await press(start + 0.15);
  assert.equal(await page.evaluate("globalThis.pressed"), undefined);
  assert.equal(await second.getAttribute("data-touched"), "");
}

test("a double tap dismisses no recovery key, which survives a reload until it is saved", async () => {
  const page = await phone();
  await page.goto(stage.server.url);
  await doubleTap(page, button(page, "Get started"), button(page, "I have saved it"));
  const shown = page.getByRole("main").getByRole("group", { name: "Your recovery key" });
  const key = await shown.innerText();
  await page.reload();
  assert.equal(await shown.innerText(), key);

  await goTo(page, "Settings");
  const dialog = page.getByRole("dialog");
  for (const name of ["Sign out", "Sign out everywhere"]) {
    await button(page, name).click();
    await see(dialog, "You have not saved your recovery key.");
    await see(dialog, key);
    await button(dialog, "Cancel").click();
  }
  await button(page, "I have saved it").click();
  await button(page, "Sign out").click();
  await see(dialog, "Only your recovery key can sign you in again.");
  assert.equal(await page.getByText("You have not saved").count(), 0);
});

test("a double tap buys no freeze, makes up no day, and signs nobody out", async () => {
  await stage.live("hasty", "###..", NOW);
  await stage.grant("hasty", 100);
  const page = await stage.visit("hasty", await phone());
  const dialog = page.getByRole("dialog");
  await doubleTap(page, button(page, "Buy one"), button(dialog, "Buy"));
  await page.keyboard.press("Escape");
  await doubleTap(page, await dayCell(page, "June 17"), button(dialog, "Make up"));
  await page.keyboard.press("Escape");
  await goTo(page, "Settings");
  await doubleTap(page, button(page.getByRole("main"), "Sign out"), button(dialog, "Sign out"));
  assert.equal((await stage.summary("hasty")).points, 150);
});

test("a double tap does not undo itself on a button that changes its job, and may turn two months", async () => {
  const page = await stage.visit("flipper", await phone());
  await button(page, "Previous month").dblclick();
  await see(page, "April 2025");
  await goTo(page, "Settings");
  await doubleTap(page, button(page, "Turn the badge on"), button(page, "Turn the badge off"));
});

test("a button takes no pointer in the moment that it appears", async () => {
  await stage.grant("quick", 100);
  const page = await stage.visit("quick", await phone());
  await page.evaluate(`window.atFirst = new Promise((found) =>
    new MutationObserver(() => found(getComputedStyle(document.querySelector("dialog .primary") ?? document.body).pointerEvents))
      .observe(document.querySelector("dialog"), { attributeFilter: ["open"] })), 0`);
  await button(page, "Buy one").click();
  assert.equal(await page.evaluate("atFirst"), "none");
  await button(page, "Buy").click();
  await see(page, "Freezes: 1 of 2");
});
