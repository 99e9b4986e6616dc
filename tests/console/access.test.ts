import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseLanguage, goTo, see, Stage } from "../support/browser.ts";
import { hostDist } from "../support/static-host.ts";
import { choose, field, loaded, NOW, openConsole, press, seeFigure, signIn } from "./console.ts";

const stage = new Stage({ clock: NOW });

test("only a key signs in", async () => {
  for (const key of ["wrong", "密钥", await stage.server.tokenFor("user-1")]) {
    const page = await stage.device();
    await page.goto(`${stage.server.url}/console`);
    await signIn(page, key);
    await see(page, "That is not one of this deployment's keys.");
    assert.equal(await page.evaluate("sessionStorage.length"), 0);
  }
});

test("the key outlives a reload, but reaches no other tab and is gone after signing out", async () => {
  const page = await openConsole(stage);
  await page.reload();
  await seeFigure(page, "Today", "0");
  assert.ok(!JSON.stringify([await page.context().storageState(), page.url()]).includes(stage.server.apiKey));

  const other = await page.context().newPage();
  await other.goto(page.url());
  await field(other, "API key").waitFor();

  await press(page, "Sign out");
  assert.equal(await field(page, "API key").inputValue(), "");
  assert.equal(await page.evaluate("sessionStorage.length"), 0);
});

test("a key that stops working asks for another, and then goes on where it was", async () => {
  const page = await openConsole(stage);
  await page.route(
    "**/api/v1/programs",
    (route) => route.continue({ headers: { authorization: "Bearer replaced" } }),
    { times: 1 },
  );
  await goTo(page, "Retention");
  await see(page, "The server no longer accepts that key.");
  await signIn(page, stage.server.apiKey);
  await see(page, "Nobody is in these cohorts.");
});

test("a link to a program that does not exist offers those that do", async () => {
  const page = await openConsole(stage, "?program=gone");
  await see(page, "There is no such program.");
  await choose(page, "Program", "Daily check-in");
  await seeFigure(page, "Today", "0");
});

test("it runs under a sub-path of a static host, and calls only that host and the API", async (t) => {
  const host = await hostDist("/tools/daybit");
  t.after(host.stop);
  host.files.set("config.json", JSON.stringify({ api_url: stage.server.url }));
  const page = await stage.device();
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${host.url}/console/`);
  await signIn(page, stage.server.apiKey);
  await seeFigure(page, "Monthly actives", "0");
  const isOurs = (url: string): boolean =>
    url.startsWith(`${host.url}/`) || url.startsWith(`${stage.server.url}/api/v1/`);
  assert.deepEqual(
    asked.filter((url) => !isOurs(url)),
    [],
  );
});

test("its policy stops an inline script, and a call to any other origin", async (t) => {
  const other = await hostDist();
  t.after(other.stop);
  const page = await openConsole(stage);
  const inline = `document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }))`;
  await page.evaluate(inline);
  assert.equal(await page.evaluate("window.ran"), undefined);
  const call = `fetch("${other.url}/icon.svg", { mode: "no-cors" }).then(() => "sent", () => "stopped")`;
  assert.equal(await page.evaluate(call), "stopped");
  await page.close();
  stage.faults.length = 0;
});

test("it cannot be framed, with or without headers", async (t) => {
  const reply = await fetch(`${stage.server.url}/console/`);
  assert.match(reply.headers.get("content-security-policy") ?? "", /frame-ancestors 'none'/);

  const [host, framer] = [await hostDist(), await hostDist()];
  t.after(() => [host, framer].forEach((one) => one.stop()));
  framer.files.set("frame.html", `<iframe src="${host.url}/console/"></iframe>`);
  const page = await stage.device();
  await page.goto(`${framer.url}/frame.html`);
  const frame = page.frameLocator("iframe");
  await see(frame, "This page cannot be shown inside another site.");
  assert.equal(await frame.locator("input").count(), 0);
});

test("the check-in page carries none of the console", async (t) => {
  const host = await hostDist();
  t.after(host.stop);
  const holding = (text: string): string[] =>
    [...host.files].filter(([, content]) => content.includes(text)).map(([name]) => name.split("/")[0]);
  assert.deepEqual(holding("Lapsed this week"), ["console"]);
  assert.deepEqual(holding("/stats/"), ["console"]);
  assert.deepEqual(holding(".heat-map"), ["console"]);
});

test("it follows the browser's language, and a switch keeps what was typed", async () => {
  const page = await openConsole(stage, "programs", await stage.device({ locale: "zh-CN" }));
  await field(page, "名称").fill("早起打卡");
  await chooseLanguage(page, "English");
  assert.equal(await field(page, "Name").inputValue(), "早起打卡");
  await page.reload();
  await loaded(page);
  assert.equal(await page.title(), "Daybit console");
});
