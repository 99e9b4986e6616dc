import assert from "node:assert/strict";
import { test } from "node:test";
import { button, goTo, settlesAt, Stage } from "../support/browser.ts";
import { gzippedBytes, layoutShift, recordRequests } from "../support/page-load.ts";
import { hostDist } from "../support/static-host.ts";

const NOW = "2025-06-18T10:00:00Z";
const BUDGET_BYTES = 250_000;
const stage = new Stage({ clock: NOW });

test("the first load is within budget, moves nothing, and asks no third party", async (t) => {
  await stage.live("first", `${"#".repeat(25)}...`, NOW);
  const page = await stage.device();
  const requests = recordRequests(page);
  await stage.visit("first", page);
  await page.getByRole("img", { name: "Done in 2025: 25 days" }).waitFor();

  const bytes = await gzippedBytes(requests);
  t.diagnostic(`${bytes} bytes gzipped in ${requests.length} requests`);
  assert.ok(bytes > 50_000 && bytes <= BUDGET_BYTES, `${bytes} bytes`);
  const urls = requests.map((request) => request.url()).filter((url) => /page-|config/.test(url));
  assert.deepEqual(urls, [...new Set(urls)], "a preloaded file was fetched again");
  assert.equal(await layoutShift(page), 0);

  for (const view of ["History", "Leaderboard", "Timelines", "Settings"]) await goTo(page, view);
  await button(page, "Save").waitFor();
  assert.deepEqual(
    new Set(requests.map((request) => new URL(request.url()).origin)),
    new Set([stage.server.url]),
  );
});

test("the first calls are made before the Wasm downloads, and not made again", async () => {
  await stage.live("prompt", "#.", NOW);
  const page = await stage.device();
  const calls = ["programs", "users/me", "programs/daily/users/me"].map(
    (route) => `${stage.server.url}/api/v1/${route}`,
  );
  const requests = recordRequests(page);
  await stage.visit("prompt", page);
  const made = requests.map((request) => request.url()).filter((url) => calls.includes(url));
  assert.deepEqual(made.sort(), calls.sort());
  const wasmAt = requests.findIndex((request) => request.url().endsWith(".wasm"));
  assert.ok(requests.findLastIndex((request) => calls.includes(request.url())) < wasmAt);
});

test("the language is fetched, and the card's host is asked for a token, before the API is found", async (t) => {
  const site = await hostDist();
  t.after(site.stop);
  site.hold(/config\.json$|\.css$/);
  site.files.set(
    "host.html",
    `<script>onmessage = ({ data }) => (window.heard = data.type)</script><iframe src="embed/"></iframe>`,
  );
  const page = await stage.device();
  const language = page.waitForResponse("**/*.en.txt");
  await page.goto(`${site.url}/host.html`, { waitUntil: "commit" });
  await language;
  await settlesAt(() => page.evaluate("window.heard"), "daybit:ready");
});

test("the signed-out page moves nothing either", async () => {
  const page = await stage.device({ viewport: { width: 390, height: 800 } });
  await page.goto(stage.server.url);
  await button(page, "Get started").waitFor();
  assert.equal(await layoutShift(page), 0);
});

test("no load logs an error, such as a 404 for config.json", async () => {
  const page = await stage.device();
  const errors: string[] = [];
  page.on(
    "console",
    (line) => line.type() === "error" && errors.push(`${line.text()} ${line.location().url}`),
  );
  const token = await stage.server.tokenFor("tidy");
  for (const [place, loaded] of [
    ["", ".pitch"],
    [`embed/#token=${token}`, "[role=grid]"],
    ["console/", ".sign-in"],
    ["reference/", ".reference"],
  ]) {
    await page.goto(`${stage.server.url}/${place}`);
    await page.locator(loaded).waitFor();
  }
  assert.deepEqual(errors, []);
});
