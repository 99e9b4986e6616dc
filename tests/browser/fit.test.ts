// Small screens, tall frames, the Back button and the focus.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { button, confirm, goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { frame } from "../support/card.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

const narrow = () => stage.device({ viewport: { width: 320, height: 640 } });

/** How many lines each element's text takes. */
const lines = (texts: Locator) =>
  texts.evaluateAll((elements: any[]) =>
    elements.map((element) => {
      const range = element.ownerDocument.createRange();
      range.selectNodeContents(element);
      return range.getClientRects().length;
    }),
  );

test("in a tall frame the card's dialog opens on screen", async (t) => {
  await stage.grant("framed", 100);
  const page = await stage.device({ viewport: { width: 430, height: 600 } });
  const url = `${stage.server.url}/embed/#token=${await stage.server.tokenFor("framed")}`;
  const card = await frame(t, page, url, 4000);
  const inView = async (part: Locator) => {
    const { y, height } = (await part.boundingBox())!;
    return y > -1 && y + height < 601;
  };
  const [opener, dialog] = [button(card, "Buy one"), card.getByRole("dialog")];
  for (const block of ["start", "center", "end"]) {
    await opener.click({ trial: true });
    await opener.evaluate((element: any, block) => element.scrollIntoView({ block }), block);
    await opener.click();
    await dialog.waitFor();
    await settlesAt(() => inView(dialog), true);
    assert.ok(await inView(card.locator(".holding").last()), "the host was scrolled away from the card");
    await button(dialog, "Cancel").click();
    await dialog.waitFor({ state: "hidden" });
  }
});

test("Back closes a dialog", async () => {
  const page = await stage.visit("returner");
  await goTo(page, "Settings");
  await button(page, "Sign out").click();
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

test("the focus goes to a heading when the button that had it is gone", async () => {
  const page = await stage.device();
  const focusIs = (text: string) => settlesAt(() => page.locator(":focus").allInnerTexts(), [text]);
  await page.goto(stage.server.url);
  await button(page, "Get started").press("Enter");
  await focusIs("Save your recovery key");
  await button(page, "I have saved it").press("Enter");
  await focusIs("Daily check-in");

  await stage.live("mender", "###..", NOW);
  await stage.visit("mender", page);
  await confirm(page, "Make up", "Make up");
  await see(page, "Made up June 17");
  await focusIs("Daily check-in");
});

test("on a phone the year's days are large enough to read, and each month has its name", async () => {
  const page = await stage.visit("reader", await stage.device({ viewport: { width: 390, height: 800 } }));
  const { width } = (await page.getByTitle("2025-06-18").boundingBox())!;
  assert.ok(width >= 10, `${width} px`);
  assert.equal(await page.locator(".year .months span:visible").count(), 12);
});

test("at 320 px no number is broken, and a long name hides no other program", async () => {
  const rules = {
    name: "A name that goes on and on, far longer than any phone is wide",
    rewards: { daily: [1000, 1000, 2500, 5000, 10_000, 88_888, 1_000_000_000] },
    freezes: { max_held: 2, cost: 100 },
  };
  await stage.server.ok("PUT", "/programs/a-long-one", rules);
  await stage.server.ok("PUT", "/programs/reading", { name: "Reading" });
  const page = await stage.visit("narrow", await narrow());
  const tabs = page.getByRole("group", { name: "Program" }).getByRole("button");
  assert.equal(await tabs.count(), 3);
  for (const tab of await tabs.all()) {
    const { x, width } = (await tab.boundingBox())!;
    assert.ok(x >= 0 && x + width <= 320 && width >= 70, `${x} ${width}`);
  }

  await tabs.first().click();
  await see(page, "+1,000,000,000");
  assert.deepEqual(await lines(page.locator(".cycle .amount")), Array(7).fill(1));
  assert.deepEqual(await lines(page.getByText("Freezes: 0 of 2")), [1]);
  const spills = await page
    .locator(".cycle li")
    .evaluateAll((days: any[]) => days.filter((day) => day.scrollWidth > day.clientWidth).length);
  assert.equal(spills, 0);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
});
