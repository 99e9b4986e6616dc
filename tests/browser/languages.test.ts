import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { loaded, signIn } from "../console/console.ts";
import { button, chooseLanguage, see, settlesAt, Stage } from "../support/browser.ts";
import { recordRequests } from "../support/page-load.ts";
import { faultsInText, hostWithPseudoLanguage, PSEUDO, pseudo } from "../support/pseudo-language.ts";
import type { StaticHost } from "../support/static-host.ts";

const NOW = "2025-06-18T10:00:00Z";
const stage = new Stage({ clock: NOW });

let hosted: Promise<StaticHost> | undefined;
const pseudoSite = () => (hosted ??= hostWithPseudoLanguage(stage.server.url));
after(async () => (await hosted)?.stop());

/** Each view's address, and something that is there once it has loaded. */
const VIEWS = {
  history: ".ledger li",
  leaderboard: ".leaders",
  timelines: ".strip .on",
  settings: "main select",
};
const SCREENS = [
  "",
  "retention",
  "segments",
  "leaderboard",
  "programs",
  "timelines",
  "events",
  "webhooks",
  "keys",
  "users?user=1",
];
const NAMES = ["Daybit", "UTC", "Asia", "Tokyo", "daily", "activity", "Markdown"];

/** A user with every kind of day, a name and a mark. The id is in no alphabet. */
async function busyUser(): Promise<string> {
  const [{ server }, user] = [stage, "1"];
  if ((await stage.summary(user)).total_days > 0) return user;
  await stage.live(user, "#######.##.#.#", NOW);
  await server.ok("POST", `/programs/daily/users/${user}/make-ups`, { date: "2025-06-15" });
  await server.ok("PUT", `/programs/daily/users/${user}/badge`);
  await server.ok("PATCH", `/users/${user}`, { display_name: "Ζωή" });
  await server.ok("POST", `/timelines/activity/users/${user}/marks`, {});
  return user;
}

for (const width of [320, 1200]) {
  const open = async () => {
    const viewport = { width, height: 800 };
    const page = await stage.device({ locale: PSEUDO.tag, viewport, timezoneId: "Asia/Tokyo" });
    const faults: string[] = [];
    const check = async (screen: string, loaded: string) => {
      await page.locator(loaded).first().waitFor();
      faults.push(...(await faultsInText(page, NAMES)).map((fault) => `${screen || "overview"}: ${fault}`));
    };
    return { page, faults, check, site: (await pseudoSite()).url, user: await busyUser() };
  };

  test(`a language that is one more file covers the page and the card, and fits ${width} px`, async () => {
    const { page, faults, check, site, user } = await open();
    await page.goto(`${site}/`);
    await see(page, pseudo("One tap a day"));
    await check("welcome", ".pitch");
    await page.goto("about:blank");
    await stage.visit(user, page, site);
    await check("today", ".excused[data-date]");
    await page.locator(".missed.offered").first().click();
    await check("make-up", "dialog[open]");
    await page.keyboard.press("Escape");
    await page.locator("dialog[open]").waitFor({ state: "hidden" });
    for (const [view, loaded] of Object.entries(VIEWS)) {
      await page.goto(`${site}/#/${view}`);
      await check(view, loaded);
    }
    await page.goto(`${site}/embed/#token=${await stage.server.tokenFor(user)}`);
    await check("card", "[role=grid]:visible");
    assert.deepEqual(faults, []);
  });

  test(`it covers the console too, and fits ${width} px`, async () => {
    const { page, faults, check, site } = await open();
    await page.goto(`${site}/console/`);
    await check("sign-in", ".sign-in");
    await signIn(page, stage.server.apiKey);
    await loaded(page);
    for (const screen of SCREENS) {
      await page.goto("about:blank");
      await page.goto(`${site}/console/#/${screen}`);
      await loaded(page);
      await check(screen, "main");
    }
    assert.deepEqual(faults, []);
  });
}

test("the check finds text that is cut off, broken or left in English", async () => {
  const page = await stage.device();
  await page.setContent(`
    <p style="width: 20px; overflow: hidden">κομμένο</p>
    <p style="width: 20px; overflow-wrap: anywhere">σπασμένο</p>
    <p>Hard-coded</p><p>χωράει Daybit</p>`);
  assert.deepEqual(await faultsInText(page, NAMES), [
    "sticks out: κομμένο",
    "broken inside a word: σπασμένο",
    "not translated: Hard-coded",
  ]);
});

