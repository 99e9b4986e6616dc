import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { Webhook } from "standardwebhooks";
import { assertAccessible, confirm, see, settlesAt, Stage } from "../support/browser.ts";
import { choose, field, group, NOW, openConsole, press, seeFigure } from "./console.ts";

const stage = new Stage({ clock: NOW, vars: { ALLOW_PRIVATE_WEBHOOKS: "true" } });

interface Receiver {
  url: string;
  /** What it answers. */
  status: number;
  accepted: { headers: IncomingHttpHeaders; body: string }[];
}

/** The webhook of this name goes with the test. */
async function receiverFor(t: TestContext, webhook: string): Promise<Receiver> {
  const receiver: Receiver = { url: "", status: 204, accepted: [] };
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      if (receiver.status < 300) receiver.accepted.push({ headers: request.headers, body });
      response.writeHead(receiver.status).end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`;
  t.after(async () => {
    await stage.server.api("DELETE", `/webhooks/${webhook}`);
    server.close().closeAllConnections();
  });
  return receiver;
}

function lastIsSignedWith({ accepted }: Receiver, secret: string): boolean {
  const { headers, body } = accepted[accepted.length - 1];
  const signature = new Webhook(secret).sign(String(headers["webhook-id"]), new Date(NOW), body);
  return String(headers["webhook-signature"]).includes(signature);
}

async function takeSecret(page: Page): Promise<string> {
  const secret = await group(page, "Secret").innerText();
  await press(page, "Done");
  return secret;
}

function checkIn(user: string, program = "daily"): Promise<unknown> {
  return stage.server.ok("POST", `/programs/${program}/users/${user}/check-ins`);
}

const read = (webhook: string): Promise<any> => stage.server.ok("GET", `/webhooks/${webhook}`);

test("a webhook is added, tested, given a new secret and deleted", async (t) => {
  const receiver = await receiverFor(t, "shop");
  const page = await openConsole(stage, "webhooks");
  await press(page, "New webhook");
  await field(page, "Id in the API").fill("shop");
  await field(page, "Address").fill("no address");
  await press(page, "Create the webhook");
  await see(page, "Use a whole address");
  await field(page, "Address").fill(receiver.url);
  await page.getByRole("checkbox", { name: "All types" }).uncheck();
  await press(page, "Create the webhook");
  await see(page, "Choose at least one.");
  await assertAccessible(page);
  await field(page, "streak.broken").check();
  await press(page, "Create the webhook");
  const first = await takeSecret(page);
  const { types, programs } = await read("shop");
  assert.deepEqual([types, programs], [["streak.broken"], null]);

  await see(page, "Up to date");
  await press(page, "Send a test");
  await see(page, "The test event was delivered.");
  assert.ok(lastIsSignedWith(receiver, first));

  await press(page, "Change the secret");
  await choose(page, "The old secret lasts", "No longer");
  await press(page, "Make a new secret");
  const second = await takeSecret(page);
  await press(page, "Send a test");
  await settlesAt(async () => receiver.accepted.length, 2);
  assert.deepEqual([lastIsSignedWith(receiver, first), lastIsSignedWith(receiver, second)], [false, true]);

  await confirm(page, "Delete", "Delete for good");
  await see(page, "There are no webhooks yet.");
});

test("neither a new webhook nor a stale form replaces a colleague's", async (t) => {
  const { url } = await receiverFor(t, "taken");
  await stage.server.ok("PUT", "/webhooks/taken", { url, programs: ["daily"] });
  const page = await openConsole(stage, "webhooks");
  await press(page, "Edit");
  await stage.server.ok("PUT", "/webhooks/taken", { url: `${url}/theirs`, programs: ["daily"] });
  await field(page, "Address").fill(`${url}/mine`);
  await press(page, "Save");
  await see(page, "Someone else has changed or deleted this meanwhile.");
  await press(page, "Cancel");

  await press(page, "New webhook");
  await field(page, "Id in the API").fill("taken");
  await field(page, "Address").fill(`${url}/mine`);
  await press(page, "Create the webhook");
  await see(page, "That id is already in use.");
  await press(page, "Cancel");
  assert.equal((await read("taken")).url, `${url}/theirs`);

  await press(page, "Edit");
  await field(page, "Address").fill(`${url}/mine`);
  await press(page, "Save");
  await see(group(page, "taken"), `${url}/mine`);
  assert.deepEqual((await read("taken")).programs, ["daily"]);
});

test("it shows the lag and the last failure, and sends again what was given up on", async (t) => {
  const receiver = await receiverFor(t, "down");
  receiver.status = 500;
  await stage.server.ok("PUT", "/webhooks/down", { url: receiver.url, types: ["day.checked_in"] });
  await checkIn("ann");
  await settlesAt(async () => (await read("down")).status.last_failure?.cause, "answered 500");
  await stage.server.setClock("2025-06-18T14:05:00Z");
  const page = await openConsole(stage, "webhooks");
  await seeFigure(page, "Waiting", "1");
  await seeFigure(page, "Lag", "2 h 5 min");
  await see(page, /Last failure, on .*: answered 500/);

  await stage.server.setClock("2025-06-25T12:00:00Z");
  await press(page, "Send all again");
  await settlesAt(async () => (await read("down")).status.failed, 1);
  await press(page, "Refresh");
  await page.getByText("Events that were given up on").click();
  await assertAccessible(page);
  receiver.status = 204;
  await press(page, "Send again");
  await settlesAt(async () => receiver.accepted.map(({ body }) => JSON.parse(body).data.user), ["ann"]);
});

test("a webhook that its receiver turned off can be enabled again", async (t) => {
  const receiver = await receiverFor(t, "gone");
  receiver.status = 410;
  await stage.server.ok("PUT", "/webhooks/gone", { url: receiver.url, types: ["day.checked_in"] });
  await checkIn("bob");
  await settlesAt(async () => (await read("gone")).disabled, true);
  const page = await openConsole(stage, "webhooks");
  await seeFigure(page, "Waiting", "1");
  await see(page, "The receiver answered 410");
  receiver.status = 204;
  await press(page, "Enable");
  await see(page, "It is enabled again.");
  await settlesAt(async () => receiver.accepted.length, 1);
});

test("the live view shows the program's new events, and asks nothing while it is held or left", async () => {
  await stage.server.ok("PUT", "/programs/other", {});
  await checkIn("earlier");
  const page = await stage.device();
  await page.clock.install();
  let calls = 0;
  page.on("request", (request) => (calls += Number(request.url().includes("/v1/events?"))));
  await openConsole(stage, "events", page);
  await see(page, "Waiting for events.");
  await checkIn("elsewhere", "other");
  await checkIn("cy");
  await stage.grant("cy", -4);
  await page.clock.fastForward(5000);
  const shown = (): Promise<string[]> => page.locator(".events :is(.type, .user, .amount)").allInnerTexts();
  await settlesAt(shown, ["points.adjusted", "cy", "−4", "day.checked_in", "cy", "+10"]);
  await page.locator(".events summary").first().click();
  await see(page, '"reference": "gift"');
  await assertAccessible(page);

  await press(page, "Hold");
  const asksNothing = async (): Promise<void> => {
    const before = calls;
    await page.clock.runFor(20_000);
    await page.evaluate("fetch('/icon.svg').then(() => {})");
    assert.equal(calls, before);
  };
  await asksNothing();
  await press(page, "Go on");
  await page.getByRole("link", { name: "Open this user" }).click();
  await seeFigure(page, "Balance", "6");
  await asksNothing();
});
