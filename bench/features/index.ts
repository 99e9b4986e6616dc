// Every feature, on a store of the usual size and on one of ten times that.
import { startRedis } from "../../tests/cli/redis-server.ts";
import { launchChromium } from "../../tests/support/browser.ts";
import { startServer } from "../../tests/support/server.ts";
import { hostDist } from "../../tests/support/static-host.ts";
import { untilQuiet } from "../load.ts";
import { RUNS } from "../report.ts";
import { apiFeatures, webhookDelivery } from "./api.ts";
import { commandFeatures } from "./command.ts";
import { type Feature, timeAll } from "./feature.ts";
import { startReceiver } from "../../scripts/demo/receiver.ts";
import { screenFeatures, signInEverywhere, type Tabs } from "./screens.ts";
import { fill, type Store } from "./store.ts";

const SCALES = [1, 10];
/** Screens, deliveries and commands take far longer than a call, so they get fewer runs. */
const [SCREEN_RUNS, LONG_RUNS] = [Math.min(RUNS, 3), 1];

export async function run(): Promise<void> {
  const receiver = await startReceiver();
  const stops: (() => unknown)[] = [receiver.stop];
  try {
    const api = apiFeatures(receiver);

    const stores: Store[] = [];
    for (const scale of SCALES) {
      const server = await startServer({
        vars: { ALLOW_PRIVATE_WEBHOOKS: "true", PUSH_HOSTS: receiver.url },
      });
      stops.push(() => server.stop());
      stores.push(await fill(server, scale, receiver.url));
    }
    const sizes = stores.map(({ members, scale }) => `${members.length} users and ${365 * scale} days`);
    console.log(`  Times with ${sizes.join(", and with ")}`);
    // Each table starts once the background work of the one before has ended.
    const time = async (title: string, table: Record<string, Feature>, runs: number): Promise<void> => {
      await Promise.all(stores.map(({ server }) => untilQuiet(server.pid)));
      console.log(`\n  ${title}`);
      await timeAll(stores, table, runs);
    };

    const browser = await launchChromium();
    stops.push(() => browser.close());
    const tabs: Tabs = new Map();
    for (const store of stores) {
      const host = await hostDist();
      stops.push(host.stop);
      host.files.set("config.json", JSON.stringify({ api_url: store.server.url }));
      const page = await browser.newPage({ locale: "en-US", timezoneId: "UTC", serviceWorkers: "block" });
      await signInEverywhere(page, host.url, store);
      tabs.set(store, { page, site: host.url });
    }
    await time("Screens", screenFeatures(tabs), SCREEN_RUNS);
    await browser.close();

    for (const [title, table] of Object.entries(api)) await time(title, table, RUNS);
    await time(
      "A webhook",
      { "100 events, and 1,000, until all have come": webhookDelivery(receiver) },
      LONG_RUNS,
    );

    const redis = await startRedis();
    stops.push(redis.stop);
    await time("The command", commandFeatures(redis), LONG_RUNS);
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
}
