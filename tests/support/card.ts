// A site of another origin that frames the card.
import type { TestContext } from "node:test";
import type { Frame, Page } from "playwright-core";
import { hostDist } from "./static-host.ts";

/** Opens a page that frames `url`, and keeps the messages that it gets. */
export async function frame(t: TestContext, page: Page, url: string, height = 900): Promise<Frame> {
  const site = await hostDist();
  t.after(site.stop);
  const listener = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>";
  site.files.set("host.html", `${listener}<iframe src="${url}" width="400" height="${height}"></iframe>`);
  await page.goto(`${site.url}/host.html`);
  return page.frames()[1];
}

/** The host's messages of one type. */
export function heard(page: Page, type: string): Promise<any[]> {
  return page.evaluate(`heard.filter(({ type }) => type === "daybit:${type}")`);
}

export function giveToken(page: Page, token: string): Promise<void> {
  return page.evaluate(`frames[0].postMessage({ type: "daybit:token", token: "${token}" }, "*")`);
}
