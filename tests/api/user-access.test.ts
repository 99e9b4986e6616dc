// What `user_access` lets a user's own token do, by every route that names a program or a timeline.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve } from "../support/api.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });
const token = await server.tokenFor("a");
const [P, T, M, date] = ["/programs/shop", "/timelines/door", member("a", "shop"), "2025-06-09"];

const READS: [string, unknown?][] = [
  ...[P, `${P}/leaderboard`, M, `${M}/ledger`, `${M}/weeks/${date}`].map((path): [string] => [`GET ${path}`]),
  ...[`days/${date}`, "months/2025-06", "history"].flatMap((path): [string][] => [
    [`GET ${M}/${path}`],
    [`GET ${M}/${path}?revision=0`],
  ]),
  [`GET ${T}`],
  [`GET ${T}/users/a/days`],
  [`GET ${T}/users/a/days/${date}`],
  ["POST /users/a/timeline-queries", { date, query: { not: { timeline: "door" } } }],
];
const WRITES: [string, unknown?][] = [
  [`POST ${M}/check-ins`],
  [`POST ${M}/make-ups`, { date }],
  [`PUT ${M}/freezes/one`],
  [`POST ${T}/users/a/marks`, { on: false }],
];

const send = ([route, body]: [string, unknown?], caller = token) =>
  server.api(route.split(" ")[0], route.split(" ")[1], { token: caller, body });
const allow = (user_access) => Promise.all([P, T].map((route) => server.ok("PATCH", route, { user_access })));
const stored = () => server.ok("GET", "/users/a/export");

async function listed(caller?) {
  const { programs } = await server.ok("GET", "/programs", undefined, caller);
  const { timelines } = await server.ok("GET", "/timelines", undefined, caller);
  return [...programs, ...timelines].map((it) => `${it.program ?? it.timeline} ${it.rules.user_access}`);
}

// What a name that does not exist is answered with.
const unknown = await Promise.all([...READS, ...WRITES].map(async (call) => (await send(call)).body));

test("users write to programs and to activity, and only read a new timeline", async () => {
  await server.ok("PUT", P, {
    make_ups: { within_days: 7, per_month: 3 },
    freezes: { max_held: 2, cost: 0 },
  });
  await server.ok("PUT", T, {});
  assert.deepEqual(await listed(token), ["daily write", "shop write", "activity write", "door read"]);
});

test("with read, every write is a 403 that changes nothing", async () => {
  await allow("read");
  await server.ok("PUT", `${M}/days/2025-06-01`, { status: "made_up" });
  await server.ok("POST", `${T}/users/a/marks`);
  const before = await stored();
  for (const call of READS) assert.equal((await send(call)).status, 200, call[0]);
  for (const call of WRITES) assertProblem(await send(call), 403, "forbidden");
  assert.deepEqual(await stored(), before);
});

test("with none, it is as if the name did not exist, even where KV has a copy", async () => {
  await server.published();
  assert.equal((await send([`GET ${M}/history?revision=0`])).headers.get("daybit-source"), "kv");
  await allow("none");
  for (const [index, call] of [...READS, ...WRITES].entries()) {
    const { status, body } = await send(call);
    assert.deepEqual([status, body], [404, unknown[index]], call[0]);
  }
  assertProblem(await send([`PUT ${M}/badge`]), 404, "unknown_program");
  assert.deepEqual(await listed(token), ["daily write", "activity write"]);
  const { programs, timelines } = await server.ok("GET", "/users/me/export", undefined, token);
  assert.deepEqual([programs, timelines], [[], []]);
});

test("the API key is bound by none of it", async () => {
  assert.deepEqual(await listed(), ["daily write", "shop none", "activity write", "door none"]);
  for (const call of [...READS, ...WRITES])
    assert.ok((await send(call, server.apiKey)).status < 300, call[0]);
});

test("with write, every route answers", async () => {
  await allow("write");
  for (const call of [...READS, ...WRITES]) assert.equal((await send(call)).status, 200, call[0]);
});

test("a display name with nothing visible in it is none", async () => {
  const ignorable = /\p{Default_Ignorable_Code_Point}/u;
  const blanks = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code))
    .filter((character) => ignorable.test(character) && !/[\u202a-\u202e\u2066-\u2069]/.test(character))
    .join("");
  const rename = async (display_name) =>
    (await server.ok("PATCH", "/users/me", { display_name }, token)).display_name;
  for (const name of [...blanks.match(/.{1,40}/gs), " \u2800\u3000\u{e0020}"]) {
    assert.equal(await rename("👩‍💻"), "👩‍💻");
    assert.equal(await rename(name), null);
  }
});
