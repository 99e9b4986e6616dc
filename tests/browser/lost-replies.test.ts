// After a lost reply the page asks the server, and says nothing that it does not know.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, confirm, goTo, loseReplies, see, Stage } from "../support/browser.ts";

const stage = new Stage({ clock: "2025-06-18T10:00:00Z" });

test("a check-in that counted behind a gateway's error is shown, with what it paid", async () => {
  const page = await stage.visit("counted");
  await page.route(
    "**/check-ins",
    (route) => route.fetch().then(() => route.fulfill({ status: 502, body: "Bad Gateway" })),
    { times: 1 },
  );
  await button(page, "Check in").click();
  await see(page, "Daily reward +10");
  assert.equal((await stage.summary("counted")).points, 10);
});

test("while the server cannot say, a tap is pending and not failed", async (t) => {
  t.after(() => stage.server.setFaults({}));
  await stage.server.ok("PATCH", "/users/waiting", { time_zone: "UTC" });
  const page = await stage.visit("waiting");
  await stage.server.setFaults({ shard: { how: "lose-reply" } });
  await button(page, "Check in").click();
  await see(page, "It is kept, and sent again as soon as possible.");
  assert.equal(await page.getByText("Not checked in").count(), 0);

  await stage.server.setFaults({});
  await button(page, "Reconnect").click();
  await see(page, "Daily reward +10");
});

for (const lost of [1, 2]) {
  test(`a new recovery key is shown after ${lost} lost replies`, async () => {
    const page = await stage.device();
    const { user } = await stage.signUp(page);
    await button(page, "I have saved it").click();
    await goTo(page, "Settings");
    await loseReplies(page, "**/recovery-key", lost);
    await confirm(page, "New recovery key", "Make a new key");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    const recovery_key = await page.getByRole("group", { name: "Your recovery key" }).innerText();
    assert.equal((await stage.server.ok("POST", "/tokens", { recovery_key })).user, user);
  });

  test(`a deletion is reported after ${lost} lost replies`, async () => {
    const page = await stage.device();
    await stage.signUp(page);
    await goTo(page, "Settings");
    await button(page, "Save").waitFor();
    await loseReplies(page, "**/api/v1/users/me", lost);
    await confirm(page, "Delete my account", "Delete for good");
    await see(page, "Your account and its data are deleted.");
  });
}

test("a deletion that never arrived is not reported, then or when the sign-in ends", async () => {
  const page = await stage.device();
  const { user } = await stage.signUp(page);
  await goTo(page, "Settings");
  await page.route("**/api/v1/users/me", (route) =>
    route.request().method() === "DELETE" ? route.abort() : route.continue(),
  );
  await confirm(page, "Delete my account", "Delete for good");
  await see(page, "this may or may not have gone through");
  await stage.grant(user, 7);
  await page.goto("about:blank");
  await page.goto(stage.server.url);
  await see(page, "7 points");

  await stage.server.ok("DELETE", `/users/${user}/tokens`);
  await page.reload();
  await see(page, "That sign-in has expired or was ended");
});
