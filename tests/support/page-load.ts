// Measures of a page's first load, for the budget test and the benchmark.
import { gzipSync } from "node:zlib";
import type { Page, Request } from "playwright-core";

export function recordRequests(page: Page): Request[] {
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  return requests;
}

/** The replies' bodies, and the files that the browser fetches for itself, out of a page's sight. */
export async function gzippedBytes(requests: Request[]): Promise<number> {
  const own = ["icon.svg", "manifest.json", "icon-192.png", "service-worker.js"];
  const urls = requests.map((request) => request.url());
  const unseen = own.map((name) => new URL(name, urls[0]).href).filter((url) => !urls.includes(url));
  const bodies = await Promise.all([
    ...requests.map((request) =>
      request.response().then((reply) => (reply?.ok() ? reply.body() : Buffer.alloc(0))),
    ),
    ...unseen.map((url) => fetch(url).then((reply) => reply.arrayBuffer())),
  ]);
  return bodies.reduce((sum: number, body) => sum + gzipSync(body).length, 0);
}

/** The sum of all layout shifts since the page began to load. */
export function layoutShift(page: Page): Promise<number> {
  return page.evaluate(`(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
  })()`);
}
