// The main path in the two engines that the other tests do not use.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { By, until, type WebDriver } from "selenium-webdriver";
import { ENGINES, launch } from "../support/other-browsers.ts";
import { eventually, startServer, type Server } from "../support/server.ts";
import { hostDist } from "../support/static-host.ts";

const PATIENCE_MS = 60_000;
const CHECKED_IN = "[role=grid] [aria-current=date].checked-in";

let server: Server;
before(async () => (server = await startServer({ assets: true, clock: "2025-06-18T10:00:00Z" })));
after(() => server.stop());

function find(browser: WebDriver, selector: string) {
  return browser.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
}

/** It tries again, since a button that has just appeared takes no press. */
function press(browser: WebDriver, name: string): Promise<void> {
  const button = By.xpath(`//button[normalize-space() = "${name}"]`);
  return eventually(() => browser.findElement(button).click(), PATIENCE_MS);
}

function see(browser: WebDriver, selector: string, text: string): Promise<void> {
  const read = () => browser.findElement(By.css(selector)).getText();
  return eventually(async () => assert.equal(await read(), text), PATIENCE_MS);
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name}: sign up, check in, reload, and change the language`, async (t) => {
    const browser = await launch(t, engine);
    await browser.get(server.url);
    await press(browser, "Get started");
    const key = await find(browser, "code[aria-label='Your recovery key']").getText();
    const { user } = await server.ok("POST", "/tokens", { recovery_key: key });
    await press(browser, "I have saved it");
    await press(browser, "Check in");
    await find(browser, CHECKED_IN);
    assert.equal((await server.ok("GET", `/programs/daily/users/${user}`)).total_days, 1);

    await browser.navigate().refresh();
    await find(browser, CHECKED_IN);
    await see(browser, ".streak .count", "1");
    assert.equal(
      await browser.executeScript("return document.documentElement.scrollWidth > innerWidth"),
      false,
    );

    await find(browser, "language-switch option[value=zh-CN]").click();
    await see(browser, ".tap", "今日已签到");
  });

  test(`${name}: the card takes a token and a tap in another site, before the Wasm is there`, async (t) => {
    const [host, files] = [await hostDist(), await hostDist()];
    t.after(host.stop);
    t.after(files.stop);
    files.files.set("config.json", JSON.stringify({ api_url: server.url }));
    const release = files.hold(/\.wasm$/);
    const script = `onmessage = ({ source, data }) => {
      if (data.type === "daybit:ready") source.postMessage({ type: "daybit:token", token }, "*");
      if (data.type === "daybit:resize") document.querySelector("iframe").height = data.height;
      if (data.type === "daybit:check-in") document.querySelector("p").append(data.streak + ", " + data.paid);
    }`;
    const token = JSON.stringify(await server.tokenFor(name));
    const frame = `<iframe src="${files.url}/embed/" width="400"></iframe>`;
    host.files.set("host.html", `<script>token = ${token}; ${script}</script><p></p>${frame}`);

    const browser = await launch(t, engine);
    // Another host name makes it another site, whose frames get storage of their own or none.
    await browser.get(`${host.url.replace("127.0.0.1", "localhost")}/host.html`);
    await browser.switchTo().frame(0);
    // The driver aims first and clicks after, so the frame must have stopped growing.
    await browser.wait(() => browser.executeScript("return innerHeight > 600"), PATIENCE_MS);
    await press(browser, "Check in");
    await see(browser, "#early .streak .count", "1");
    const fetched = `return performance.getEntriesByName("${files.url}/config.json").length`;
    assert.equal(await browser.executeScript(fetched), 1, "the preloaded file was fetched again");
    release();
    await find(browser, CHECKED_IN);
    await browser.switchTo().defaultContent();
    await see(browser, "p", "1, 10");
  });
}
