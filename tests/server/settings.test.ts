import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/commands.ts";
import { checkIn, savedSecrets, SECRETS, serveFrom } from "./calls.ts";

function fileWith(text: string): string {
  const file = path.join(scratchFolder(), "setting");
  writeFileSync(file, text);
  return file;
}

test("missing secrets are made once, for the owner's eyes only", async () => {
  const data = path.join(scratchFolder(), "new");
  const first = await serveFrom(data);
  const made = savedSecrets(data);
  assert.equal((await checkIn(first.url, "a", made.API_KEY)).status, 201);
  await first.stop();
  for (const name of [".", "secrets.env", "store"])
    assert.equal(statSync(path.join(data, name)).mode & 0o077, 0);
  assert.ok(!first.printed.join().includes(made.API_KEY));

  writeFileSync(path.join(data, "secrets.env"), `# Rotated\nSIGNING_KEY="${made.SIGNING_KEY}"`);
  const second = await serveFrom(data);
  assert.equal(savedSecrets(data).SIGNING_KEY, made.SIGNING_KEY);
  assert.equal((await checkIn(second.url, "b", made.API_KEY)).status, 401);
  assert.equal((await checkIn(second.url, "b", savedSecrets(data).API_KEY)).status, 201);
});

test("given secrets are in neither ps nor the data folder", async () => {
  const data = scratchFolder();
  const env = {
    API_KEY_FILE: fileWith(`${SECRETS.API_KEY}\n`),
    SIGNING_KEY: SECRETS.SIGNING_KEY,
    OPEN_SIGNUP_FILE: fileWith("true\n"),
  };
  const { url, pid } = await serveFrom(data, { env });
  assert.equal((await checkIn(url, "a")).status, 201);
  assert.equal((await (await fetch(`${url}/api/v1/deployment`)).json()).open_signup, true);

  const shown = execFileSync("ps", ["eww", String(pid)], { encoding: "utf8" });
  assert.match(shown, /API_KEY_FILE=/);
  for (const secret of Object.values(SECRETS)) {
    assert.ok(!shown.includes(secret));
    assert.equal(spawnSync("grep", ["-r", secret, data]).status, 1);
  }
  assert.ok(!existsSync(path.join(data, "secrets.env")));
});

test("it listens on loopback and publishes on demand unless told otherwise", () => {
  assert.match(
    execFileSync("build/server/daybit-server", ["--help"], { encoding: "utf8" }),
    /127\.0\.0\.1:8787/,
  );
  const { vars } = JSON.parse(readFileSync("build/server/lib/config.json", "utf8"));
  assert.deepEqual([vars.KV_PUBLISH, vars.OPEN_SIGNUP], ["on-demand", "false"]);
});

test("a wrong setting stops the start, and is named", async () => {
  const cluster = ["--cluster-addr", "127.0.0.1:0"];
  const WRONG: [Record<string, string>, RegExp, string[]?][] = [
    [{ API_KEY: "short" }, /API_KEY is too short/],
    [{ SIGNING_KEY_FILE: fileWith("") }, /SIGNING_KEY is too short/],
    [{ API_KEY_FILE: "/no/such/file" }, /cannot read API_KEY_FILE, \/no\/such\/file/],
    [{ ...SECRETS, API_KEY_FILE: fileWith("") }, /both API_KEY and API_KEY_FILE/],
    [{ OPEN_SIGNUP: "yes" }, /OPEN_SIGNUP is "yes", but must be true or false/],
    [{ KV_PUBLISH: "never" }, /KV_PUBLISH .* always or on-demand/],
    [{ USER_LIMIT: "0" }, /USER_LIMIT is "0"/],
    [{ WORKERD_CLUSTER_BUCKET: "s3://daybit" }, /without --cluster-addr/],
    [{}, /set API_KEY: every node/, cluster],
  ];
  for (const [env, error, args] of WRONG)
    await assert.rejects(serveFrom(scratchFolder(), { env }, args), error);
});
