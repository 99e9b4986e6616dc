// Deploys, and creates the secrets that the Worker does not have yet.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { newSecret, ROOT, SECRET_NAMES, stop, WRANGLER_ENV } from "./wrangler.ts";

// Only these, since any other way to choose the Worker would have to reach `secret list` too.
const { values: flags } = parseArgs({
  options: { "dry-run": { type: "boolean" }, name: { type: "string" } },
});
const target = flags.name === undefined ? [] : ["--name", flags.name];

function deployedSecrets(): string[] {
  const options = { cwd: ROOT, env: WRANGLER_ENV, encoding: "utf8" } as const;
  const listed = spawnSync("wrangler", ["secret", "list", "--format", "json", ...target], options);
  if (listed.status === 0) return JSON.parse(listed.stdout).map((secret: { name: string }) => secret.name);
  if (/Worker ".*" not found/.test(listed.stderr)) return [];
  // Going on without the list could replace a secret that is in use.
  console.error(listed.stderr ?? listed.error);
  stop("could not list the Worker's secrets, so nothing was deployed. See docs/operating.md on logging in.");
}

/** Cloudflare never shows a secret again, so it is saved before it is sent. */
function saveNewSecrets(names: string[], folder: string): string {
  const file = path.join(folder, `${new Date().toISOString().replaceAll(":", "")}.json`);
  const secrets = Object.fromEntries(names.map((name) => [name, newSecret()]));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flag: "wx" });
  return file;
}

function deployedAddress(outputFile: string): string | undefined {
  const lines = readFileSync(outputFile, "utf8").trim().split("\n");
  const records: { type: string; targets?: string[] }[] = lines.map((line) => JSON.parse(line));
  return records
    .find((record) => record.type === "deploy")
    ?.targets?.find((url) => url.startsWith("https://"));
}

const scratch = mkdtempSync(path.join(tmpdir(), "daybit-deploy-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const dryRun = flags["dry-run"] === true;
const present = dryRun ? [] : deployedSecrets();
const missing = SECRET_NAMES.filter((name) => !present.includes(name));
const secretsFile =
  missing.length > 0 && saveNewSecrets(missing, dryRun ? scratch : path.join(ROOT, ".secrets"));
if (secretsFile && !dryRun) console.log(`daybit: made ${missing.join(" and ")}, saved in ${secretsFile}`);

const outputFile = path.join(scratch, "output.jsonl");
const deployed = spawnSync(
  "wrangler",
  [
    "deploy",
    ...target,
    ...(dryRun ? ["--dry-run"] : []),
    ...(secretsFile ? ["--secrets-file", secretsFile] : []),
  ],
  { cwd: ROOT, env: { ...WRANGLER_ENV, WRANGLER_OUTPUT_FILE_PATH: outputFile }, stdio: "inherit" },
);
if (deployed.status !== 0) stop("wrangler could not deploy.");

if (dryRun) {
  console.log("daybit: the dry run passed. Nothing was uploaded.");
} else {
  const url = deployedAddress(outputFile) ?? "https://YOUR-ROUTE";
  console.log(`
Daybit is deployed.

  Page     ${url}/
  Console  ${url}/console/   (sign in with API_KEY)
  Health   ${url}/api/v1/health
`);
}
