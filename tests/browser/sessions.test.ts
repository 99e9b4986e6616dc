import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, confirm, dayCell, goTo, see, seeStreak, settlesAt, Stage } from "../support/browser.ts";
import { startServer } from "../support/server.ts";

const NOW = "2025-06-18T20:00:00Z";
const stage = new Stage({ clock: NOW });

const stored = (page: Page) => page.evaluate<string>("JSON.stringify([localStorage, sessionStorage])");

test("a link signs in an app's user, who gets the device's zone, and its token leaves the address", async () => {
  const page = await stage.visit("linked", await stage.device({ timezoneId: "Asia/Tokyo" }));
  assert.equal(page.url(), `${stage.server.url}/`);
  await dayCell(page, "June 19, 2025, not checked in yet");
  await settlesAt(async () => (await stage.summary("linked")).time_zone, "Asia/Tokyo");

  await page.reload();
  await goTo(page, "Settings");
  await button(page, "Export my data").waitFor();
  assert.equal(await page.getByRole("button", { name: /recovery key|Delete/ }).count(), 0);
});

test("a new user's tap counts in the device's zone, also before the server has heard of it", async () => {
  const page = await stage.device({ timezoneId: "Asia/Tokyo" });
  await page.route("**/api/v1/users/me", (route) =>
    route.request().method() === "PATCH" ? undefined : route.continue(),
  );
  await stage.visit("hasty", page);
  await button(page, "Check in").click();
  await dayCell(page, "June 19, 2025, checked in");
  assert.equal((await stage.summary("hasty")).time_zone, "Asia/Tokyo");
});

test("a link, good or bad, leaves a signed-up user's own session alone", async () => {
  await stage.live("guest", "###", NOW);
  const page = await stage.device();
  await stage.signUp(page);
  await button(page, "Check in").click();
  await button(page, "Checked in").waitFor();

  await stage.visit("guest", page);
  await seeStreak(page, 3);
  await button(page, "Back to my account").click();
  await seeStreak(page, 1);

  await page.goto(`${stage.server.url}/#token=不是`);
  await see(page, "That sign-in has expired or was ended");
  await button(page, "Back to my account").click();
  await seeStreak(page, 1);
});

test("other tabs follow a check-in and a sign-out, which clears what was kept", async () => {
  const page = await stage.device();
  await stage.signUp(page);
  const otherTab = await page.context().newPage();
  await otherTab.goto(stage.server.url);
  await otherTab.getByRole("grid").waitFor();
  await button(page, "Check in").click();
  await button(otherTab, "Checked in").waitFor();
  assert.match(await stored(page), /snapshot/);

  await goTo(page, "Settings");
  await confirm(page, "Sign out", "Sign out");
  await button(page, "Get started").waitFor();
  await see(otherTab, "You signed out in another tab.");
  await button(otherTab, "Get started").waitFor();
  for (const tab of [page, otherTab]) assert.doesNotMatch(await stored(tab), /session|~/);
});

test("a new recovery key ends the old one, and signing out everywhere ends each token", async () => {
  const page = await stage.device();
  const { key, user } = await stage.signUp(page);
  await button(page, "I have saved it").click();
  await goTo(page, "Settings");
  await confirm(page, "New recovery key", "Make a new key");
  const newKey = await page.getByRole("group", { name: "Your recovery key" }).innerText();
  const signIn = (recovery_key: string) => stage.server.api("POST", "/tokens", { body: { recovery_key } });
  assert.equal((await signIn(key)).status, 401);
  const { token } = (await signIn(newKey)).body;
  assert.equal((await stage.server.ok("GET", "/users/me", undefined, token)).user, user);

  await page.reload();
  await confirm(page, "Sign out everywhere", "Sign out everywhere");
  await button(page, "Get started").waitFor();
  assert.equal((await stage.server.api("GET", "/users/me", { token })).status, 401);
});

test("when the reply with a new recovery key is lost, the page asks for it again", async () => {
  const page = await stage.device();
  const { key, user } = await stage.signUp(page);
  await button(page, "I have saved it").click();
  await goTo(page, "Settings");
  await stage.server.setFaults({ shard: { how: "lose-reply", operation: "ReplaceRecoveryKey" } });
  await Promise.all([
    page.waitForResponse("**/recovery-key"),
    confirm(page, "New recovery key", "Make a new key"),
  ]);
  await page.goto("about:blank");
  await stage.server.setFaults({});
  await page.goBack();
  const newKey = await page.getByRole("group", { name: "Your recovery key" }).innerText();
  assert.notEqual(newKey, key);
  assert.equal((await stage.server.ok("POST", "/tokens", { recovery_key: newKey })).user, user);
});

test("deleting the account removes its days", async () => {
  const page = await stage.device();
  const { user } = await stage.signUp(page);
  await button(page, "Check in").click();
  await button(page, "Checked in").waitFor();
  await goTo(page, "Settings");
  await confirm(page, "Delete my account", "Delete for good");
  await see(page, "Your account and its data are deleted.");
  assert.equal((await stage.summary(user)).total_days, 0);
});

test("where sign-up is closed, the page says so and offers only the recovery key", async (t) => {
  const closed = await startServer({ assets: true, vars: { OPEN_SIGNUP: "false" } });
  t.after(() => closed.stop());
  const page = await stage.device();
  await page.goto(closed.url);
  await see(page, "Sign-up is closed here.");
  assert.deepEqual(await page.getByRole("main").getByRole("button").allInnerTexts(), ["Sign in"]);
});
