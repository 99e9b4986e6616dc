// "Remind me" and the notification. No push service is involved: the browser's subscriptions are stood in for, and a
// push is handed to the service worker through the DevTools protocol.
import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import {
  assertAccessible,
  button,
  chooseLanguage,
  confirm,
  goTo,
  see,
  settlesAt,
  Stage,
} from "../support/browser.ts";
import { hostDist } from "../support/static-host.ts";

const NOW = "2025-06-18T10:00:00Z";
/** The subscriptions name it. Nothing is sent to it, since no user here has a day to be reminded of. */
const service = await hostDist();
after(service.stop);
const stage = new Stage({ wholeBrowser: true, clock: NOW, vars: { PUSH_HOSTS: service.url } });

const keys = {
  p256dh: createECDH("prime256v1").generateKeys("base64url"),
  auth: randomBytes(16).toString("base64url"),
};
const SUBSCRIPTIONS = `{
  const current = () => localStorage.endpoint && {
    toJSON: () => ({ endpoint: localStorage.endpoint, keys: ${JSON.stringify(keys)} }),
    unsubscribe: async () => delete localStorage.endpoint,
  };
  PushManager.prototype.getSubscription = async () => current() ?? null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.serverKey = applicationServerKey;
    localStorage.endpoint = "${service.url}/" + crypto.randomUUID();
    return current();
  };
}`;

/** `calls` has each accepted call about a subscription, as its method and its language. */
async function phone(user: string, options: BrowserContextOptions = { permissions: ["notifications"] }) {
  const page = await stage.device({ serviceWorkers: "allow", ...options });
  await page.addInitScript(SUBSCRIPTIONS);
  const calls: string[] = [];
  page.on("response", (reply) => {
    const request = reply.request();
    if (!reply.url().includes("/push-subscriptions/") || reply.status() !== 204) return;
    calls.push(`${request.method()} ${request.postDataJSON()?.language ?? ""}`.trim());
  });
  await stage.visit(user, page);
  return { page, lastCall: async () => calls.at(-1) };
}

const remindMe = (page: Page, checked: boolean) => page.getByRole("switch", { name: "Remind me", checked });
const remindAt = (user: string) => async () => (await stage.server.ok("GET", `/users/${user}`)).remind_at;
const isSubscribed = (page: Page) => () => page.evaluate("'endpoint' in localStorage");

test("the switch subscribes this browser at the chosen time, follows the language, and unsubscribes", async () => {
  const { page, lastCall } = await phone("forgetful");
  await goTo(page, "Settings");
  const time = page.getByLabel("Time", { exact: true });
  await time.fill("07:30");
  await remindMe(page, false).click();
  await remindMe(page, true).waitFor();
  assert.deepEqual([await remindAt("forgetful")(), await lastCall()], ["07:30", "PUT en"]);
  assert.equal(
    await page.evaluate("localStorage.serverKey"),
    (await stage.server.ok("GET", "/push-key")).key,
  );
  await assertAccessible(page);

  await page.reload();
  await remindMe(page, true).waitFor();
  assert.equal(await time.inputValue(), "07:30");
  await time.fill("21:00");
  await button(page, "Change the time").click();
  await settlesAt(remindAt("forgetful"), "21:00");
  await chooseLanguage(page, "中文");
  await settlesAt(lastCall, "PUT zh-CN");

  await page.getByRole("switch", { name: "提醒我" }).click();
  await settlesAt(lastCall, "DELETE");
  await settlesAt(isSubscribed(page), false);
  assert.equal(await remindAt("forgetful")(), "off");
});

test("a subscription is its user's alone, and ends when they sign out", async () => {
  const { page, lastCall } = await phone("owner");
  await goTo(page, "Settings");
  await remindMe(page, false).click();
  await remindMe(page, true).waitFor();

  await stage.server.ok("PATCH", "/users/guest", { remind_at: "09:00" });
  const other = await stage.visit("guest", await page.context().newPage());
  await goTo(other, "Settings");
  await remindMe(other, false).waitFor();
  await other.close();

  await confirm(page, "Sign out", "Sign out");
  await settlesAt(lastCall, "DELETE");
  await settlesAt(isSubscribed(page), false);
});

test("without the permission, the switch stays off and says why", async () => {
  const { page, lastCall } = await phone("wary", { permissions: [] });
  await goTo(page, "Settings");
  await remindMe(page, false).click();
  await see(page, "Notifications are not allowed for this site.");
  assert.deepEqual([await remindAt("wary")(), await lastCall()], [undefined, undefined]);
});

test("a push shows a notification in the user's language, which opens the page", async () => {
  const { page } = await phone("sleeper");
  await settlesAt(() => page.evaluate("navigator.serviceWorker.controller?.state"), "activated");
  const devtools = await page.context().newCDPSession(page);
  const registrationId = await new Promise<string>((found) => {
    devtools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [one] }) => one && found(one.registrationId),
    );
    void devtools.send("ServiceWorker.enable");
  });
  const shown = () =>
    page.evaluate(`navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
      .then((all) => all.map(({ title, body }) => title + ": " + body))`);

  const reminder = {
    program: "daily",
    name: "Daily check-in",
    date: "2025-06-18",
    streak: 12,
    would_break: true,
  };
  for (const [differences, words] of [
    [{ language: "en" }, "Daily check-in: Check in today to keep your 12-day streak."],
    [{ language: "zh-CN", would_break: false }, "每日签到: 今天签到，延续连续 12 天的记录。"],
    [{ language: "xx", name: "Yoga", streak: 0 }, "Yoga: Today is still open. Check in to start a streak."],
  ] as const) {
    const data = JSON.stringify({ ...reminder, ...differences });
    await devtools.send("ServiceWorker.deliverPushMessage", {
      origin: stage.server.url,
      registrationId,
      data,
    });
    await settlesAt(shown, [words]);
  }

  // Only a real press lets a worker open a window, so this notes where it would.
  await page.goto("about:blank");
  const opened = await page.context().serviceWorkers()[0].evaluate(`new Promise(async (opened) => {
    clients.openWindow = opened;
    const [notification] = await registration.getNotifications();
    dispatchEvent(Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} }));
  })`);
  assert.equal(opened, `${stage.server.url}/`);
});
