// The check-in page's first load, cold, on a slow phone connection.
import type { Browser } from "playwright-core";
import { launchChromium } from "../tests/support/browser.ts";
import { gzippedBytes, layoutShift, recordRequests } from "../tests/support/page-load.ts";
import { startServer } from "../tests/support/server.ts";

const RUNS = 7;
const ZONE = "Asia/Shanghai";
const BYTES_PER_SECOND = 1_600_000 / 8;
const ROUND_TRIP_MS = 150;

/** Notes when the first frame that holds the button has been drawn. */
const WATCH_FOR_BUTTON = `window.buttonAt = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(".primary")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true });
})`;

async function load(browser: Browser, url: string, result: string) {
  const device = await browser.newContext({
    viewport: { width: 390, height: 800 },
    locale: "en-US",
    timezoneId: ZONE,
  });
  const page = await device.newPage();
  await page.addInitScript(WATCH_FOR_BUTTON);
  const devtools = await device.newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: ROUND_TRIP_MS,
    downloadThroughput: BYTES_PER_SECOND,
    uploadThroughput: BYTES_PER_SECOND,
  });
  // workerd compresses as Cloudflare does. Brotli would be smaller, but the budget is in gzip.
  await page.setExtraHTTPHeaders({ "accept-encoding": "gzip" });

  const requests = recordRequests(page);
  await page.goto(url, { waitUntil: "commit" });
  const ms = await page.evaluate<number>("window.buttonAt");
  await page.waitForLoadState("networkidle");
  const [bytes, shift] = [await gzippedBytes(requests), await layoutShift(page)];
  const wasm = await requests.find((request) => request.url().endsWith(".wasm"))?.response();
  if (wasm?.headers()["content-encoding"] !== "gzip") throw new Error("The client was not served with gzip.");

  // The time counts only if the button then works.
  await page.locator(".primary").click();
  await page.locator(result).waitFor();
  await device.close();
  return { ms, bytes, shift };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function run(): Promise<void> {
  const [server, browser] = await Promise.all([startServer({ assets: true, bare: true }), launchChromium()]);
  const lastYear = new Date().getUTCFullYear() - 1;
  const linkFor = async (user: string) => {
    const months = ["09", "10", "11"].map((month) => ({
      user,
      month: `${lastYear}-${month}`,
      mask: 0x3fff_ffff,
    }));
    await server.ok("PATCH", `/users/${user}`, { time_zone: ZONE });
    await server.ok("POST", "/programs/daily/imports", { months });
    return `${server.url}/#token=${await server.tokenFor(user)}`;
  };
  const cases = {
    "Check in, signed in by a link": async (index: number) =>
      load(browser, await linkFor(`user-${index}`), ".paid"),
    "Check in, an app's new user": async (index: number) =>
      load(browser, `${server.url}/#token=${await server.tokenFor(`new-${index}`)}`, ".paid"),
    "Get started, signed out": () => load(browser, server.url, "[role=grid]"),
  };
  try {
    console.log(`Cold load at 1.6 Mbit/s and ${ROUND_TRIP_MS} ms, medians of ${RUNS}`);
    for (const [name, loadOnce] of Object.entries(cases)) {
      const runs = [];
      for (let index = 0; index < RUNS; index++) runs.push(await loadOnce(index));
      const kilobytes = (median(runs.map((run) => run.bytes)) / 1000).toFixed(0);
      const seconds = (median(runs.map((run) => run.ms)) / 1000).toFixed(2);
      const shift = median(runs.map((run) => run.shift));
      console.log(`  ${name}: ${kilobytes} KB gzipped, button works at ${seconds} s, layout shift ${shift}`);
    }
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
