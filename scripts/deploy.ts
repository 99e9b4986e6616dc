// Deploys to Cloudflare, and creates the secrets that the Worker does not have yet.
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { checkLocation, chooseLocation } from "./deploy/location.ts";
import { deployedSecrets, saveSecrets } from "./deploy/secrets.ts";
import { Target } from "./deploy/target.ts";
import { upload } from "./deploy/upload.ts";
import { newSecret, SECRET_NAMES, stop } from "./wrangler.ts";

const OPTIONS = {
  "dry-run": { type: "boolean" },
  name: { type: "string" },
  account: { type: "string" },
  location: { type: "string" },
} as const;

function readFlags(): { "dry-run"?: boolean; name?: string; account?: string; location?: string } {
  try {
    return parseArgs({ options: OPTIONS }).values;
  } catch (error) {
    stop(`${(error as Error).message}\nThe options are --${Object.keys(OPTIONS).join(", --")}.`);
  }
}

const flags = readFlags();
const target = new Target(flags);
const configuredLocation = target.config.vars?.LOCATION_HINT;
if (configuredLocation !== undefined && flags.location !== undefined) {
  stop("wrangler.toml sets LOCATION_HINT, so leave out --location.");
}
checkLocation(flags.location ?? configuredLocation);

if (flags["dry-run"]) {
  if (!target.run(["deploy", "--dry-run"])) stop("wrangler refused the dry run.");
  console.log("daybit: the dry run passed. Nothing was uploaded.");
  process.exit();
}

const present = await deployedSecrets(target);
const missing = SECRET_NAMES.filter((name) => !present.includes(name));
const secrets = Object.fromEntries(missing.map((name) => [name, newSecret()]));

// Without its secrets, a Worker has answered no request and so has placed nothing yet.
const undecided =
  missing.length > 0 && configuredLocation === undefined && !present.includes("LOCATION_HINT");
const location = flags.location ?? (undecided ? await chooseLocation() : undefined);
// Cloudflare keeps a secret from one deploy to the next, and forgets a variable that is not sent again.
if (location !== undefined) secrets.LOCATION_HINT = location;

const secretsFile = Object.keys(secrets).length > 0 ? saveSecrets(secrets) : undefined;
const result = upload(target, secretsFile);
if (result.outcome === "declined") {
  if (secretsFile) rmSync(secretsFile);
  stop("nothing was deployed, since wrangler's question was declined.");
}
if (result.outcome === "failed") stop("wrangler could not deploy. It is safe to run this again.");

const url = result.url ?? "https://YOUR-ROUTE";
console.log(`
Daybit is deployed.

  Page     ${url}/
  Console  ${url}/console/   (sign in with API_KEY)
  Health   ${url}/api/v1/health
`);
if (location !== undefined) console.log(`daybit: data that is not placed yet will be kept in ${location}.`);
