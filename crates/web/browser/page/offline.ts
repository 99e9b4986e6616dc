// Registers the service worker, which keeps the page's files.

export async function keepForOffline(site: URL): Promise<void> {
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
