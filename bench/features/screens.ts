// The page as the veteran, and the console, in Chromium.
import type { Page } from "playwright-core";
import type { Feature } from "./feature.ts";
import { type Store, VETERAN } from "./store.ts";

/** A tab for each store, on a site that calls that store's API. */
export type Tabs = Map<Store, { page: Page; site: string }>;

interface Screen {
  /** Under the site's address. */
  open: string;
  /** It is ready when this selector matches and nothing is loading. */
  until: string;
  /** The label of a button, and what it leads to. Only this press is then timed. */
  press?: { button: string; until: string };
}

const calendar = { open: "#/program", until: ".year i.checked-in[title^='2025-01']" };
const inConsole = (place: string): Screen => ({ open: `console/#/${place}`, until: "main .title-bar" });

const SCREENS: Record<string, Screen> = {
  "The page: until the month and the year show": calendar,
  "The page: the month before": {
    ...calendar,
    press: { button: "Previous month", until: "[role=grid][aria-label='May 2025']" },
  },
  "The page: the year before": {
    ...calendar,
    press: { button: "Previous year", until: ".year i.checked-in[title^='2024']" },
  },
  "The page: history": { open: "#/history", until: ".ledger li" },
  "The page: leaderboard": { open: "#/leaderboard", until: ".leaders li" },
  "The page: timelines": { open: "#/timelines", until: ".strip-row" },
  "The page: settings": { open: "#/settings", until: ".badge-preview" },
  "The console: overview": inConsole(""),
  "The console: retention": inConsole("retention"),
  "The console: segments": inConsole("segments"),
  "The console: the veteran": inConsole(`users?user=${VETERAN}`),
  "The console: leaderboard": inConsole("leaderboard"),
  "The console: programs": inConsole("programs"),
  "The console: timelines": inConsole("timelines"),
  "The console: events": inConsole("events"),
  "The console: webhooks": inConsole("webhooks"),
  "The console: keys": inConsole("keys"),
  "The console: audit": inConsole("audit"),
};

/** Looks in every frame. Playwright's own waits look at intervals that grow to half a second. */
function shown(page: Page, selector: string): Promise<void> {
  return page.evaluate(`new Promise((resolve, reject) => {
    const selector = ${JSON.stringify(selector)};
    const isReady = () => document.querySelector(selector) && !document.querySelector(".spinner");
    const look = () => (isReady() ? setTimeout(resolve) : requestAnimationFrame(look));
    requestAnimationFrame(look);
    setTimeout(() => reject(new Error(location.hash + " never showed " + selector)), 30_000);
  })`);
}

/** The tab then stays signed in to the page and to the console. */
export async function signInEverywhere(page: Page, site: string, { server, token }: Store): Promise<void> {
  await page.goto(`${site}/#token=${token}`);
  await shown(page, calendar.until);
  await page.goto(`${site}/console/`);
  await page.locator("input[type=password]").fill(server.apiKey);
  await page.keyboard.press("Enter");
  await shown(page, inConsole("").until);
}

export function screenFeatures(tabs: Tabs): Record<string, Feature> {
  const featureOf =
    ({ open, until, press }: Screen): Feature =>
    async (store) => {
      const { page, site } = tabs.get(store)!;
      const load = async (): Promise<void> => {
        await page.goto(`${site}/${open}`, { waitUntil: "commit" });
        await shown(page, until);
      };
      // Otherwise an address that differs only in its fragment would load nothing.
      await page.goto("about:blank");
      if (!press) return load;
      await load();
      await page.getByRole("button", { name: press.button }).focus();
      return () => page.keyboard.press("Enter").then(() => shown(page, press.until));
    };
  return Object.fromEntries(Object.entries(SCREENS).map(([name, screen]) => [name, featureOf(screen)]));
}
