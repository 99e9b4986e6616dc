// The entry of index.html and of embed/index.html.

import { prepareCard } from "./card.ts";
import { start, startUnframed } from "./start.ts";

const site = new URL(".", import.meta.url);

if ("embedded" in document.documentElement.dataset) {
  prepareCard();
  void start(site);
} else {
  void startUnframed(site).then(keepForOffline);
}

async function keepForOffline(): Promise<void> {
  if (window.top !== window || !("serviceWorker" in navigator)) return;
  // Offline, or where workers are blocked, the page works without one.
  const register = () =>
    navigator.serviceWorker
      .register(new URL("service-worker.js", site))
      .then((registration) => registration.update())
      .catch(() => {});
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || register());
  await register();
}
