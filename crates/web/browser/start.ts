// What has to happen before the Wasm runs, for the page, the card and the console alike.

import "./head-start.ts";

type Meanwhile = (deployment: string) => void;

const root = document.documentElement;
const chinese = navigator.language.startsWith("zh");

/** Loads the client. `site` is the folder that `dist/` was copied to. */
export async function start(site: URL, meanwhile?: Meanwhile): Promise<void> {
  try {
    const [deployment, client] = await Promise.all([findDeployment(site), import(link("client"))]);
    restrictTo(new URL(deployment).origin);
    root.dataset.deployment = deployment;
    meanwhile?.(deployment);
    await client.default({ module_or_path: link("wasm") });
  } catch (error) {
    explain(`${chinese ? "Daybit 无法启动：" : "Daybit could not start: "}${(error as Error).message}`);
  }
}

/** Like `start`, but not inside a frame. A static host may send no header to say so. */
export async function startUnframed(site: URL, meanwhile?: Meanwhile): Promise<void> {
  if (window.top === window) return start(site, meanwhile);
  explain(chinese ? "此页面不能嵌入其他网站。" : "This page cannot be shown inside another site.");
}

export async function findDeployment(site: URL): Promise<string> {
  const reply = await fetch(new URL("config.json", site));
  // For a missing file, object stores answer 403 and single-page hosts answer with the page.
  const isPage = reply.ok && reply.headers.get("content-type")?.includes("html");
  if (isPage || [403, 404].includes(reply.status)) return location.origin;

  const address = (await reply.json().catch(() => undefined))?.api_url;
  if (!/^https?:\/\/[^/]/.test(address)) {
    throw new Error('config.json must look like {"api_url": "https://daybit.example.com"}');
  }
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/(\/api\/v1)?\/*$/, "");
}

/** The policy in the HTML cannot know the API's origin. Policies add up, so this one narrows it. */
export function restrictTo(origin: string): void {
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = `connect-src 'self' ${origin}; img-src 'self' data: ${origin}`;
  document.head.append(policy);
}

/** Trunk writes these links, with the hashed names of the files. */
function link(id: "client" | "wasm"): string {
  return (document.getElementById(id) as HTMLLinkElement).href;
}

function explain(message: string): void {
  document.getElementById("splash")?.append(message);
}
