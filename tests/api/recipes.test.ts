// Runs the shell blocks of docs/recipes. A comment with a time moves the clock, and `# →` gives part of the reply.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { eventually, startServer } from "../support/server.ts";

const TIME = /^# (\d{4}-\d\d-\d\d) (\d\d:\d\d) ([+-]\d\d:\d\d)$/;
const REPLY = "# → ";

/** The shell function that a recipe defines, and its calls and comments in order. */
function readRecipe(file: string): { api: string; steps: string[] } {
  const text = readFileSync(`docs/recipes/${file}`, "utf8");
  const [setUp, ...blocks] = [...text.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);
  const steps = blocks.flatMap((block) => block.split(/^(?=api |# )/m)).map((step) => step.trim());
  // The rest of the set-up names the reader's server and key, and the test has its own.
  return { api: setUp.match(/^api\(\).*/m)![0], steps };
}

/** `actual`, without the fields that `shown` leaves out. Lists keep their length. */
function partOf(actual, shown) {
  if (!(actual instanceof Object && shown instanceof Object)) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => partOf(item, shown[index]));
  return Object.fromEntries(Object.keys(shown).map((key) => [key, partOf(actual[key], shown[key])]));
}

for (const file of readdirSync("docs/recipes")) {
  test(`${file} runs as it is written`, async (context) => {
    const server = await startServer({ clock: "2027-02-28T12:00:00Z" });
    context.after(() => server.stop());
    const env = { ...process.env, DAYBIT_URL: server.url, DAYBIT_API_KEY: server.apiKey, no_proxy: "*" };
    const { api, steps } = readRecipe(file);
    assert.ok(steps.some((step) => step.startsWith(REPLY)));

    async function run(call: string, shown?: { code?: string }) {
      const { stdout } = await promisify(execFile)("sh", ["-ec", `${api}\n${call}`], { env });
      const reply = JSON.parse(stdout);
      assert.equal(reply.code, shown?.code, `${call}\n${stdout}`);
      if (shown) assert.deepEqual(partOf(reply, shown), shown, `${call}\n${stdout}`);
    }

    for (const [index, step] of steps.entries()) {
      if (step.startsWith(REPLY)) continue;
      const next = steps[index + 1];
      const shown = next?.startsWith(REPLY) ? JSON.parse(next.slice(REPLY.length)) : undefined;
      if (TIME.test(step)) await server.setClock(step.replace(TIME, "$1T$2:00$3"));
      // A reminder reaches the feed from a background job.
      else if (step.startsWith('api GET "/events')) await eventually(() => run(step, shown), 30_000);
      else await run(step, shown);
    }
  });
}
