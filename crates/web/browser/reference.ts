// The entry of reference/index.html, which draws the deployment's own OpenAPI document.

import { findDeployment, restrictTo } from "./deployment.ts";
import type { OpenApi } from "./reference/openapi.ts";
import { page } from "./reference/page.ts";

const splash = document.getElementById("splash");
try {
  const deployment = await findDeployment(new URL("..", import.meta.url));
  restrictTo(new URL(deployment).origin);
  const base = `${deployment}/api/v1`;
  const reply = await fetch(`${base}/openapi.json`);
  if (!reply.ok) throw new Error(`${reply.url} answered ${reply.status}`);
  splash?.replaceWith(page((await reply.json()) as OpenApi, base));
  // The browser looked for the fragment's target before there was one.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
} catch (error) {
  splash?.append(`The reference could not be loaded: ${(error as Error).message}`);
}
