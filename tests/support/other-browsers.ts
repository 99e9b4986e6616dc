// Debian's Firefox and WebKit, through WebDriver. `scripts/with-tools --soak` provides them.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import type { TestContext } from "node:test";
import { Builder, type WebDriver } from "selenium-webdriver";
import { freePort } from "./commands.ts";
import { eventually } from "./server.ts";

interface Engine {
  /** The command that starts its driver. */
  driver(port: number): string[];
  capabilities(): object;
}

export const ENGINES: Record<string, Engine> = {
  Firefox: {
    driver: (port) => ["geckodriver", `--port=${port}`, `--websocket-port=0`],
    capabilities: () => ({
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: execSync("command -v firefox-esr", { encoding: "utf8" }).trim(),
        args: ["-headless"],
      },
    }),
  },
  WebKit: {
    // It has no headless mode.
    driver: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: () => ({ browserName: "MiniBrowser" }),
  },
};

/** A browser with an empty profile, which ends with the test. */
export async function launch(t: TestContext, engine: Engine): Promise<WebDriver> {
  const port = await freePort();
  const [command, ...args] = engine.driver(port);
  const driver = spawn(command, args, { detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  const url = `http://127.0.0.1:${port}`;
  const browser = eventually(() => fetch(`${url}/status`), 60_000).then(() =>
    new Builder().usingServer(url).withCapabilities(engine.capabilities()).build(),
  );
  t.after(() => browser.then((browser) => browser.quit()).finally(() => process.kill(-driver.pid!)));
  return browser;
}
