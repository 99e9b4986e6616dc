// Keeps the page's own files, so that it opens offline. It never sees to the API, the card or the console.

declare const self: ServiceWorkerGlobalScope;
/** scripts/build-client fills these in, so each release is a new worker with a new cache. */
declare const RELEASE: string;
declare const FILES: string;

const PATIENCE_MS = 3000;

const site = self.registration.scope;
const cacheName = `daybit ${site} ${RELEASE}`;
const config = `${site}config.json`;
const files = FILES.split(" ").map((name) => site + name);
/** The page registers the worker with its language, so that no other catalogue is downloaded. */
const language = new URLSearchParams(location.search).get("language");
const isForOthers = (url: string) => language && url.endsWith(".txt") && !url.endsWith(`.${language}.txt`);

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === site || url === `${site}index.html`) {
    event.respondWith(freshOrKept(fetch(event.request), site));
  } else if (url === config) {
    event.respondWith(freshOrKept(fetchConfig(), config));
  } else if (files.includes(url)) {
    event.respondWith(kept(url).then((reply) => reply ?? fetch(event.request)));
  }
});

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request(site, { cache: "no-cache" }), ...files.filter((url) => !isForOthers(url))]);
  await fetchConfig();
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const isOlder = (name: string) => name.startsWith(`daybit ${site} `) && name !== cacheName;
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** It changes without a release, and that it is missing is worth keeping too. */
async function fetchConfig(): Promise<Response> {
  const reply = await fetch(config, { cache: "no-cache" });
  if (reply.status < 500) await (await caches.open(cacheName)).put(config, reply.clone());
  return reply;
}

/** The network comes first, so that a new release shows at once, unless it is down or slow. */
async function freshOrKept(fresh: Promise<Response>, url: string): Promise<Response> {
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([fresh.catch(() => undefined), tooSlow]);
  return reply && reply.status < 500 ? reply : ((await kept(url)) ?? fresh);
}

function kept(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true });
}

export {};
