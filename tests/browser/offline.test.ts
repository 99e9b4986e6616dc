import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { button, confirm, dayCell, see, seeStreak, settlesAt, Stage } from "../support/browser.ts";
import { hostDist, type StaticHost } from "../support/static-host.ts";

const NOW = "2025-06-18T20:00:00Z";
const stage = new Stage({ clock: NOW });

interface Phone {
  page: Page;
  site: StaticHost;
  setOffline(offline: boolean): Promise<void>;
}

/** A phone that has been online once, so that the service worker holds the page. */
async function phoneOf(t: TestContext, user: string): Promise<Phone> {
  const site = await hostDist("/app");
  t.after(site.stop);
  site.files.set("config.json", JSON.stringify({ api_url: stage.server.url }));
  const page = await stage.device({ serviceWorkers: "allow", viewport: { width: 390, height: 800 } });
  await page.clock.install();
  await stage.visit(user, page, site.url);
  await settlesAt(() => page.evaluate("navigator.serviceWorker.controller?.state"), "activated");
  const setOffline = (offline: boolean) => {
    site.down = offline;
    return page.context().setOffline(offline);
  };
  return { page, site, setOffline };
}

test("Chromium finds the page installable", async () => {
  const page = await stage.visit("installer", await stage.device({ serviceWorkers: "allow" }));
  const devtools = await page.context().newCDPSession(page);
  const { errors, url } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, url], [[], `${stage.server.url}/manifest.json`]);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's profile is a private one, where nothing is installed.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("it opens offline with the last known calendar, and a tap waits for the network", async (t) => {
  await stage.live("commuter", "##.", NOW);
  const { page, setOffline } = await phoneOf(t, "commuter");
  await setOffline(true);
  await page.reload();
  await see(page, /You are offline. This is your calendar as of Jun 18, 8:00\sPM./);
  await dayCell(page, "June 17, 2025, checked in");

  await button(page, "Check in").click();
  await button(page, "Pending").waitFor();
  await page.reload();
  await dayCell(page, "June 18, 2025, waiting to be sent");
  assert.equal((await stage.summary("commuter")).checked_in_today, false);

  const sent = page.waitForRequest("**/check-ins");
  await setOffline(false);
  assert.deepEqual((await sent).postDataJSON(), { date: "2025-06-18" });
  await dayCell(page, "June 18, 2025, checked in");
  await page.getByText("You are offline.").waitFor({ state: "hidden" });
});

test("a tap whose day ended offline marks no other day, and the make-up is offered", async (t) => {
  await stage.live("hiker", "###.", NOW);
  const { page, setOffline } = await phoneOf(t, "hiker");
  await setOffline(true);
  await button(page, "Check in").click();
  await button(page, "Pending").waitFor();

  await stage.server.setClock("2025-06-19T08:00:00Z");
  await page.clock.fastForward("12:00:00");
  await dayCell(page, "June 19, 2025, not checked in yet");
  await setOffline(false);
  await see(page, "June 18 ended before your check-in could be sent.");
  assert.equal((await stage.summary("hiker")).total_days, 3);

  await confirm(page, "Make up", "Make up");
  await dayCell(page, "June 18, 2025, made up");
  await seeStreak(page, 4);
  assert.equal(await page.getByText("ended before").count(), 0);
});

test("offline, the streak lasts for as long as the server said that it would", async (t) => {
  await stage.live("castaway", "#######", NOW);
  const { page, setOffline } = await phoneOf(t, "castaway");
  await setOffline(true);
  await page.clock.fastForward(2 * 86_400_000);
  await dayCell(page, "June 20, 2025, not checked in yet");
  await seeStreak(page, 7);
  await page.clock.fastForward(86_400_000);
  await seeStreak(page, 0);
});

test("a pending tap is not sent for the next user of the device, and waits for its own", async (t) => {
  const { page, site, setOffline } = await phoneOf(t, "lender");
  await setOffline(true);
  await button(page, "Check in").click();
  await button(page, "Pending").waitFor();
  await page.goto("about:blank");
  await setOffline(false);

  await stage.visit("borrower", page, site.url);
  await dayCell(page, "June 18, 2025, not checked in yet");
  await stage.visit("lender", page, site.url);
  await dayCell(page, "June 18, 2025, checked in");
  assert.equal((await stage.summary("lender")).total_days, 1);
  assert.equal((await stage.summary("borrower")).total_days, 0);
});

test("a link that is opened offline erases no calendar, and shows nobody else's", async (t) => {
  await stage.live("camper", "##.", NOW);
  const { page, site, setOffline } = await phoneOf(t, "camper");
  const open = async (token: string) => {
    await page.goto("about:blank");
    await page.goto(`${site.url}/#token=${token}`);
  };
  await setOffline(true);
  await open(await stage.server.tokenFor("stranger"));
  await see(page, "The server cannot be reached.");
  assert.equal(await page.getByRole("grid").count(), 0);

  await open(await stage.briefToken("camper"));
  await dayCell(page, "June 17, 2025, checked in");
});

test("the service worker leaves the folders beside the page alone", async (t) => {
  const { page, site } = await phoneOf(t, "operator");
  for (const folder of ["console", "reference", "embed"]) {
    site.files.set(`${folder}/index.html`, `<title>${folder}</title>`);
    const reply = await page.goto(`${site.url}/${folder}/`);
    assert.deepEqual([await page.title(), reply?.fromServiceWorker()], [folder, false]);
  }
});

test("a new release replaces the cached one, which holds only the page's own files", async (t) => {
  const { page, site, setOffline } = await phoneOf(t, "upgrader");
  const [oldCache] = await page.evaluate<string[]>("caches.keys()");
  const kept = await page.evaluate<string[]>(
    `caches.open("${oldCache}").then((cache) => cache.keys()).then((keys) => keys.map((key) => key.url))`,
  );
  const names = kept
    .map((url) => url.replace(`${site.url}/`, ""))
    .filter((name) => !name.startsWith("page-"));
  assert.deepEqual(names.sort(), ["", "config.json", "icon.svg", "manifest.json"]);

  const release = oldCache.split(" ").at(-1)!;
  const edit = (name: string, from: string, to: string) =>
    site.files.set(name, `${site.files.get(name)}`.replace(from, to));
  edit("index.html", "<title>Daybit", "<title>Next");
  edit("service-worker.js", release, "next");
  await page.reload();
  assert.equal(await page.title(), "Next");
  await settlesAt(() => page.evaluate("caches.keys()"), [oldCache.replace(release, "next")]);

  await setOffline(true);
  await page.reload();
  await page.getByRole("grid").waitFor();
  assert.equal(await page.title(), "Next");
});
