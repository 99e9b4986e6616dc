// The built client in Chromium.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium, type Browser, type BrowserContext, type BrowserContextOptions } from "playwright-core";
import type { Locator, Page, Request } from "playwright-core";
import { eventually, startServer, type Server, type ServerOptions } from "./server.ts";

const DAY_MS = 86_400_000;
/** A little over the client's own, within which it takes a second press nearby for a stray one. */
const DOUBLE_TAP_MS = 520;
const QUIET_MS = 400;

const pressedAt = new WeakMap<Page, number>();
let pressesAreSpaced = false;

/** Playwright is quicker than a finger. Tests of double taps use the mouse and the touchscreen directly. */
function spacePresses(page: Page): void {
  if (pressesAreSpaced) return;
  pressesAreSpaced = true;
  const locators = Object.getPrototypeOf(page.locator("body"));
  for (const method of ["click", "dblclick", "tap"]) {
    const press = locators[method];
    locators[method] = async function (this: Locator, ...options: unknown[]): Promise<void> {
      await sleep(Math.max(0, (pressedAt.get(this.page()) ?? -Infinity) + DOUBLE_TAP_MS - performance.now()));
      await press.apply(this, options);
      pressedAt.set(this.page(), performance.now());
    };
  }
}

/** The headless shell is lighter, and shows no notifications. */
export function launchChromium({ whole = true } = {}): Promise<Browser> {
  const executablePath = whole ? process.env.CHROMIUM : process.env.CHROMIUM_SHELL;
  assert.ok(executablePath, "Run this through `scripts/with-tools --test`, which finds Chromium.");
  return chromium.launch({ executablePath });
}

/** A server and a browser for one test file. A test fails if a page throws or breaks its own policy. */
export class Stage {
  server!: Server;
  browser!: Browser;
  /** Uncaught errors and policy violations. A test that expects one takes it out. */
  faults: string[] = [];
  #devices: BrowserContext[] = [];
  #callsUnderWay = new Set<Request>();
  #lastCallAt = 0;

