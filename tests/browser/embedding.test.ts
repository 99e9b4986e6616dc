import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test, type TestContext } from "node:test";
import { button, dayCell, see, seeStreak, settlesAt, Stage } from "../support/browser.ts";
import { frame, giveToken, heard } from "../support/card.ts";
import { hostDist } from "../support/static-host.ts";
import { ROOT } from "../support/worker-options.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

/** Runs the example as its documentation does, and gives its address. */
async function startExample(t: TestContext): Promise<string> {
  const env = {
    ...process.env,
    DAYBIT_URL: stage.server.url,
    DAYBIT_API_KEY: stage.server.apiKey,
    PORT: "0",
  };
  const example = spawn(process.execPath, ["examples/host-app/server.ts"], { cwd: ROOT, env });
  t.after(() => example.kill());
  const [line] = await once(example.stdout, "data");
  return /http\S+/.exec(`${line}`)![0];
}

test("the example shows the card, fits it, hears of a check-in, and renews an expired token", async (t) => {
  const page = await stage.device({ colorScheme: "dark" });
  await page.goto(await startExample(t));
  const card = page.frameLocator("iframe");
  await button(card, "Check in").waitFor();
  const misfit = async () => {
    const [outer, inner] = [
      await page.locator("iframe").boundingBox(),
      await card.locator("body").boundingBox(),
    ];
    return outer!.height - Math.ceil(inner!.height);
  };
  await settlesAt(misfit, 0);

  await stage.expireTokensAt("2025-06-18T12:00:00Z");
  await button(card, "Check in").click();
  await see(page, "Checked in for 2025-06-18. Streak: 1. Points: 10.");
  await dayCell(card, "June 18, 2025, checked in");
  await settlesAt(misfit, 0);
});

test("the options choose the program, language, theme and accent", async (t) => {
  await stage.server.ok("PUT", "/programs/reading", { name: "Reading" });
  const token = await stage.server.tokenFor("styled");
  const options = "program=reading&lang=zh&theme=dark&accent=ffd400";
  const card = await frame(t, await stage.device(), `${stage.server.url}/embed/?${options}#token=${token}`);
  await card.getByRole("heading", { name: "Reading" }).waitFor();
  await button(card, "签到").waitFor();
  const colours = await card.evaluate(`[
    getComputedStyle(document.body).backgroundColor,
    getComputedStyle(document.querySelector(".tap")).backgroundColor,
    getComputedStyle(document.querySelector(".tap")).color,
  ]`);
  assert.deepEqual(colours, ["rgb(32, 29, 27)", "rgb(255, 212, 0)", "rgb(0, 0, 0)"]);
});

test("the card takes tokens only from its host, and asks once for a better one", async (t) => {
  await stage.live("regular", "##", NOW);
  await stage.live("intruder", "#####", NOW);
  const page = await stage.device();
  const card = await frame(t, page, `${stage.server.url}/embed/#token=wrong`);
  await see(card, "This site has not signed you in to the card.");

  await giveToken(page, await stage.server.tokenFor("regular"));
  await seeStreak(card, 2);
  assert.equal((await heard(page, "token-expired")).length, 1);

  // The card's own listener came first, so it has had the message when this one does.
  await card.evaluate(`new Promise((heard) => {
    addEventListener("message", heard);
    postMessage({ type: "daybit:token", token: "${await stage.server.tokenFor("intruder")}" }, "*");
  })`);
  const answered = page.waitForResponse("**/programs/daily/users/me");
  await card.evaluate("dispatchEvent(new Event('online'))");
  assert.equal((await (await answered).json()).user, "regular");
});

test("the card and the page do not share a session", async () => {
  await stage.live("carded", "###", NOW);
  const page = await stage.device();
  await stage.signUp(page);
  const tab = await page.context().newPage();
  await stage.visit("carded", tab, `${stage.server.url}/embed`);
  await seeStreak(tab, 3);
  assert.doesNotMatch(await tab.evaluate("JSON.stringify([localStorage, sessionStorage])"), /carded/);

  await tab.goto(`${stage.server.url}/embed/?lang=en#/settings`);
  await tab.getByRole("img", { name: "Loading" }).waitFor();
  await tab.goto(`${stage.server.url}/#/program`);
  await seeStreak(tab, 0);
});

test("the page and its settings cannot be framed, with headers or without", async (t) => {
  const page = await stage.device();
  const refused = await frame(t, page, `${stage.server.url}/#/settings`);
  await settlesAt(async () => stage.faults.join().includes("frame-ancestors"), true);
  assert.equal(await refused.getByRole("main").count(), 0);
  stage.faults.length = 0;

  const site = await hostDist();
  t.after(site.stop);
  site.files.set("config.json", JSON.stringify({ api_url: stage.server.url }));
  await stage.visit("target", page, site.url);
  const inert = await frame(t, page, `${site.url}/#/settings`);
  await see(inert, "This page cannot be shown inside another site.");
  assert.equal(await inert.getByRole("main").count(), 0);
});
