// Measures of a page's first load, for the budget test and the benchmark.
import { gzipSync } from "node:zlib";
import type { Frame, Page, Request } from "playwright-core";

export function recordRequests(page: Page): Request[] {
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  return requests;
}

export const ICONS_AND_MANIFEST = ["/icon.svg", "/manifest.json", "/icon-192.png"];

/** The replies' bodies, and the files that the browser fetches for itself, out of a page's sight. */
export async function gzippedBytes(
  requests: Request[],
  own = [...ICONS_AND_MANIFEST, "/service-worker.js"],
): Promise<number> {
  const urls = requests.map((request) => request.url());
  const unseen = own.map((name) => new URL(name, urls[0]).href).filter((url) => !urls.includes(url));
  // Each is fetched again from here, since Playwright waits without a limit for a reply or its body.
  const read = async (url: string, authorization?: string): Promise<ArrayBuffer> => {
    const headers: Record<string, string> = authorization ? { authorization } : {};
    const reply = await fetch(url, { headers, signal: AbortSignal.timeout(60_000) });
    return reply.arrayBuffer();
  };
  const reads = requests.filter((request) => request.method() === "GET");
  const bodies = await Promise.all([
    ...reads.map((request) => read(request.url(), request.headers().authorization)),
    ...unseen.map((url) => read(url)),
  ]);
  return bodies.reduce((sum: number, body) => sum + gzipSync(body).length, 0);
}

/** The sum of all layout shifts since the page began to load. */
export function layoutShift(page: Page | Frame): Promise<number> {
  return page.evaluate(`(async () => {
    await new Promise((drawn) => {
      requestAnimationFrame(() => requestAnimationFrame(drawn));
      setTimeout(drawn, 10_000);
    });
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
  })()`);
}