test("a browser downloads one language, also for use offline, until the user chooses another", async () => {
  const page = await stage.device({ locale: "zh-TW", serviceWorkers: "allow" });
  const asked = recordRequests(page);
  const languagesOf = (urls: string[]) =>
    urls.flatMap((url) => /\.([\w-]+)\.txt$/.exec(url)?.[1] ?? []).sort();
  const kept = async () =>
    languagesOf(
      await page.evaluate(async () => {
        const [name] = await caches.keys();
        return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
      }),
    );
  await stage.visit("frugal", page);
  await settlesAt(kept, ["zh-CN"]);
  assert.deepEqual(languagesOf(asked.map((request) => request.url())), ["zh-CN"]);

  await chooseLanguage(page, "English");
  await settlesAt(kept, ["en", "zh-CN"]);
});

test("a language that cannot be downloaded leaves the page and the list as they were", async () => {
  const page = await stage.visit("stranded");
  await page.route("**/*.txt", (route) => route.abort());
  const list = page.getByRole("combobox", { name: "Language" });
  await list.selectOption("zh-CN");
  await settlesAt(() => list.inputValue(), "en");
  await button(page, "Check in").waitFor();
});

test("a change of language keeps what was typed in each form", async () => {
  const values = (page: Page) =>
    page.locator("main :is(input, select)").evaluateAll((all) => all.map((one: any) => one.value));
  const survives = async (page: Page, english: string, chinese: string) => {
    await button(page, english).waitFor();
    for (const input of await page.locator("main input[type=text]").all()) await input.fill("half typed");
    for (const list of await page.locator("main select").all()) await list.selectOption({ index: 2 });
    const typed = await values(page);
    assert.ok(typed.length > 0);
    await chooseLanguage(page, "中文");
    await button(page, chinese).waitFor();
    assert.deepEqual(await values(page), typed, english);
    await chooseLanguage(page, "English");
  };
  const visitor = await stage.device();
  await visitor.goto(stage.server.url);
  await survives(visitor, "Sign in", "登录");

  const page = await stage.visit("typist");
  for (const [view, english, chinese] of [
    ["settings", "Save", "保存"],
    ["leaderboard", "Join the leaderboard", "加入排行榜"],
    ["timelines", "Mark range", "标记这段"],
  ]) {
    await page.goto(`${stage.server.url}/#/${view}`);
    await survives(page, english, chinese);
  }
});

// It comes last, since it adds a program.
test("the overview, and a program with every rule, are translated and fit 320 px", async () => {
  const [{ server }, user, site] = [stage, "2", (await pseudoSite()).url];
  await server.ok("PUT", "/programs/1", {
    name: "Γιόγκα",
    user_access: "write",
    schedule: { weekdays: ["monday", "friday"] },
    goal: { amount: 3, unit: "γύροι" },
    pauses: { days_per_year: 9 },
    user_edits: true,
    items: { mat: { label: "Στρώμα" } },
    rewards: { daily: [5, { points: 5, items: { mat: 1 } }] },
    boosts: [{ percent: 150, to: "2025-06-30" }],
  });
  await server.ok("PUT", `/programs/1/users/${user}/ledger/gift`, { points: 5, items: { mat: 2 } });
  await server.ok("PUT", `/programs/1/users/${user}/pauses/away`, { from: "2025-06-20", to: "2025-06-22" });
  const page = await stage.device({ locale: PSEUDO.tag, viewport: { width: 320, height: 800 } });
  const faults: string[] = [];
  const check = async (loaded: string) => {
    await page.locator(loaded).first().waitFor();
    faults.push(...(await faultsInText(page, NAMES)).map((fault) => `${loaded}: ${fault}`));
  };
  await page.goto(`${site}/#token=${await server.tokenFor(user)}`);
  await check(".overview:not([aria-busy]) ol");
  await button(page, "Γιόγκα").click();
  await check("td.paused");
  for (const [tool, loaded] of [
    ["Note", "textarea"],
    ["Pause", "dialog input"],
  ]) {
    await button(page, pseudo(tool)).click();
    await check(loaded);
    await page.keyboard.press("Escape");
  }
  await page.goto(`${site}/#/history`);
  await check(".ledger .gain");
  assert.deepEqual(faults, []);
});
