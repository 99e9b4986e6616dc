// The browser's side of Web Push, for src/bin/page/push.rs.

/** How long the service worker may take to install, on a first visit. */
const PATIENCE_MS = 15_000;

const pushes = {
  /** Safari on a phone has these only for a page on the home screen. */
  isSupported: () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window,

  askPermission: async () => (await Notification.requestPermission()) === "granted",

  async subscribe(applicationServerKey: string): Promise<void> {
    const manager = await pushManager();
    await (await manager.getSubscription())?.unsubscribe();
    await manager.subscribe({ userVisibleOnly: true, applicationServerKey });
  },

  /** The subscription, as the JSON that the API takes. */
  async current(): Promise<string | undefined> {
    const subscription = await (await pushManager()).getSubscription();
    if (!subscription) return;
    const { endpoint, keys } = subscription.toJSON();
    return JSON.stringify({ endpoint, keys, language: document.documentElement.lang });
  },

  unsubscribe(): void {
    pushManager()
      .then(async (manager) => (await manager.getSubscription())?.unsubscribe())
      .catch(() => {});
  },
};

function pushManager(): Promise<PushManager> {
  return new Promise((resolve, reject) => {
    void navigator.serviceWorker.ready.then((registration) => resolve(registration.pushManager));
    setTimeout(reject, PATIENCE_MS, new Error("There is no service worker."));
  });
}

Object.assign(window, { pushes });
