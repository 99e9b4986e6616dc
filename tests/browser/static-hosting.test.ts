import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { button, dayCell, goTo, see, settlesAt, Stage } from "../support/browser.ts";
import { recordRequests } from "../support/page-load.ts";
import { hostDist, type StaticHost } from "../support/static-host.ts";

const stage = new Stage({ clock: "2025-06-18T10:00:00Z" });

async function host(t: TestContext, config?: unknown): Promise<StaticHost> {
  const site = await hostDist("/apps/streaks");
  t.after(site.stop);
  if (config) site.files.set("config.json", JSON.stringify(config));
  return site;
}

test("dist/ works under a sub-path of a plain file server, with the API on another origin", async (t) => {
  const site = await host(t, { api_url: `${stage.server.url}/` });
  const page = await stage.device();
  await page.goto(`${site.url}/`);
  await button(page, "Get started").click();
  await button(page, "Check in").click();
  await dayCell(page, "June 18, 2025, checked in");

  await goTo(page, "Settings");
  await page.reload();
  await button(page, "Turn the badge on").click();
  await settlesAt(() => page.evaluate("document.querySelector('img')?.naturalWidth > 0"), true);

  await page.goto(`${site.url}/embed/#token=${await stage.server.tokenFor("framed")}`);
  await button(page, "Check in").waitFor();
});

test("the policy holds without headers: no inline script, and no origin but the API's", async (t) => {
  const [site, other] = [await host(t, { api_url: stage.server.url }), await host(t)];
  const page = await stage.visit("guarded", await stage.device(), site.url);

  await page.evaluate(`{
    const script = document.createElement("script");
    script.textContent = "window.ran = true";
    document.head.append(script);
  }`);
  assert.equal(await page.evaluate("window.ran"), undefined);
  const call = `fetch("${other.url}/", { mode: "no-cors" }).then(() => "reached", () => "blocked")`;
  assert.equal(await page.evaluate(call), "blocked");
  await settlesAt(
    async () => ["script-src", "connect-src"].every((rule) => stage.faults.join().includes(rule)),
    true,
  );
  await page.close();
  stage.faults.length = 0;
});

test("the page's address cannot name the API", async (t) => {
  const [site, other] = [await host(t, { api_url: stage.server.url }), await host(t)];
  const page = await stage.device();
  const requests = recordRequests(page);
  const bait = `api_url=${other.url}&api=${other.url}`;
  await page.goto(`${site.url}/?${bait}#token=${await stage.server.tokenFor("baited")}&${bait}`);
  await page.getByRole("grid").waitFor();
  const origins = new Set(requests.map((request) => new URL(request.url()).origin));
  assert.deepEqual(origins, new Set([new URL(site.url).origin, stage.server.url]));
});

test("a token is not sent to the next API that config.json names", async (t) => {
  const [site, other] = [await host(t, { api_url: stage.server.url }), await host(t)];
  const page = await stage.visit("loyal", await stage.device(), site.url);

  site.files.set("config.json", JSON.stringify({ api_url: other.url }));
  const requests = recordRequests(page);
  await page.reload();
  await see(page, "The server cannot be reached.");
  const toOther = requests.filter((request) => request.url().startsWith(other.url));
  assert.deepEqual(
    new Set(toOther.map((request) => request.url())),
    new Set([`${other.url}/api/v1/deployment`]),
  );
  assert.ok(toOther.every((request) => !request.headers().authorization));
});

test("a config.json that makes no sense is reported, and no API is guessed", async (t) => {
  const site = await host(t);
  const page = await stage.device();
  for (const text of ["{", '{"api_url": "daybit.example"}', '{"apiUrl": "https://daybit.example"}']) {
    site.files.set("config.json", text);
    await page.goto(`${site.url}/`);
    await see(page, "config.json must look like");
  }
});
