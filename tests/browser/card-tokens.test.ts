// The card, as its host changes, renews or fails to give a token.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import {
  button,
  confirm,
  dayCell,
  loseReplies,
  see,
  seeStreak,
  settlesAt,
  Stage,
} from "../support/browser.ts";
import { frame, giveToken, heard } from "../support/card.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

async function cardOf(t: TestContext, token: string) {
  const page = await stage.device();
  const card = await frame(t, page, `${stage.server.url}/embed/#token=${token}`);
  await card.getByRole("grid").waitFor();
  const asked = (times: number) => settlesAt(async () => (await heard(page, "token-expired")).length, times);
  return { page, card, asked };
}

test("another user's token closes the dialog and takes the calendar away, even if their load fails", async (t) => {
  await stage.live("first", "###..", NOW);
  await stage.live("second", "####..", NOW);
  const { page, card } = await cardOf(t, await stage.server.tokenFor("first"));
  await button(card, "Make up").click();
  await card.getByRole("dialog").waitFor();

  await page.route("**/api/v1/**", (route) => route.abort());
  await giveToken(page, await stage.server.tokenFor("second"));
  await see(card, "The server cannot be reached.");
  await card.getByRole("dialog").waitFor({ state: "hidden" });
  assert.equal(await card.getByRole("grid").count(), 0);

  await page.unrouteAll();
  await button(card, "Try again").click();
  await see(card, "to bring it to 5 days");
});

test("a make-up and a freeze that were refused for an expired token are sent again with the next", async (t) => {
  await stage.live("renewer", "###..", NOW);
  await stage.grant("renewer", 100);
  const { page, card, asked } = await cardOf(t, await stage.briefToken("renewer"));
  await stage.expireTokensAt("2025-06-18T10:01:00Z");
  await confirm(card, "Make up", "Make up");
  await asked(1);
  const reloaded = page.waitForResponse((reply) => reply.url().endsWith("/programs") && reply.ok());
  await giveToken(page, await stage.briefToken("renewer"));
  await dayCell(card, "June 17, 2025, made up");
  await reloaded;

  await button(card, "Buy one").click();
  await stage.expireTokensAt("2025-06-18T10:02:00Z");
  await button(card, "Buy").click();
  await asked(2);
  await giveToken(page, await stage.briefToken("renewer"));
  await see(card, "Freezes: 1 of 2");
});

test("what was refused for one user is not sent for the next, and a tap waits for its own", async (t) => {
  for (const user of ["payer", "bystander"]) await stage.live(user, "###..", NOW);
  const { page, card, asked } = await cardOf(t, await stage.briefToken("payer"));
  await stage.expireTokensAt("2025-06-18T10:01:00Z");
  await button(card, "Check in").click();
  await confirm(card, "Make up", "Make up");
  await asked(1);
  await giveToken(page, await stage.server.tokenFor("bystander"));
  await dayCell(card, "June 18, 2025, not checked in yet");

  await giveToken(page, await stage.server.tokenFor("payer"));
  await dayCell(card, "June 18, 2025, checked in");
  const [payer, bystander] = await Promise.all(["payer", "bystander"].map((user) => stage.summary(user)));
  assert.deepEqual([payer.total_days, bystander.total_days, bystander.points], [4, 3, 50]);
});

test("a host that gives no token leaves a message and a button, and no spinner", async (t) => {
  const page = await stage.device();
  await page.clock.install();
  const card = await frame(t, page, `${stage.server.url}/embed/`);
  await card.locator("main [aria-busy]").waitFor({ state: "attached" });
  await settlesAt(async () => {
    await page.clock.fastForward(10_000);
    return button(card, "Try again").count();
  }, 1);
  await see(card, "This site has not signed you in to the card.");

  await button(card, "Try again").click();
  await settlesAt(async () => (await heard(page, "token-expired")).length, 1);
  await giveToken(page, await stage.server.tokenFor("patient"));
  await seeStreak(card, 0);
});

test("the host hears once of a check-in and of a make-up whose first replies were lost", async (t) => {
  await stage.live("unheard", "###..", NOW);
  const { page, card } = await cardOf(t, await stage.server.tokenFor("unheard"));
  await loseReplies(page, "**/check-ins");
  await button(card, "Check in").click();
  await see(card, "Daily reward +10");
  await loseReplies(page, "**/make-ups");
  await confirm(card, "Make up", "Make up");
  await see(card, "Made up June 17");

  const news = { type: "daybit:check-in", program: "daily", paid: 10 };
  await settlesAt(
    () => heard(page, "check-in"),
    [
      { ...news, date: "2025-06-18", made_up: false, streak: 1, points: 60 },
      { ...news, date: "2025-06-17", made_up: true, streak: 5, points: 50 },
    ],
  );
});
