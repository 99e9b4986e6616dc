// What the console's tests share.
import type { Locator, Page, Route } from "playwright-core";
import { addDays, importRows } from "../support/api.ts";
import { button, settlesAt, type Stage } from "../support/browser.ts";

/** A Wednesday. */
export const TODAY = "2025-06-18";
export const NOW = `${TODAY}T12:00:00Z`;

/** The rules that the form shows only for a program that has them. */
export const EVERY_ADDED_RULE = {
  schedule: { weekdays: ["friday", "monday", "wednesday"] },
  goal: { amount: 3, unit: "lessons" },
  late_hours: 12,
  reminders: { at: "20:15" },
  pauses: { days_per_year: 10 },
  user_edits: true,
  items: { "coupon-5": { label: "$5 coupon" }, card: { label: "Make-up card" } },
  rewards: {
    daily: [5, 10, { points: 20, items: { "coupon-5": 1 } }],
    cycle_by: "week",
    streak: { 7: { points: 50, items: { card: 2, "coupon-5": 1 } } },
    streak_repeats: true,
  },
  boosts: [
    { percent: 200, from: "2025-06-20", to: "2025-06-22" },
    { percent: 150, tag: "vip" },
  ],
  make_ups: { within_days: 7, per_month: 3, cost: { items: { card: 1 } } },
  freezes: { max_held: 2, cost: { points: 10, items: { "coupon-5": 1 } } },
};

export async function signIn(page: Page, key: string): Promise<void> {
  await page.locator("input[type=password]").fill(key);
  await page.keyboard.press("Enter");
}

/** Signs in at a place such as `retention?program=daily`, and waits until it has loaded. */
export async function openConsole(stage: Stage, place = "", page?: Page): Promise<Page> {
  page ??= await stage.device();
  await page.goto(`${stage.server.url}/console/#/${place}`);
  await signIn(page, stage.server.apiKey);
  await loaded(page);
  return page;
}

export async function loaded(page: Page): Promise<void> {
  await page.locator("main:has(.title-bar):not(:has(.spinner))").waitFor();
}

/** Defines a program, and imports a picture for each user: # checked in, + made up, and today last. */
export async function seed(
  stage: Stage,
  program: string,
  pictures: Record<string, string>,
  rules: object = {},
): Promise<void> {
  await stage.server.ok("PUT", `/programs/${program}`, rules);
  const months = Object.entries(pictures).flatMap(([user, picture]) => {
    const dates = (mark: string): string[] =>
      [...picture].flatMap((day, at) => (day === mark ? [addDays(TODAY, at + 1 - picture.length)] : []));
    return [...importRows(user, dates("#")), ...importRows(user, dates("+"), "made_up_mask")];
  });
  if (months.length > 0) await stage.server.ok("POST", `/programs/${program}/imports`, { months });
}

export function group(scope: Page | Locator, name: string): Locator {
  return scope.getByRole("group", { name, exact: true });
}

export function field(scope: Page | Locator, name: string): Locator {
  return scope.getByLabel(name, { exact: true });
}

export async function choose(scope: Page | Locator, name: string, label: string): Promise<void> {
  await scope.getByRole("combobox", { name, exact: true }).selectOption({ label });
}

/** Waits for the large figure of the group with this name. */
export function seeFigure(page: Page, name: string, value: string): Promise<void> {
  return settlesAt(() => group(page, name).locator(".value").innerText(), value);
}

/** Waits for the rows of the table's body, each as its cells that are not empty. */
export function seeRows(page: Page, rows: string[]): Promise<void> {
  const read = async (): Promise<string[]> =>
    (await page.locator("tbody tr").allInnerTexts()).map((row) =>
      row
        .split(/[\t\n]+/)
        .filter(Boolean)
        .join(" | "),
    );
  return settlesAt(read, rows);
}

/** Holds the next request to this address. The function that it gives lets it go, and waits for its reply. */
export async function holdNext(
  page: Page,
  address: RegExp,
  cause: () => Promise<unknown>,
): Promise<() => Promise<void>> {
  let hold!: (route: Route) => void;
  const held = new Promise<Route>((resolve) => (hold = resolve));
  await page.route(address, hold, { times: 1 });
  await cause();
  const route = await held;
  return async () => {
    const finished = page.waitForEvent("requestfinished", (request) => request === route.request());
    await route.continue();
    await finished;
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  };
}

export function press(scope: Page | Locator, name: string): Promise<void> {
  return button(scope, name).click();
}
