import assert from "node:assert/strict";
import { test } from "node:test";
import { button, dayCell, goTo, see, settlesAt, Stage } from "../support/browser.ts";

const NOW = "2025-06-18T18:00:00Z";
const stage = new Stage({ clock: NOW });

test("the zone, the day's start and the name are saved, and move the day", async () => {
  const page = await stage.visit("settler");
  await goTo(page, "Settings");
  await page.getByLabel("Time zone").selectOption({ label: "Asia/Tokyo" });
  await page.getByLabel("My day starts at").fill("02:30");
  await page.getByLabel("Display name").fill("x".repeat(41));
  await button(page, "Save").click();
  await see(page, "A display name has at most 40 characters.");
  await page.getByLabel("Display name").fill("Night shift");
  await button(page, "Save").click();
  await see(page, /Saved. Today is June 19, until Jun 20, 2:30\sAM./);

  const saved = {
    user: "settler",
    time_zone: "Asia/Tokyo",
    day_starts_at: "02:30",
    display_name: "Night shift",
  };
  assert.deepEqual(await stage.server.ok("GET", "/users/settler"), saved);
  await goTo(page, "Today");
  await dayCell(page, "June 19, 2025, not checked in yet");
  await see(page, /Today ends at 2:30\sAM \(Asia\/Tokyo\)/);
});

test("a device in another zone offers the change, and remembers a no", async () => {
  await stage.live("traveller", "#", NOW);
  const lisbon = await stage.visit("traveller", await stage.device({ timezoneId: "Europe/Lisbon" }));
  await see(lisbon, "This device is in Europe/Lisbon, but your days follow UTC.");
  await button(lisbon, "Keep").click();
  await lisbon.reload();
  await lisbon.getByRole("grid").waitFor();
  assert.equal(await button(lisbon, "Switch").count(), 0);

  const tokyo = await stage.visit("traveller", await stage.device({ timezoneId: "Asia/Tokyo" }));
  await button(tokyo, "Switch").click();
  await see(
    tokyo,
    /Saved. Today is still June 18, until Jun 19, 9:00\sAM. Your days follow the new clock from Jun 19, 9:00\sAM./,
  );
  await see(tokyo, /Today ends at 9:00\sAM, in 6 h./);
  assert.equal(await button(tokyo, "Switch").count(), 0);
});

test("another name for the same zone is no reason to ask", async () => {
  await stage.server.ok("PATCH", "/users/resident", { time_zone: "Asia/Kolkata" });
  const page = await stage.visit("resident", await stage.device({ timezoneId: "Asia/Calcutta" }));
  await see(page, "Today ends at midnight, in 30 min.");
  assert.equal(await button(page, "Switch").count(), 0);
});

test("the export is what the API holds", async () => {
  await stage.live("archivist", "##", NOW);
  const page = await stage.visit("archivist");
  await goTo(page, "Settings");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export my data").click(),
  ]);
  const file = JSON.parse((await (await download.createReadStream()).toArray()).join(""));
  assert.deepEqual(file, await stage.server.ok("GET", "/users/archivist/export"));
});

test("the badge is turned on, copied as a link and as Markdown, and turned off", async () => {
  await stage.live("proud", "##", NOW);
  const page = await stage.visit(
    "proud",
    await stage.device({ permissions: ["clipboard-read", "clipboard-write"] }),
  );
  await goTo(page, "Settings");
  await button(page, "Turn the badge on").click();
  await button(page, "Copy: Link").click();
  const link = stage.server.url + (await stage.summary("proud")).badge;
  const clipboard = () => page.evaluate("navigator.clipboard.readText()");
  await settlesAt(clipboard, link);
  await button(page, "Copy: Markdown").click();
  await settlesAt(clipboard, `![My streak](${link})`);
  await settlesAt(() => page.evaluate("document.querySelector('img').naturalWidth > 0"), true);

  await button(page, "Turn the badge off").click();
  await see(page, "The badge is off.");
  assert.equal((await stage.summary("proud")).badge, null);
});

test("a display name is the way onto the leaderboard, and stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  await stage.live("leader", "###", NOW);
  await stage.live("private", "#####", NOW);
  const page = await stage.visit("leader");
  await goTo(page, "Leaderboard");
  await see(page, "With 3 days, you would be number 1 here.");
  assert.equal(await page.getByRole("listitem").count(), 0);
  await page.getByLabel("Display name").fill(name);
  await button(page, "Join the leaderboard").click();
  await see(page, `Others see you as ${name}.`);

  await settlesAt(() => page.getByRole("listitem").allTextContents(), [`1${name}You3 days`]);
  await button(page, "Points").click();
  await settlesAt(() => page.getByRole("listitem").allTextContents(), [`1${name}You50 points`]);
  assert.equal(await page.locator("img").count(), 0);

  await button(page, "Leave the leaderboard").click();
  await button(page, "Join the leaderboard").waitFor();
  assert.equal((await stage.server.ok("GET", "/users/leader")).display_name, null);
});

test("someone who has joined the board and has no place yet is told that", async () => {
  await stage.server.ok("PATCH", "/users/newcomer", { display_name: "Newcomer" });
  const page = await stage.visit("newcomer");
  await goTo(page, "Leaderboard");
  await see(page, "You have joined, and have no place in this ranking yet.");
});

test("a form that was left open undoes no other device's change, and says Saved only while it is", async () => {
  await stage.server.ok("PATCH", "/users/twofold", { time_zone: "UTC" });
  const page = await stage.visit("twofold");
  await goTo(page, "Settings");
  await page.getByLabel("Display name").fill("Here");
  const elsewhere = { time_zone: "Europe/Lisbon", day_starts_at: "04:00" };
  await stage.server.ok("PATCH", "/users/twofold", elsewhere);
  await button(page, "Save").click();
  await see(page, "Saved.");
  assert.deepEqual(await stage.server.ok("GET", "/users/twofold"), {
    user: "twofold",
    display_name: "Here",
    ...elsewhere,
  });
  assert.equal(await page.getByLabel("My day starts at").inputValue(), "04:00");
  assert.equal(await page.getByLabel("Time zone").locator(":checked").innerText(), "Europe/Lisbon");

  await page.getByLabel("Display name").fill("There");
  await page.getByText("Saved.").waitFor({ state: "hidden" });
});

test("an empty day start and an invisible name are refused, and nothing is saved", async () => {
  const before = await stage.server.ok("PATCH", "/users/careless", {
    time_zone: "UTC",
    day_starts_at: "03:00",
    display_name: "Seen",
  });
  delete before.takes_effect_at;
  const page = await stage.visit("careless");
  await goTo(page, "Settings");
  await page.getByLabel("My day starts at").fill("");
  await button(page, "Save").click();
  await see(page, "Choose the time at which your day starts.");

  await page.getByLabel("My day starts at").fill("03:00");
  await page.getByLabel("Display name").fill("\u200b");
  await button(page, "Save").click();
  await see(page, "A display name must be made of characters that can be seen.");
  assert.deepEqual(await stage.server.ok("GET", "/users/careless"), before);
});
