// The deploy script and the real wrangler, against a stand-in for Cloudflare's API.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { scratchFolder } from "../support/commands.ts";
import { Cloudflare } from "./cloudflare.ts";

const ON_A_TERMINAL = [
  "python3",
  "-c",
  "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))",
];

/** A checkout with a tiny Worker, and an account with nothing on it. */
async function setUp() {
  const [folder, cloudflare] = [scratchFolder(), await new Cloudflare().start()];
  after(() => cloudflare.stop());
  for (const name of ["scripts", "wrangler.toml", "package.json"])
    cpSync(name, path.join(folder, name), { recursive: true });
  for (const name of ["node_modules", "dist", "build/worker"])
    mkdirSync(path.join(folder, name), { recursive: true });
  symlinkSync(path.resolve("node_modules/wrangler"), path.join(folder, "node_modules/wrangler"));
  const classes = [...readFileSync("wrangler.toml", "utf8").matchAll(/class_name = "(\w+)"/g)];
  const worker = classes.map(([, name]) => `export class ${name} {}\n`).join("");
  writeFileSync(path.join(folder, "build/worker/index.js"), `${worker}export default {};`);

  /** With `answers`, it runs on a terminal, and types each one when its question appears. */
  async function deploy(flags: string[] = [], answers?: [RegExp, string][]) {
    const [program, ...args] = [
      ...(answers ? ON_A_TERMINAL : []),
      process.execPath,
      "scripts/deploy.ts",
      ...flags,
    ];
    const env = {
      PATH: process.env.PATH,
      HOME: folder,
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      CLOUDFLARE_API_BASE_URL: cloudflare.url,
      CLOUDFLARE_API_TOKEN: "for-the-stand-in",
    };
    const child = spawn(program, args, { cwd: folder, env, timeout: 120_000 });
    let [printed, answered] = ["", 0];
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        printed += chunk;
        if (!answers?.[0]?.[0].test(printed.slice(answered))) return;
        answered = printed.length;
        child.stdin.write(answers.shift()![1]);
      });
    }
    const [status] = await once(child, "close");
    assert.equal(printed.includes("Daybit is deployed"), status === 0, printed);
    assert.deepEqual(answers ?? [], [], printed);
    return { status, printed };
  }
  const saved = () => {
    const secrets = path.join(folder, ".secrets");
    const files = existsSync(secrets) ? readdirSync(secrets).sort() : [];
    return files.map((file) => JSON.parse(readFileSync(path.join(secrets, file), "utf8")));
  };
  return { cloudflare, deploy, saved };
}

test("a first deploy makes and saves both secrets, and a later one replaces none", async () => {
  const { cloudflare, deploy, saved } = await setUp();
  const { printed } = await deploy();
  const deployed = () =>
    ["API_KEY", "SIGNING_KEY"].map((name) => [name, cloudflare.binding("daybit", name).text]);
  assert.deepEqual(saved(), [Object.fromEntries(deployed())]);
  assert.match(printed, /https:\/\/daybit\.example\.workers\.dev\/console\//);
  assert.match(printed, /no location was chosen/);
  assert.ok(!printed.includes(saved()[0].API_KEY));

  assert.equal((await deploy(["--location", "apac"])).status, 0);
  assert.deepEqual(saved(), [Object.fromEntries(deployed()), { LOCATION_HINT: "apac" }]);
  assert.equal(cloudflare.binding("daybit", "LOCATION_HINT").text, "apac");

  cloudflare.failing = /secrets$/;
  assert.match((await deploy()).printed, /could not list the Worker's secrets/);
  assert.match((await deploy(["--location", "asia"])).printed, /"asia" is not a location/);
  assert.equal(saved().length, 2);
});

test("on a terminal it asks for the account and the location, and a declined question deploys nothing", async () => {
  const { cloudflare, deploy, saved } = await setUp();
  const second = { id: "b".repeat(32), name: "Second" };
  cloudflare.accounts.push(second);
  assert.match((await deploy()).printed, new RegExp(`--account ID.*${second.id}  Second`, "s"));

  await deploy(
    [],
    [
      [/Which account.*Type one/s, "2\r"],
      [/Where are.*Type one/s, "europe\r"],
      [/Type one/, "weur\r"],
    ],
  );
  assert.deepEqual([...cloudflare.workers.keys()], [`${second.id}/daybit`]);
  assert.equal(cloudflare.binding("daybit", "LOCATION_HINT", second.id).text, "weur");

  cloudflare.deployedFrom = "api";
  const { printed } = await deploy(["--account", second.id, "--location", "oc"], [[/like to continue/, "n"]]);
  assert.match(printed, /nothing was deployed/);
  assert.deepEqual(
    [saved().length, cloudflare.binding("daybit", "LOCATION_HINT", second.id).text],
    [1, "weur"],
  );
});

test("a retry takes over the empty KV namespace that a failed deploy left, but not one with data", async () => {
  const { cloudflare, deploy, saved } = await setUp();
  cloudflare.failing = /^PUT|versions$/;
  assert.equal((await deploy()).status, 1);
  const [left] = cloudflare.namespaces;
  cloudflare.failing = undefined;

  left.keys = ["masks/daily/user-42"];
  assert.match((await deploy()).printed, /may hold another's data/);
  left.keys = [];
  assert.equal((await deploy()).status, 0);
  assert.deepEqual(
    [cloudflare.binding("daybit", "MASKS").namespace_id, cloudflare.namespaces],
    [left.id, [left]],
  );
  assert.equal(cloudflare.binding("daybit", "API_KEY").text, saved().at(-1).API_KEY);
});

test("a deployment under another name shares no rate limit and no KV namespace", async () => {
  const { cloudflare, deploy } = await setUp();
  await deploy();
  await deploy(["--name", "other"]);
  const ids = ["daybit", "other"].flatMap((worker) =>
    ["ADDRESS_LIMIT", "USER_LIMIT", "MASKS"].map((name) => cloudflare.binding(worker, name).namespace_id),
  );
  assert.equal(new Set(ids).size, 6);
  assert.match(ids[3], /^[1-9]\d*$/);
});
