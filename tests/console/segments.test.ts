import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { times } from "../support/api.ts";
import { goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { choose, field, group, NOW, openConsole, press, seed } from "./console.ts";

const stage = new Stage({ clock: NOW });

// The last three days are this week, and the seven before them last week.
const USERS = {
  always: "############",
  lapsed: "..###.......",
  back: "#..........#",
  new: "..........#.",
  gone: "#...........",
};

function seeUsers(page: Page, users: string[]): Promise<void> {
  return settlesAt(async () => (await page.locator(".ids a").allTextContents()).sort(), users.toSorted());
}

function ask(page: Page, question: string): Promise<void> {
  return page.getByRole("button", { name: question }).click();
}

async function download(page: Page): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  return readFile(await file.path(), "utf8");
}

test("the ready-made questions find the users that they name", async () => {
  await seed(stage, "ready", USERS);
  const page = await openConsole(stage, "segments?program=ready");
  await seeUsers(page, ["lapsed"]);
  for (const [question, user] of [
    ["On a streak", "always"],
    ["Came back", "back"],
    ["Not yet today", "new"],
  ]) {
    await ask(page, question);
    await seeUsers(page, [user]);
  }
});

test("weeks start where the program says", async () => {
  await seed(
    stage,
    "sundays",
    { sunday: "#..............#...", saturday: "#.............#...." },
    { week_starts_on: "sunday" },
  );
  const page = await openConsole(stage, "segments?program=sundays");
  await ask(page, "Came back");
  await seeUsers(page, ["sunday"]);
});

test("conditions combine with and, or, xor and not", async () => {
  await seed(stage, "built", USERS);
  const page = await openConsole(stage, "segments?program=built");
  await ask(page, "Came back");
  await press(group(page, "Condition 1"), "Remove");
  await choose(group(page, "Condition 1"), "Who", "Came on any day");
  await seeUsers(page, ["always"]);
  await choose(page, "Users who meet", "Any condition (or)");
  await seeUsers(page, ["always", "lapsed", "back", "new"]);
  await choose(page, "Users who meet", "An odd number of them (xor)");
  await seeUsers(page, ["lapsed", "back", "new"]);

  await goTo(page, "back");
  await see(page, "Longest streak");
  await page.goBack();
  await seeUsers(page, ["lapsed", "back", "new"]);

  await press(group(page, "Condition 1"), "Remove");
  await seeUsers(page, ["always", "back", "new"]);
  assert.equal(await field(page, "From").inputValue(), "2025-06-16");
  await choose(page, "Who", "Missed at least one day");
  await seeUsers(page, ["lapsed", "back", "new", "gone"]);

  await press(page, "Add a condition");
  await field(group(page, "Condition 2"), "To").fill("2025-01-01");
  await see(page, "The range ends before it starts.");
});

test("groups nest, and mix how users stand with their tags", async () => {
  await seed(stage, "nested", USERS);
  await stage.server.ok("PATCH", "/users/gone", { tags: ["vip"] });
  const page = await openConsole(stage, "segments?program=nested");
  await ask(page, "On a streak");
  await choose(page, "Who", "Are not done today");
  await press(page, "Add a group");
  await choose(group(page, "Condition 2.1"), "Who", "Have the tag");
  await see(page, "Type a tag");
  await field(page, "Tag").fill("vip");
  await press(group(page, "Group 2"), "Add a condition");
  await choose(group(page, "Condition 2.2"), "Who", "Are at risk today");
  await seeUsers(page, ["gone", "new"]);
  await choose(group(page, "Group 2"), "Users who meet", "None of them (not)");
  await seeUsers(page, ["lapsed"]);
});

test("odd ids stay text on the screen and in a spreadsheet", async () => {
  const cells = {
    "=1+1": `"'=1+1"`,
    "-2": `"'-2"`,
    "@x": `"'@x"`,
    "007": `"'007"`,
    "42": `"42"`,
    'say "hi", twice': `"say ""hi"", twice"`,
    "two\n=lines": `"two\n=lines"`,
    "<img src=x onerror=alert(1)>": `"'<img src=x onerror=alert(1)>"`,
    签到: `"签到"`,
  };
  await seed(stage, "odd", Object.fromEntries(Object.keys(cells).map((user) => [user, "#...."])));
  const page = await openConsole(stage, "segments?program=odd");
  await seeUsers(page, Object.keys(cells));
  assert.equal(await page.locator("main img").count(), 0);

  const [header, ...rows] = (await download(page)).split("\r\n");
  assert.equal(header, "\uFEFFuser");
  assert.deepEqual(rows.sort(), ["", ...Object.values(cells)].sort());
  await see(page, "An apostrophe was put before 5 of the ids");
});

test("a download holds every page, or does not happen", async () => {
  // Local KV would keep the server busy with these users for longer than a download may take.
  await stage.server.setFaults({ kv: "discard" });
  const users = times(10_040, (index) => `user-${index}`);
  for (const first of [0, 5000, 10_000]) {
    await seed(
      stage,
      "large",
      Object.fromEntries(users.slice(first, first + 5000).map((user) => [user, "#...."])),
    );
  }
  const page = await openConsole(stage, "segments?program=large");
  await see(page, "10,040");
  await press(page, "Show more");
  await settlesAt(async () => new Set(await page.locator(".ids a").allTextContents()).size, 60);

  let downloads = 0;
  let isCutOff = true;
  page.on("download", () => downloads++);
  await page.route("**/segments", (route) =>
    isCutOff && route.request().postDataJSON().cursor ? route.abort() : route.continue(),
  );
  await press(page, "Download CSV");
  await see(page, "The server cannot be reached.");
  isCutOff = false;

  const rows = (await download(page)).split("\r\n").slice(1, -1);
  assert.deepEqual(rows.sort(), users.map((user) => `"${user}"`).sort());
  assert.equal(downloads, 1);
});
