// The TypeScript client, installed from its tarball outside the checkout.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { member, serve, times } from "../support/api.ts";
import { scratchFolder } from "../support/commands.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });
const folder = scratchFolder();
const env = { ...process.env, DAYBIT_URL: server.url, DAYBIT_API_KEY: server.apiKey };
const write = (name, text) => writeFileSync(path.join(folder, name), text);
async function run(program, args) {
  const done = promisify(execFile)(program, args, { cwd: folder, env });
  return (await done.catch((failure) => assert.fail(`${failure.stdout}${failure.stderr}`))).stdout;
}

const [tarball] = (await run(path.resolve("scripts/pack-typescript-client"), [folder])).match(/\S+\.tgz/);
write("package.json", '{"type": "module"}');
await run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", tarball]);
write("entry.js", 'export * from "daybit-client";');
const { createDaybit, DaybitError, feed, pages } = await import(
  pathToFileURL(path.join(folder, "entry.js")).href
);

const M = "/programs/{program}/users/{user}";
const of = (user, query = {}) => ({ params: { path: { program: "daily", user }, query } });
const connect = (options = {}) => createDaybit({ url: `${server.url}/`, token: server.apiKey, ...options });

/** A client whose first requests get these answers. */
function failing(answers, options = {}) {
  const sent = [];
  const send = (request) => (answers[sent.push(request) - 1] ?? fetch)(request);
  return { sent, daybit: connect({ fetch: send, ...options }) };
}
const refusal = (status, code, wait) => async () =>
  Response.json({ status, code, detail: "No." }, { status, headers: { "retry-after": wait } });
const lostReply = async (request) => {
  await fetch(request);
  throw new TypeError("fetch failed");
};

test("the README's examples have the right types and run, and wrong calls do not compile", async () => {
  const readme = readFileSync(path.join(folder, "node_modules/daybit-client/README.md"), "utf8");
  const examples = [...readme.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code).join("");
  write("readme.ts", `declare const process: { env: Record<string, string | undefined> };\n${examples}`);
  write(
    "wrong.ts",
    `import { createDaybit, DaybitError } from "daybit-client";
     const daybit = createDaybit({ url: "" });
     // @ts-expect-error
     await daybit.get("/nowhere");
     // @ts-expect-error
     await daybit.get("/users/{user}");
     // @ts-expect-error
     await daybit.post("/keys", { body: { name: "a", role: "root" } });
     // @ts-expect-error
     (await daybit.get("/keys")).secrets;
     // @ts-expect-error
     export const isTypo = (error: DaybitError) => error.code === "not_enough_pints";`,
  );
  await run("tsc", ["--strict", "--target", "es2023", "--module", "nodenext", "readme.ts", "wrong.ts"]);
  assert.match(
    await run("node", ["readme.js"]),
    /A streak of 1\n.*balance is 10.*check_in.*day.checked_in user-42/s,
  );
});

test("a refusal is a typed error, and is not sent again", async () => {
  const { sent, daybit } = failing([]);
  const error = await daybit.post(`${M}/make-ups`, { ...of("a/b"), body: {} }).catch((thrown) => thrown);
  assert.ok(error instanceof DaybitError);
  assert.deepEqual([error.status, error.code, error.field, sent.length], [422, "invalid_input", "date", 1]);
  await assert.rejects(daybit.get(M, of("..")), /`user` must not be/);
  assert.equal(await daybit.delete("/users/{user}/tokens", of("a/b")), undefined);
});

test("a write is sent again, with its body, until it is answered", async () => {
  const gateway = async () => new Response("<html>", { status: 502, headers: { "retry-after": "0" } });
  const { sent, daybit } = failing([lostReply, refusal(429, "rate_limited", "0"), gateway]);
  const params = { path: { program: "daily", user: "patient", id: "gift" } };
  const { points } = await daybit.put(`${M}/ledger/{id}`, { params, body: { points: 7 } });
  assert.deepEqual([points, sent.length], [7, 4]);
});

test("it waits as long as Retry-After says", async (t) => {
  const unavailable = refusal(503, "unavailable", "20");
  const { sent, daybit } = failing([unavailable, async () => Response.json({ keys: [] })]);
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const pass = async (ms) => {
    for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
    t.mock.timers.tick(ms);
  };
  const call = daybit.get("/keys");
  await pass(19_999);
  await pass(0);
  assert.equal(sent.length, 1);
  await pass(5001);
  assert.deepEqual(await call, { keys: [] });
});

test("it gives up after its retries, at a long wait, on an abort, and where a repeat would make a secret", async () => {
  const down = failing(
    times(9, () => refusal(503, "unavailable", "0")),
    { retries: 2 },
  );
  await assert.rejects(down.daybit.get("/keys"), { code: "unavailable" });
  assert.equal(down.sent.length, 3);
  const tomorrow = failing([refusal(429, "daily_limit_reached", "4000")]);
  await assert.rejects(tomorrow.daybit.get("/keys"), { retryAfter: 4000 });
  const slow = failing([refusal(429, "rate_limited", "60")]);
  await assert.rejects(slow.daybit.get("/keys", { signal: AbortSignal.timeout(20) }), {
    name: "TimeoutError",
  });
  const body = { name: "once", role: "read" };
  await assert.rejects(failing([lostReply]).daybit.post("/keys", { body }), /fetch failed/);
  assert.equal((await server.ok("GET", "/keys")).keys.length, 1);
});

test("pages follows the cursors to the end", async () => {
  for (const points of [1, 2, 3]) await server.ok("PUT", `${member("long")}/ledger/${points}`, { points });
  const daybit = connect();
  const read = await Array.fromAsync<any>(
    pages((cursor) => daybit.get(`${M}/ledger`, of("long", { cursor, limit: 2 }))),
  );
  assert.deepEqual(
    read.map(({ entries }) => entries.map(({ points }) => points)),
    [[3, 2], [1]],
  );
});

test("feed gives each event once, ends when it has caught up, and can go on waiting", async () => {
  const [daybit, users] = [connect(), ["fed-1", "fed-2", "fed-3"]];
  const [{ next_cursor: cursor }] = await Array.fromAsync<any>(feed(daybit, { cursor: "now" }));
  await daybit.post("/programs/{program}/check-ins", {
    params: { path: { program: "daily" } },
    body: { check_ins: users.map((user) => ({ user })) },
  });
  const read = await Array.fromAsync<any>(feed(daybit, { cursor, limit: 2 }));
  assert.deepEqual(read.flatMap(({ events }) => events.map(({ data }) => data.user)).sort(), users);

  const stop = new AbortController();
  const waiting = feed(daybit, { cursor: read.at(-1).next_cursor, pollSeconds: 0, signal: stop.signal });
  assert.deepEqual((await waiting.next()).value.events, []);
  await server.ok("POST", `${member("fed-4")}/check-ins`);
  assert.equal((await waiting.next()).value.events[0].data.user, "fed-4");
  stop.abort();
  await assert.rejects(waiting.next(), { name: "AbortError" });
});
