import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT, stop } from "../wrangler.ts";
import { ask, canAsk, listChoices } from "./ask.ts";
import type { Target } from "./target.ts";

/** The names of the Worker's secrets. As the first call to Cloudflare, this also settles the account. */
export async function deployedSecrets(target: Target): Promise<string[]> {
  const listed = target.read(["secret", "list", "--format", "json"]);
  if (listed.status === 0) return JSON.parse(listed.stdout).map((secret: { name: string }) => secret.name);
  if (/Worker ".*" not found/.test(listed.stderr)) return [];
  if (target.account === undefined && /More than one account/.test(listed.stderr)) {
    target.account = await chooseAccount(target);
    return deployedSecrets(target);
  }
  // Going on without the list could replace a secret that is in use.
  console.error(listed.stderr ?? listed.error);
  stop("could not list the Worker's secrets, so nothing was deployed. See docs/operating.md on logging in.");
}

async function chooseAccount(target: Target): Promise<string> {
  const user = target.read(["whoami", "--json"]);
  if (user.status !== 0) stop(`you have several accounts: choose one with --account ID.\n${user.stderr}`);
  const accounts: { id: string; name: string }[] = JSON.parse(user.stdout).accounts;
  if (!canAsk) {
    const names = Object.fromEntries(accounts.map(({ id, name }) => [id, name]));
    stop(`you have several accounts: choose one with --account ID.\n${listChoices(names)}`);
  }
  const numbered = Object.fromEntries(accounts.map(({ name }, index) => [index + 1, name]));
  const { id } = accounts[Number(await ask("Which account is this deployment on?", numbered)) - 1];
  console.log(`daybit: to skip this question, add account_id = "${id}" at the top of wrangler.toml.`);
  return id;
}

/** Cloudflare never shows a secret again, so it is saved before it is sent. */
export function saveSecrets(secrets: Record<string, string>): string {
  const folder = path.join(ROOT, ".secrets");
  const file = path.join(folder, `${new Date().toISOString().replaceAll(":", "")}.json`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flag: "wx" });
  console.log(`daybit: saved ${Object.keys(secrets).join(", ")} in ${file}`);
  return file;
}
