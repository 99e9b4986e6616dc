// The first load of the page and of the card, cold, on a slow phone connection.
import type { Browser, CDPSession } from "playwright-core";
import { launchChromium } from "../tests/support/browser.ts";
import { gzippedBytes, layoutShift, recordRequests } from "../tests/support/page-load.ts";
import { startServer } from "../tests/support/server.ts";
import { hostDist } from "../tests/support/static-host.ts";

const RUNS = Number(process.env.RUNS ?? 7);
const ZONE = "Asia/Shanghai";
const BYTES_PER_SECOND = 1_600_000 / 8;
const ROUND_TRIP_MS = 150;

/** Notes when the first frame with the button has been drawn, and the first with the client's own view. */
const WATCH = `{
  const drawn = (isThere) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!isThere()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  window.buttonAt = drawn(() => document.querySelector(".primary"));
  window.wholeAt = drawn(() => document.querySelector("[role=grid], .pitch"));
}`;

/** Gives the bytes that had come over the wire by a time, headers included. */
async function throttle(devtools: CDPSession): Promise<(epochMs: number) => number> {
  const chunks: { at: number; request: string; soFar: number }[] = [];
  let epochOffset = 0;
  const soFar = (request: string) => chunks.findLast((chunk) => chunk.request === request)?.soFar ?? 0;
  devtools.on("Network.requestWillBeSent", ({ wallTime, timestamp }) => (epochOffset = wallTime - timestamp));
  devtools.on("Network.dataReceived", ({ requestId: request, timestamp: at, encodedDataLength }) =>
    chunks.push({ at, request, soFar: soFar(request) + encodedDataLength }),
  );
  devtools.on("Network.loadingFinished", ({ requestId: request, timestamp: at, encodedDataLength }) =>
    chunks.push({ at, request, soFar: encodedDataLength }),
  );
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: ROUND_TRIP_MS,
    downloadThroughput: BYTES_PER_SECOND,
    uploadThroughput: BYTES_PER_SECOND,
  });
  return (epochMs) => {
    const arrived = chunks.filter(({ at }) => (at + epochOffset) * 1000 <= epochMs);
    const byRequest = new Map(arrived.map(({ request, soFar }) => [request, soFar]));
    return [...byRequest.values()].reduce((sum, bytes) => sum + bytes, 0);
  };
}

/** Times count from the start of Daybit's own document, which is the frame's if `url` is a host's page. */
async function load(browser: Browser, url: string, result: string) {
  const device = await browser.newContext({
    viewport: { width: 390, height: 800 },
    locale: "en-US",
    timezoneId: ZONE,
  });
  const page = await device.newPage();
  await page.addInitScript(WATCH);
  const bytesBy = await throttle(await device.newCDPSession(page));
  // workerd compresses as Cloudflare does. Brotli would be smaller, but the budget is in gzip.
  await page.setExtraHTTPHeaders({ "accept-encoding": "gzip" });

  const requests = recordRequests(page);
  const framed =
    url.endsWith(".html") && page.waitForEvent("framenavigated", (frame) => !!frame.parentFrame());
  await page.goto(url, { waitUntil: "commit" });
  const frame = (await framed) || page.mainFrame();
  const buttonMs = await frame.evaluate<number>("window.buttonAt");
  // The time counts only if the button then works. Signing up opens another view, which is no shift of this one.
  const shiftBefore = (await frame.locator(".pitch").count()) > 0 ? await layoutShift(frame) : undefined;
  await frame.locator(".primary").press("Enter");
  const wholeMs = await frame.evaluate<number>("window.wholeAt");
  await frame.locator(result).waitFor();
  await page.waitForLoadState("networkidle");

  const wasm = await requests.find((request) => request.url().endsWith(".wasm"))?.response();
  if (wasm?.headers()["content-encoding"] !== "gzip") throw new Error("The client was not served with gzip.");
  const earlyBytes = bytesBy((await frame.evaluate<number>("performance.timeOrigin")) + buttonMs);
  const own = requests.filter((request) => request.frame() === frame);
  const [bytes, shift] = [await gzippedBytes(own), shiftBefore ?? (await layoutShift(frame))];
  await device.close();
  return { buttonMs, wholeMs, earlyBytes, bytes, shift };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function run(): Promise<void> {
  const [server, browser, host] = await Promise.all([
    startServer({ assets: true, bare: true }),
    launchChromium(),
    hostDist(),
  ]);
  const lastYear = new Date().getUTCFullYear() - 1;
  let users = 0;
  const regular = async () => {
    const user = `user-${users++}`;
    const months = ["09", "10", "11"].map((month) => ({
      user,
      month: `${lastYear}-${month}`,
      mask: 0x3fff_ffff,
    }));
    await server.ok("PATCH", `/users/${user}`, { time_zone: ZONE });
    await server.ok("POST", "/programs/daily/imports", { months });
    return server.tokenFor(user);
  };
  /** As in docs/embedding.md, it asks its backend for a token once the card is ready. */
  const hostPage = async () => {
    const script = `onmessage = async ({ source, data }) =>
      data.type === "daybit:ready" && source.postMessage(await (await fetch("token.json")).json(), "*")`;
    const frame = `<iframe src="${server.url}/embed/" width="370" height="780"></iframe>`;
    host.files.set("token.json", JSON.stringify({ type: "daybit:token", token: await regular() }));
    host.files.set("host.html", `<script>${script}</script>${frame}`);
    return `${host.url}/host.html`;
  };
  const cases: Record<string, [address: () => Promise<string>, result: string]> = {
    "The page, by a link": [async () => `${server.url}/#token=${await regular()}`, ".paid"],
    "The page, a new user": [
      async () => `${server.url}/#token=${await server.tokenFor(`new-${users++}`)}`,
      ".paid",
    ],
    "The card, with the token in its address": [
      async () => `${server.url}/embed/#token=${await regular()}`,
      ".paid",
    ],
    "The card, with a token that its host fetches": [hostPage, ".paid"],
    "The page, signed out": [async () => server.url, "[role=grid]"],
  };
  try {
    console.log(`Cold load at 1.6 Mbit/s and ${ROUND_TRIP_MS} ms, medians of ${RUNS}`);
    for (const [name, [address, result]] of Object.entries(cases)) {
      const runs: Awaited<ReturnType<typeof load>>[] = [];
      for (let index = 0; index < RUNS; index++) runs.push(await load(browser, await address(), result));
      const typical = (measure: keyof (typeof runs)[0]) => median(runs.map((run) => run[measure]));
      const after = (ms: number, bytes: number) =>
        `${(ms / 1000).toFixed(2)} s and ${(bytes / 1000).toFixed(0)} KB`;
      const button = after(typical("buttonMs"), typical("earlyBytes"));
      const whole = after(typical("wholeMs"), typical("bytes"));
      console.log(
        `  ${name}: button after ${button}, whole after ${whole}, layout shift ${typical("shift")}`,
      );
    }
  } finally {
    host.stop();
    await Promise.all([browser.close(), server.stop()]);
  }
}
