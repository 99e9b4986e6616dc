// Keeps the page's own files, so that it opens offline, and shows reminders.
// Requests for the API, the card and the console pass it by.

import { wordReminder, type Reminder } from "./page/notification.ts";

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

self.addEventListener("push", (event) => event.data && event.waitUntil(remind(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage());
});

async function remind(reminder: Reminder): Promise<void> {
  const catalogueOf = (tag: string | null) => files.find((url) => url.endsWith(`.${tag}.txt`));
  const lang = [reminder.language, language].find(catalogueOf) ?? "en";
  const url = catalogueOf(lang)!;
  // A push must show something, so without its catalogue it shows the program's name alone.
  const catalogue = await kept(url)
    .then(async (reply) => (reply ?? (await fetch(url))).text())
    .catch(() => "");
  const [title, body] = wordReminder(reminder, lang, catalogue);
  // A notification replaces the one with the same tag, so a program's reminders do not pile up.
  const options = { body, lang, tag: reminder.program, renotify: true, icon: `${site}icon-192.png` };
  await self.registration.showNotification(title, options);
}

async function openPage(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window" });
  const open = tabs.find(({ url }) => [site, `${site}#/`, `${site}#/program`].includes(url));
  await (open ? open.focus() : self.clients.openWindow(site));
}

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

/** config.json can change between releases, so each fetch renews the copy. A 404 is kept too: it has a meaning. */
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
