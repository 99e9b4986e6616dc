// What has to happen before the Wasm runs, for the page, the card and the console alike.

import { findDeployment, restrictTo } from "./deployment.ts";
import "./head-start.ts";
import "./language-switch.ts";
import { loadPreferredLanguage, mayHaveChosenLanguage, tr } from "./words.ts";

export interface Options {
  /** The tag of a language that goes before the user's own. */
  language?: string | null;
  /** Runs once the API is found. The Wasm would crowd out its calls, and so is fetched only after it. */
  first?: (catalogue: Promise<void>) => Promise<void>;
}

/** Loads the client. `site` is the folder that `dist/` was copied to. */
export async function start(site: URL, { language, first }: Options = {}): Promise<void> {
  // The user's own choice is stored under the API's address. Without one, the language need not wait for that.
  const fetchedEarly = mayHaveChosenLanguage() ? undefined : loadPreferredLanguage(language);
  // Its failure is reported below.
  fetchedEarly?.catch(() => {});
  try {
    const deployment = await findDeployment(site);
    restrictTo(new URL(deployment).origin);
    document.documentElement.dataset.deployment = deployment;
    const catalogue = fetchedEarly ?? loadPreferredLanguage(language);
    await first?.(catalogue);
    const [client, wasm] = await Promise.all([import(file("client")), fetch(file("wasm")), catalogue]);
    await client.default({ module_or_path: wasm });
  } catch (error) {
    const why = (error as Error).message;
    await explain(() => tr("start-failed", { why }), language);
  }
}

/** Like `start`, but not inside a frame. A static host may send no header to say so. */
export function startUnframed(site: URL, options?: Options): Promise<void> {
  return window.top === window ? start(site, options) : explain(() => tr("start-framed"));
}

/** Trunk writes these, with the hashed names of the files. */
function file(id: "client" | "wasm"): string {
  return new URL((document.getElementById(id) as HTMLMetaElement).content, location.href).href;
}

async function explain(message: () => string, language?: string | null): Promise<void> {
  const noCatalogue = (error: Error) => `Daybit could not start: ${error.message}`;
  const text = await loadPreferredLanguage(language).then(message, noCatalogue);
  document
    .getElementById("splash")
    ?.append(Object.assign(document.createElement("p"), { textContent: text }));
}
