// Where the API is.

export async function findDeployment(site: URL): Promise<string> {
  // WebKit uses the preloaded file only for a request of exactly this kind.
  const reply = await fetch(new URL("config.json", site), { mode: "no-cors", credentials: "include" });
  // For a missing file, object stores answer 403 and single-page hosts answer with the page.
  const isPage = reply.ok && reply.headers.get("content-type")?.includes("html");
  if (isPage || [403, 404].includes(reply.status)) return location.origin;

  const address = (await reply.json().catch(() => undefined))?.api_url;
  if (address === "/") return location.origin;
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
