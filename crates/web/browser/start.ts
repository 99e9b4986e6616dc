// What has to happen before the Wasm runs, for the page, the card and the console alike.

import { findDeployment, restrictTo } from "./deployment.ts";
import "./head-start.ts";
import "./language-switch.ts";
import { loadPreferredLanguage, tr } from "./words.ts";

type Meanwhile = (deployment: string) => void;

/** Loads the client. `site` is the folder that `dist/` was copied to. */
export async function start(site: URL, meanwhile?: Meanwhile, language?: string | null): Promise<void> {
  try {
    const [deployment, client] = await Promise.all([findDeployment(site), import(link("client"))]);
    restrictTo(new URL(deployment).origin);
    document.documentElement.dataset.deployment = deployment;
    meanwhile?.(deployment);
    await loadPreferredLanguage(language);
    await client.default({ module_or_path: link("wasm") });
  } catch (error) {
    const why = (error as Error).message;
    await explain(() => tr("start-failed", { why }), language);
  }
}

/** Like `start`, but not inside a frame. A static host may send no header to say so. */
export function startUnframed(site: URL, meanwhile?: Meanwhile): Promise<void> {
  return window.top === window ? start(site, meanwhile) : explain(() => tr("start-framed"));
}

/** Trunk writes these links, with the hashed names of the files. */
function link(id: "client" | "wasm"): string {
  return (document.getElementById(id) as HTMLLinkElement).href;
}

async function explain(message: () => string, language?: string | null): Promise<void> {
  const noCatalogue = (error: Error) => `Daybit could not start: ${error.message}`;
  document.getElementById("splash")?.append(await loadPreferredLanguage(language).then(message, noCatalogue));
}
