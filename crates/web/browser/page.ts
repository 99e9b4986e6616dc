// The entry of index.html and of embed/index.html, which hold it inline.

import { EarlyApi } from "./head-start.ts";
import { cardOption, isEmbedded, prepareCard } from "./page/card.ts";
import { EarlyCheckIn } from "./page/early-check-in.ts";
import { handOver } from "./page/hand-over.ts";
import { keepForOffline } from "./page/offline.ts";
import "./page/push.ts";
import { linkToken, visitOfTab } from "./page/visit.ts";
import { start, startUnframed } from "./start.ts";

/** How long the Wasm waits for the early view, which a slow API or a slow host may hold up. */
const HEAD_START_MS = 500;

const site = new URL(isEmbedded ? ".." : ".", location.href);

if (isEmbedded) {
  prepareCard();
  void start(site, { language: cardOption("lang"), first: openCard });
} else {
  void startUnframed(site, { first: openPage }).then(() => keepForOffline(site));
}

async function openPage(catalogue: Promise<void>): Promise<void> {
  const early = new EarlyCheckIn(catalogue);
  const visit = visitOfTab();
  // A link that is opened in this tab may be another user's.
  addEventListener("hashchange", () => early.close());
  handOver(early);
  if (visit === "signed-out") void new EarlyApi().get("/deployment");
  else if (visit) await headStart(early.open(visit.token, visit.program, visit.wantsOverview));
}

function openCard(catalogue: Promise<void>): Promise<void> {
  const early = new EarlyCheckIn(catalogue);
  handOver(early);
  const shown = new Promise<void>((resolve) => {
    const open = () => {
      const token = document.documentElement.dataset.token ?? linkToken();
      if (token) void early.open(token, cardOption("program") ?? "daily").then(resolve);
    };
    open();
    addEventListener("daybit:token", open);
  });
  return headStart(shown);
}

/** A Wasm that the service worker has kept takes no bandwidth, and need not wait. */
async function headStart(shown: Promise<void>): Promise<void> {
  if (!isEmbedded && navigator.serviceWorker?.controller) return;
  // The first use of Intl loads its tables, which is better done while the replies are on their way.
  setTimeout(() => new Date().toLocaleString());
  await Promise.race([shown, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
}
