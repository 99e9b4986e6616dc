import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import { assertAccessible, goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { hostDist } from "../support/static-host.ts";

const stage = new Stage({ clock: "2031-03-01T12:00:00Z" });

async function openReference(address = `${stage.server.url}/reference/`, page?: Page): Promise<Page> {
  page ??= await stage.device();
  await page.goto(address);
  await page.getByRole("heading", { name: "Daybit API" }).waitFor();
  return page;
}

test("it shows every route and type of the document, and no link leads nowhere", async () => {
  const { paths, components } = await stage.server.ok("GET", "/openapi.json");
  const routes = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const page = await openReference();
  assert.deepEqual((await page.locator(".address").allTextContents()).sort(), routes.sort());
  assert.deepEqual(await page.locator("#types h3").allTextContents(), Object.keys(components.schemas));
  const broken = `[...document.links].filter(({ hash }) => hash && !document.getElementById(hash.slice(1))).map(String)`;
  assert.deepEqual(await page.evaluate(broken), []);
});

test("a route can be found, linked to and read", async () => {
  const page = await openReference();
  await page.getByRole("searchbox").fill("RETENTION get");
  await settlesAt(() => page.locator("nav a").allTextContents(), ["GET Count who came back", "Types"]);
  await goTo(page, "GET Count who came back");

  const route = (await openReference(page.url())).locator("#count_retained");
  assert.ok(Math.abs((await route.boundingBox())!.y) < 100);
  for (const text of ["API key", "cohort", "month"]) await see(route, text);
  await route.getByText("Errors:").click();
  await see(route, "unknown_program");
});

test("a search ignores punctuation, and looks for a word in the fields too", async () => {
  const page = await openReference();
  for (const [typed, route] of [
    ["checkin", "check_in"],
    ["balance", "read_summary"],
  ]) {
    await page.getByRole("searchbox").fill(typed);
    await page.locator(`nav a[href="#${route}"]`).waitFor();
    assert.equal(await page.locator('nav a[href="#count_on"]').count(), 0);
  }
});

test("its examples run as they are shown", async () => {
  const page = await openReference();
  const env = { PATH: process.env.PATH, API_KEY: stage.server.apiKey };
  for (const route of [
    "check_in",
    "adjust_points",
    "make_up",
    "change_program",
    "count_days",
    "find_segment",
    "mark",
    "import",
    "define_program",
  ]) {
    const command = await page.locator(`#${route} pre`).innerText();
    assert.ok(command.includes(`${stage.server.url}/api/v1/`), command);
    await promisify(execFile)("sh", ["-c", `${command} --fail --silent --show-error`], { env });
  }
  assert.equal(
    (await stage.server.ok("GET", "/programs/daily/users/user-42/days/2031-02-28")).status,
    "made_up",
  );
});

test("on a static host it reads the API of config.json, and calls nobody else", async (t) => {
  const host = await hostDist("/docs");
  t.after(host.stop);
  const page = await stage.device();
  await page.goto(`${host.url}/reference/`);
  await see(page, "The reference could not be loaded");

  host.files.set("config.json", JSON.stringify({ api_url: stage.server.url }));
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await openReference(`${host.url}/reference/`, page);
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(`${host.url}/`)),
    [`${stage.server.url}/api/v1/openapi.json`],
  );
  assert.match(
    (await page.locator("meta[http-equiv]").first().getAttribute("content"))!,
    /default-src 'none'; script-src 'self';/,
  );
});

test("it passes axe and fits the screen", async () => {
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 320],
  ] as const) {
    const page = await openReference(
      undefined,
      await stage.device({ colorScheme, viewport: { width, height: 800 } }),
    );
    await assertAccessible(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth > innerWidth"), false);
  }
});