  constructor({
    wholeBrowser = false,
    ...options
  }: ServerOptions & { clock: string; wholeBrowser?: boolean }) {
    before(async () => {
      [this.server, this.browser] = await Promise.all([
        startServer({ assets: true, ...options }),
        launchChromium({ whole: wholeBrowser }),
      ]);
    });
    afterEach(async () => {
      await Promise.all(this.#devices.splice(0).map((device) => device.close()));
      this.#callsUnderWay.clear();
      await this.server.setClock(options.clock);
      assert.deepEqual(this.faults.splice(0), []);
    });
    after(() => Promise.all([this.browser?.close(), this.server?.stop()]));
  }

  /** A blank tab in a browser profile of its own. */
  async device(options: BrowserContextOptions = {}): Promise<Page> {
    const defaults = { locale: "en-US", timezoneId: "UTC", serviceWorkers: "block" } as const;
    const device = await this.browser.newContext({ ...defaults, ...options });
    this.#devices.push(device);
    device.on("weberror", (fault) => this.faults.push(fault.error().message));
    device.on("console", (line) => {
      if (/violates .*Content Security Policy/.test(line.text())) this.faults.push(line.text());
    });
    device.on("request", (call) => call.url().includes("/api/") && this.#callsUnderWay.add(call));
    const ended = (call: Request) => {
      if (this.#callsUnderWay.delete(call)) this.#lastCallAt = performance.now();
    };
    device.on("requestfinished", ended).on("requestfailed", ended);
    const page = await device.newPage();
    spacePresses(page);
    return page;
  }

  /** Moves the clock once no page is calling, so that the test's next action is what meets an expired token. */
  async expireTokensAt(instant: string): Promise<void> {
    // A call that a navigation cut off may never be reported as ended.
    const deadline = performance.now() + 5000;
    do await sleep(QUIET_MS);
    while (
      performance.now() < deadline &&
      (this.#callsUnderWay.size > 0 || performance.now() - this.#lastCallAt < QUIET_MS)
    );
    await this.server.setClock(instant);
  }

  /** Opens the page as an app's user, and waits for the calendar. */
  async visit(user: string, page?: Page, site = this.server.url): Promise<Page> {
    page ??= await this.device();
    await page.goto(`${site}/#token=${await this.server.tokenFor(user)}`);
    await reachCalendar(page);
    return page;
  }

  /** Creates an account on the page. */
  async signUp(page: Page): Promise<{ key: string; user: string }> {
    await page.goto(this.server.url);
    await button(page, "Get started").click();
    const key = await page.getByRole("group", { name: "Your recovery key" }).innerText();
    await reachCalendar(page);
    return { key, user: (await this.server.ok("POST", "/tokens", { recovery_key: key })).user };
  }

  /** A token that has expired once the clock is a minute on. */
  async briefToken(user: string): Promise<string> {
    return (await this.server.ok("POST", `/users/${user}/tokens`, { expires_in: 30 })).token;
  }

  grant(user: string, points: number, id = "gift", note?: string): Promise<unknown> {
    return this.server.ok("PUT", `/programs/daily/users/${user}/ledger/${id}`, { points, note });
  }

  summary(user: string, program = "daily"): Promise<any> {
    return this.server.ok("GET", `/programs/${program}/users/${user}`);
  }

  /** Checks in on each # of a picture whose last day holds `now`, and leaves the clock there. */
  async live(user: string, picture: string, now: string, program = "daily"): Promise<void> {
    for (const [index, day] of [...picture].entries()) {
      await this.server.setClock(
        new Date(Date.parse(now) - (picture.length - 1 - index) * DAY_MS).toISOString(),
      );
      if (day === "#")
        await this.server.ok("POST", `/programs/${program}/users/${user}/check-ins`, { time_zone: "UTC" });
    }
  }
}

/** With several programs the page opens on the overview, and this goes on to the one that it last showed. */
async function reachCalendar(page: Page): Promise<void> {
  await page.locator("[role=grid], .program ol").filter({ visible: true }).first().waitFor();
  if (await page.locator(".overview").count()) await page.evaluate("location.hash = '#/program'");
  await page.getByRole("grid").waitFor();
}

type Scope = Pick<Page, "getByRole" | "getByText">;

export function button(scope: Scope, name: string): Locator {
  return scope.getByRole("button", { name, exact: true });
}

/** Waits for a day of the calendar, such as `June 3, 2025, missed`. */
export async function dayCell(scope: Scope, name: string): Promise<Locator> {
  const cell = scope.getByRole("gridcell", { name });
  await cell.waitFor();
  return cell;
}

export function see(scope: Scope, text: string | RegExp): Promise<void> {
  return scope.getByText(text).first().waitFor();
}

export function seeStreak(scope: Pick<Page, "locator">, days: number): Promise<void> {
  return scope.locator(".streak .count", { hasText: new RegExp(`^${days}$`) }).waitFor();
}

export function goTo(page: Page, view: string): Promise<void> {
  return page.getByRole("link", { name: view }).click();
}

/** `name` is the language's own, such as 中文. */
export async function chooseLanguage(page: Page, name: string): Promise<void> {
  const [tag] = await page.locator("language-switch select:visible").selectOption({ label: name });
  await page.locator(`html[lang="${tag}"]`).waitFor();
}

/** Presses a button that asks first, and then the dialog's. */
export async function confirm(scope: Scope, ask: string, answer: string): Promise<void> {
  await button(scope, ask).click();
  await button(scope.getByRole("dialog"), answer).click();
}

/** The server gets the next requests to these addresses, and the page gets no reply. */
export async function loseReplies(page: Page, url: string, times = 1): Promise<void> {
  await page.route(url, (route) => route.fetch().then(() => route.abort()), { times });
}

/** Has the page ask the server again, as it does when it is looked at. */
export function wake(scope: Pick<Page, "evaluate">): Promise<void> {
  return scope.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))");
}

export function seeWhose(page: Page, name: string): Promise<void> {
  return page.locator(".whose").getByText(name, { exact: true }).waitFor();
}

/** Waits until `read` gives this value. */
export function settlesAt<T>(read: () => Promise<T>, expected: T): Promise<void> {
  return eventually(async () => assert.deepEqual(await read(), expected), 30_000);
}

export async function assertAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  // Preloading would fetch the style sheet again, and finds nothing that these rules need.
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
