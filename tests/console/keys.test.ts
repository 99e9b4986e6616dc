import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  button,
  dayCell,
  goTo,
  loseReplies,
  see,
  settlesAt,
  Stage,
} from "../support/browser.ts";
import { choose, field, group, loaded, NOW, openConsole, press, seed, seeFigure, signIn } from "./console.ts";

const stage = new Stage({ clock: NOW });

/** A refused call fails the test, since the console should not have made it. */
async function openWith(wanted: object, place = ""): Promise<Page> {
  const { key } = await stage.server.ok("POST", "/keys", wanted);
  const page = await stage.device();
  page.on(
    "response",
    (reply) =>
      [403, 404].includes(reply.status()) && reply.url().includes("/api/") && stage.faults.push(reply.url()),
  );
  await page.goto(`${stage.server.url}/console/#/${place}`);
  await signIn(page, key);
  await loaded(page);
  return page;
}

async function visit(page: Page, place: string, text: string): Promise<void> {
  await page.goto(`${stage.server.url}/console/#/${place}`);
  await see(page, text);
  await loaded(page);
}

const menu = (page: Page): Promise<string[]> => page.locator("nav a").allInnerTexts();

async function offered(page: Page): Promise<string[]> {
  const names = ["Search", "Tags", "Delete user", "Grant", "Pause this user"];
  const counts = await Promise.all(names.map((name) => button(page, name).count()));
  return names.filter((_, at) => counts[at] > 0);
}

test("a key is created, listed and deleted, and the audit list says by whom", async () => {
  const page = await openWith({ name: "Grace", role: "admin" }, "keys");
  await see(page, "In use here");
  await press(page, "New key");
  await field(page, "Who or what holds it").fill("<b>desk</b>");
  await choose(page, "Role", "Support");
  await page.getByRole("checkbox", { name: "All programs" }).uncheck();
  await field(page, "daily").check();
  await assertAccessible(page);
  await loseReplies(page, "**/v1/keys");
  await press(page, "Create the key");
  await see(page, "a key may have been made that nobody has");
  await press(page, "Create the key");
  const secret = await group(page, "Secret").innerText();
  await press(page, "Done");
  const { id, name, role, programs } = await stage.server.ok("GET", "/keys/me", undefined, secret);
  assert.deepEqual([name, role, programs], ["<b>desk</b>", "support", ["daily"]]);

  await page.getByRole("listitem").filter({ hasText: id }).getByRole("button").click();
  await press(page, "Delete for good");
  await settlesAt(() => page.locator(".key-name").allInnerTexts(), ["Grace", "<b>desk</b>"]);
  await press(page, "Audit list");
  await see(page, "Key deleted");
  assert.match(
    await page.getByRole("listitem").first().innerText(),
    new RegExp(`Key deleted.*${id}.*Grace`, "s"),
  );
});

test("support looks up one user, and must say why it repairs, pauses or grants", async () => {
  await stage.live("ann", "##.#", NOW);
  const page = await openWith({ name: "Sam", role: "support" });
  await see(page, "Look up a user by their exact id.");
  assert.deepEqual(await menu(page), ["Users", "Programs"]);
  await visit(page, "keys", "Your key may not open this screen.");
  await visit(page, "users?user=ann", "Ledger");
  assert.deepEqual(await offered(page), ["Grant", "Pause this user"]);

  const withNote = async (scope: Parameters<typeof press>[0], action: string): Promise<void> => {
    await press(scope, action);
    await see(scope, "Say why, in a note.");
    await field(scope, "Note, which the user can read").fill(action);
    await press(scope, action);
  };
  await field(page, "Points").fill("-5");
  await press(page, "Grant");
  await see(page, "Your key may grant, and not take.");
  await field(page, "Points").fill("5");
  await withNote(page, "Grant");
  await see(page.locator(".ledger"), "Sam");
  await (await dayCell(page, "June 17, 2025, missed")).click();
  await withNote(page.getByRole("dialog"), "Excuse");
  await press(page, "Pause this user");
  await withNote(group(page, "Pauses"), "Pause");
  await see(page, "The pause is set.");
  const { entries } = await stage.server.ok("GET", "/programs/daily/users/ann/ledger");
  const notes = entries
    .filter((entry: any) => entry.actor === "Sam" && entry.note)
    .map((entry: any) => entry.note);
  assert.deepEqual(notes, ["Pause", "Excuse", "Grant"]);
});

test("a key that reads is offered no change", async () => {
  await stage.live("bob", "#.#", NOW);
  const page = await openWith({ name: "Analyst", role: "read" }, "users?user=bob");
  assert.deepEqual((await menu(page)).slice(-3), ["Programs", "Timelines", "Events"]);
  assert.deepEqual(await offered(page), ["Search"]);
  await (await dayCell(page, "June 17, 2025, missed")).click();
  await settlesAt(() => page.getByRole("dialog").getByRole("button").allInnerTexts(), ["Close"]);
  await visit(page, "programs", "Your key may read these rules");
  assert.equal(await page.locator("main :is(input, button):enabled").count(), 0);
  await visit(page, "timelines", "On now");
  assert.equal(await page.locator("main form").count(), 0);
});

test("a key for one program starts in it, and is offered nothing that reaches past it", async () => {
  await seed(stage, "shop", { cy: "##" });
  const page = await openWith({ name: "Shop", role: "admin", programs: ["shop"] }, "users?user=cy");
  await seeFigure(page, "Total", "2 days");
  await loaded(page);
  assert.deepEqual(await page.locator(".title-bar option").allInnerTexts(), ["shop"]);
  assert.deepEqual((await menu(page)).slice(-3), ["Leaderboard", "Programs", "Events"]);
  assert.deepEqual(await offered(page), ["Tags", "Grant", "Pause this user"]);
});

test("a timeline or a program is deleted by typing its id, and the console goes on without any", async () => {
  const page = await openConsole(stage, "timelines");
  const remove = async (id: string, typed = id): Promise<void> => {
    await field(page, `Type ${id} to confirm`).fill(typed);
    await press(page, "Delete for good");
  };
  await press(page, "Delete");
  await remove("activity");
  await button(page, "Create the timeline").waitFor();
  assert.deepEqual((await stage.server.ok("GET", "/timelines")).timelines, []);

  await stage.server.api("DELETE", "/programs/shop", { body: { confirm: "shop" } });
  await goTo(page, "Programs");
  await press(page, "Delete");
  await remove("daily", "dally");
  await see(page, "That is not its id.");
  await remove("daily");
  await see(page, "The program daily has been deleted.");
  assert.deepEqual((await stage.server.ok("GET", "/programs")).programs, []);

  await press(page, "Go on");
  await field(page, "Id in the API").fill("fresh");
  await press(page, "Create the program");
  await page.waitForURL(/programs\?program=fresh$/);
});
