// The entry of index.html and of embed/index.html.

import { prepareCard } from "./card.ts";
import { getEarly } from "./head-start.ts";
import { start, startUnframed } from "./start.ts";

const site = new URL(".", import.meta.url);
const embedded = "embedded" in document.documentElement.dataset;

if (embedded) {
  prepareCard();
  void start(site, warmUp, new URLSearchParams(location.search).get("lang"));
} else {
  void startUnframed(site, warmUp).then(keepForOffline);
}

/** Uses the wait for the Wasm, which only a first visit has. */
function warmUp(deployment: string): void {
  const api = `${deployment}/api/v1`;
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  const program = (embedded && new URLSearchParams(location.search).get("program")) || "daily";
  if (token) {
    const summary = `/programs/${encodeURIComponent(program)}/users/me`;
    for (const route of ["/programs", "/users/me", summary]) getEarly(api + route, token);
  } else if (!embedded && !navigator.serviceWorker?.controller) {
    getEarly(`${api}/deployment`);
  }
  // The first use of Intl loads its tables.
  new Date().toLocaleString();
}

async function keepForOffline(): Promise<void> {
  if (window.top !== window || !("serviceWorker" in navigator)) return;
  // Offline, or where workers are blocked, the page works without one.
  const register = () =>
    navigator.serviceWorker
      .register(new URL(`service-worker.js?language=${document.documentElement.lang}`, site))
      .then((registration) => registration.update())
      .catch(() => {});
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || register());
  addEventListener("daybit:language", register);
  await register();
}
