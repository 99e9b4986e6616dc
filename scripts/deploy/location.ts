// Where Cloudflare creates the shards. They never move afterwards.
import { stop } from "../wrangler.ts";
import { ask, canAsk, listChoices } from "./ask.ts";

/** Cloudflare's location hints. */
const REGIONS: Record<string, string> = {
  wnam: "Western North America",
  enam: "Eastern North America",
  sam: "South America",
  weur: "Western Europe",
  eeur: "Eastern Europe",
  apac: "Asia and the Pacific",
  "apac-ne": "Northeast Asia",
  "apac-se": "Southeast Asia",
  oc: "Oceania",
  afr: "Africa",
  me: "Middle East",
};

export function checkLocation(location: unknown): void {
  if (location === undefined || Object.hasOwn(REGIONS, String(location))) return;
  stop(
    `${JSON.stringify(location)} is not a location. Choose the one nearest your users:\n${listChoices(REGIONS)}`,
  );
}

/** `undefined` leaves it to Cloudflare. */
export async function chooseLocation(): Promise<string | undefined> {
  if (!canAsk) {
    console.log(`daybit: no location was chosen, so each shard will be created near its first caller, for good.
To choose, deploy again with --location before anything calls the API:\n${listChoices(REGIONS)}`);
    return undefined;
  }
  const question =
    "Where are most of your users, or the backend that calls for them? The data stays there for good.";
  const answer = await ask(question, { ...REGIONS, none: "near whoever calls each shard first" });
  return answer === "none" ? undefined : answer;
}
