// Whose account a tab shows, and whose taps it sends.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, confirm, dayCell, goTo, see, seeStreak, seeWhose, Stage, wake } from "../support/browser.ts";
import { ROOT } from "../support/worker-options.ts";

const NOW = "2025-06-18T10:00:00Z";
const LATER = "2025-06-18T10:05:00Z";
const stage = new Stage({ clock: NOW });

const open = (page: Page, token: string) => page.goto(`${stage.server.url}/#token=${token}`);
const totalOf = async (user: string) => (await stage.summary(user)).total_days;
const mainButtons = (page: Page) => page.getByRole("main").getByRole("button").allInnerTexts();

async function tapOffline(page: Page): Promise<void> {
  await page.getByRole("grid").waitFor();
  await page.route("**/check-ins", (route) => route.abort());
  await button(page, "Check in").click();
  await see(page, "It is sent when you are back online.");
}

test("a link that expires, or had expired, does not become the account that signed up here", async () => {
  const page = await stage.device();
  const owner = await stage.signUp(page);
  const token = await stage.briefToken("guest");
  await open(page, token);
  await seeWhose(page, "guest");
  await page.getByRole("grid").waitFor();
  await stage.expireTokensAt(LATER);
  await button(page, "Check in").click();
  await see(page, "Your check-in for June 18 is kept");
  await page.reload();

  const late = await page.context().newPage();
  await open(late, token);
  for (const tab of [page, late]) {
    await see(tab, "Open this page again from your app.");
    assert.deepEqual(await mainButtons(tab), ["Back to my account"]);
    assert.equal(await tab.getByRole("link").count(), 0);
  }

  await button(late, "Back to my account").click();
  await dayCell(late, "June 18, 2025, not checked in yet");
  await stage.visit("guest", page);
  await dayCell(page, "June 18, 2025, checked in");
  assert.deepEqual([await totalOf(owner.user), await totalOf("guest")], [0, 1]);
});

test("two users' links keep a tab each, and a link that changes a tab's user says so", async () => {
  await stage.live("ann", "##.", NOW);
  const ann = await stage.visit("ann");
  const bob = await stage.visit("bob", await ann.context().newPage());
  await seeWhose(bob, "bob");
  await ann.reload();
  await seeWhose(ann, "ann");
  await button(ann, "Check in").click();
  await button(ann, "Checked in").waitFor();
  assert.deepEqual([await totalOf("ann"), await totalOf("bob")], [3, 0]);

  await stage.visit("bob", ann);
  await see(ann, "A link switched this tab to another account: bob.");
  await seeStreak(ann, 0);
});

test("an app's user whose token has expired is sent back to the app, and their tap is kept", async () => {
  const page = await stage.device();
  await open(page, await stage.briefToken("expiring"));
  await tapOffline(page);
  await stage.expireTokensAt(LATER);
  await wake(page);
  await see(page, "Open this page again from your app.");
  assert.doesNotMatch(await page.evaluate("JSON.stringify([localStorage, sessionStorage])"), /snapshot/);

  const next = await page.context().newPage();
  await page.close();
  await next.goto(stage.server.url);
  await see(next, "Your check-in for June 18 is kept");
  assert.deepEqual(await mainButtons(next), ["Use another account"]);
  await stage.visit("expiring", next);
  await dayCell(next, "June 18, 2025, checked in");
});

test("the tap of a link's user beside a signed-up one outlasts their tab", async () => {
  const home = await stage.device();
  const owner = await stage.signUp(home);
  const visit = await stage.visit("passer", await home.context().newPage());
  await tapOffline(visit);
  await visit.close();
  await home.reload();
  await dayCell(home, "June 18, 2025, not checked in yet");

  await dayCell(await stage.visit("passer", home), "June 18, 2025, checked in");
  assert.equal(await totalOf(owner.user), 0);
});

test("a link with a broken token in the owner's name does not sign them out", async () => {
  const page = await stage.device();
  const { key } = await stage.signUp(page);
  const { token } = await stage.server.ok("POST", "/tokens", { recovery_key: key });
  const tab = await page.context().newPage();
  await open(tab, token.slice(0, -5));
  await button(tab, "Check in").click();
  await button(page, "Checked in").waitFor();
});

test("a tab that was away when its user signed out comes back signed out", async () => {
  const page = await stage.visit("leaver");
  const away = await page.context().newPage();
  await away.goto(stage.server.url);
  await away.getByRole("grid").waitFor();
  await away.goto("about:blank");
  await goTo(page, "Settings");
  await confirm(page, "Sign out", "Sign out");
  await button(page, "Get started").waitFor();
  await away.goto(stage.server.url);
  await see(away, "You signed out in another tab.");
});

test("a signed-out tab offers no second account once another tab has signed up", async () => {
  const idle = await stage.device();
  await idle.goto(stage.server.url);
  await button(idle, "Get started").waitFor();
  const { user } = await stage.signUp(await idle.context().newPage());
  await see(idle, "This browser is signed in to an account.");
  assert.deepEqual(await mainButtons(idle), ["Back to my account"]);
  await button(idle, "Back to my account").click();
  await seeWhose(idle, user.slice(0, 5));
});

test("a signed-up user whose sign-in was ended is asked for their recovery key", async () => {
  const page = await stage.device();
  const { key, user } = await stage.signUp(page);
  await stage.server.ok("DELETE", `/users/${user}/tokens`);
  await wake(page);
  await see(page, "Sign in again with your recovery key.");
  await page.getByLabel("Recovery key").fill(key);
  await button(page, "Sign in").click();
  await seeWhose(page, user.slice(0, 5));
});

test("what release 0.1 left in a browser opens: the sign-in, the calendar and a pending tap", async () => {
  const { user, token } = await stage.server.ok("POST", "/accounts", { time_zone: "UTC" });
  await stage.live(user, "##.", NOW);
  const left = readFileSync(`${ROOT}/tests/fixtures/browser-1.json`, "utf8")
    .replaceAll("DEPLOYMENT", stage.server.url)
    .replaceAll("USER", user)
    .replaceAll("TOKEN", token);
  const page = await stage.device();
  await page.clock.install({ time: NOW });
  await page.goto(`${stage.server.url}/icon.svg`);
  await page.evaluate(`Object.assign(localStorage, ${left})`);

  await page.route("**/api/v1/**", (route) => route.abort());
  await page.goto(stage.server.url);
  await dayCell(page, "June 17, 2025, checked in");
  await dayCell(page, "June 18, 2025, waiting to be sent");
  await page.unrouteAll();
  await page.reload();
  await dayCell(page, "June 18, 2025, checked in");
  assert.equal(await totalOf(user), 3);
});
