import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";
import { assertProblem, backupPages, member, serve, times } from "../support/api.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });
const [M, P, T] = [member("a"), "/programs/daily", "/timelines/activity"];
const row = { user: "a", month: "2025-05", mask: 1 };
const nested = (depth, leaf) => (depth === 0 ? leaf : { not: nested(depth - 1, leaf) });

// The route, the body, the field that is named, and what the sentence says.
const INVALID: [string, unknown, string, RegExp][] = [
  [`POST ${M}/check-ins`, { zone: "UTC" }, "zone", /`date`, `time_zone`, `pay`/],
  [`POST ${M}/check-ins`, { date: "2025-02-30" }, "date", /YYYY-MM-DD/],
  [`POST ${M}/check-ins`, { date: 20250610 }, "date", /string/],
  [`POST ${M}/check-ins`, { time_zone: "Mars/Olympus" }, "time_zone", /IANA/],
  [`POST ${M}/check-ins`, { time_zone: "+08:00" }, "time_zone", /IANA/],
  [`POST ${M}/check-ins?date=2025-06-09`, {}, "date", /query string/],
  [`POST ${P}/imports?dry_run=true`, { months: [row] }, "dry_run", /query string/],
  [`POST ${M}/check-ins`, { time_zone: "CST" }, "time_zone", /IANA/],
  ["DELETE /users/a", { dry_run: true }, "dry_run", /no fields/],
  [`PUT ${M}/freezes/x`, { count: 2 }, "count", /no fields/],
  ["POST /users/a/recovery-key", { retry_secret: "short" }, "retry_secret", /16 to 128/],
  [
    "POST /restore",
    { format: 1, programs: [{ program: "new", rules: {} }], users: [{ user: "a" }] },
    "users",
    /beginning/,
  ],
  [`POST ${M}/make-ups`, {}, "date", /required/],
  [`POST ${member("x".repeat(129))}/check-ins`, {}, "user", /128 bytes/],
  [`POST ${member("me")}/check-ins`, {}, "user", /`me`/],
  [`POST ${member("~made-up")}/check-ins`, {}, "user", /sign-up/],
  [`POST ${P}/users/%ff/check-ins`, {}, "path", /UTF-8/],
  [`POST ${member("a", "Daily")}/check-ins`, {}, "program", /a-z/],
  [`GET ${M}/months/2025-13`, undefined, "month", /YYYY-MM/],
  [`GET ${M}/weeks/0000-01-01`, undefined, "date", /1900 to 2999/],
  [`GET ${M}/history?revision=-1`, undefined, "revision", /whole number/],
  [`GET ${M}/ledger?cursor=nonsense`, undefined, "cursor", /next_cursor/],
  [`GET ${M}/ledger?limit=0`, undefined, "limit", /1 to 1000/],
  [`PUT ${M}/days/2025-06-01`, { status: "checked_in" }, "status", /`excused` or `made_up`/],
  [`PUT ${M}/ledger/x`, { points: 1.5 }, "points", /whole number/],
  [`PUT ${M}/ledger/x`, { points: 9e15 }, "points", /must be from/],
  [`PUT ${M}/ledger/x`, { points: 1, note: "n".repeat(501) }, "note", /500 characters/],
  ["PATCH /users/a", { display_name: "ok", day_starts_at: "24:00" }, "day_starts_at", /HH:MM/],
  ["PATCH /users/a", { display_name: "名".repeat(41) }, "display_name", /40 characters/],
  ["PATCH /users/a", { display_name: "a\nb" }, "display_name", /control/],
  ["POST /users/a/tokens", { expires_in: 0 }, "expires_in", /must be from 1/],
  ["PUT /programs/new", { rewards: { daily: [1, -1] } }, "rewards.daily[1]", /from 0/],
  ["PUT /programs/new", { rewards: { streak: { seven: 1 } } }, "rewards.streak", /number/],
  ["PUT /programs/new", { make_ups: { cost: 1 } }, "make_ups.within_days", /required/],
  ["PUT /programs/new", { time_zone: "" }, "time_zone", /IANA/],
  ["PUT /programs/new", { user_access: "unknown" }, "user_access", /`none`, `write`, `read`/],
  ["PUT /programs/new", { points_label: "币".repeat(21) }, "points_label", /20 characters/],
  ["PUT /programs/new", { rewards: { weekly: [1] } }, "rewards.weekly", /`daily`/],
  [`PATCH ${P}`, { make_up: null }, "make_up", /`make_ups`/],
  [`PATCH ${P}`, { freezes: { price: null } }, "freezes.price", /`cost`/],
  [`PATCH ${P}`, { make_ups: { per_month: null } }, "make_ups.per_month", /required/],
  [`PATCH ${P}`, { name: "Half done", rewards: { daily: [-1] } }, "rewards.daily[0]", /from 0/],
  [`PATCH ${T}`, { keep: 30 }, "keep", /`keep_days`/],
  [`PATCH ${T}`, { time_zone: "Mars/Olympus" }, "time_zone", /IANA/],
  [`GET ${P}/stats/daily?from=2025-06-02&to=2025-06-01`, undefined, "to", /before its start/],
  [`GET ${P}/stats/active?from=1900-01-01&to=2999-12-31`, undefined, "to", /1096/],
  [`GET ${P}/stats/retention?from=2024-01-01&to=2025-06-01`, undefined, "to", /400/],
  [`GET ${P}/stats/daily?from=2025-06-02`, undefined, "to", /required/],
  [`GET ${P}/leaderboard?by=luck`, undefined, "by", /`streak`/],
  [`POST ${P}/segments`, { query: nested(16, { on: "2025-06-01" }) }, "query", /16 levels/],
  [`POST ${P}/segments`, { query: { or: times(1000, () => ({ on: "2025-06-01" })) } }, "query", /1000 terms/],
  [
    `POST ${P}/segments`,
    { query: { or: times(11, () => ({ any: ["2024-01-01", "2024-12-31"] })) } },
    "query",
    /4000/,
  ],
  [`POST ${P}/segments`, { query: { on: "2025-06-01", not: {} } }, "query", /exactly one key/],
  [`POST ${P}/segments`, { query: { any: ["2025-06-01"] } }, "query.any", /two dates/],
  [`POST ${P}/segments`, { query: { every: times(3, () => "2025-06-01") } }, "query.every", /two dates/],
  [`POST ${P}/segments`, { query: {} }, "query", /exactly one key/],
  [
    `POST ${P}/imports`,
    { months: [row, { ...row, month: "2025-02", mask: 2 ** 28 }] },
    "months[1].mask",
    /28 days/,
  ],
  [
    `POST ${P}/imports`,
    { months: [row, { ...row, month: "2025-06", mask: 2 ** 11 }] },
    "months[1]",
    /2025-06-12/,
  ],
  [`POST ${P}/imports`, { months: [row, { ...row, user: "~made-up" }] }, "user", /sign-up/],
  [`POST ${P}/imports`, { months: [{ ...row, user: 7 }] }, "months[0].user", /string/],
  [`POST ${P}/imports`, { months: times(5001, () => row) }, "months", /5000/],
  ["PUT /timelines/new", { slot_minutes: 0 }, "slot_minutes", /divide the hour/],
  ["PUT /timelines/new", { keep_days: 401 }, "keep_days", /1 to 400/],
  [`POST ${T}/users/a/marks`, { from: "2025-06-10T10:00:00Z" }, "to", /required/],
  [`POST ${T}/users/a/marks`, { at: "2025-06-10 10:00" }, "at", /RFC 3339/],
  [`GET ${T}/users/a/days?from=1900-01-01`, undefined, "from", /400 days/],
  ["POST /users/a/timeline-queries", { date: "2025-06-10", query: { and: [] } }, "query", /empty/],
  [`PUT ${M}/activities/x`, { amount: -1 }, "amount", /whole number/],
  [`PUT ${M}/pauses/x`, { from: "2025-06-10" }, "to", /required/],
  [`POST ${P}/summaries`, { users: times(1001, () => "a") }, "users", /at most 1000/],
  ["GET /events?limit=1&limit=2", undefined, "limit", /given twice/],
  ["GET /events?types=day.unheard_of", undefined, "types", /no type of event/],
  ["POST /keys", { name: "shop", role: "owner" }, "role", /`admin`/],
  ["PUT /webhooks/shop", { url: "shop" }, "url", /must be a URL/],
  ["PUT /users/a/push-subscriptions/x", { endpoint: "", keys: { auth: "" } }, "keys.p256dh", /required/],
  ["POST /restore", { format: 3, users: [] }, "format", /format 2/],
];

/** Sends chunks with no Content-Length, unless the headers give one. */
function send(route, chunks, headers = {}): Promise<{ status: number; body: any }> {
  return new Promise((resolve, reject) => {
    const options = {
      method: "POST",
      agent: false,
      headers: { authorization: `Bearer ${server.apiKey}`, ...headers },
    };
    const outgoing = request(`${server.url}/api/v1${route}`, options, async (reply) => {
      resolve({ status: reply.statusCode, body: JSON.parse((await Array.fromAsync(reply)).join("")) });
      outgoing.destroy();
    });
    outgoing.on("error", reject);
    for (const chunk of chunks) outgoing.write(chunk);
    if (!headers["x-unfinished"]) outgoing.end();
  });
}

test("bad input is a 422 that names the field and what is allowed", async () => {
  for (const [route, body, field, sentence] of INVALID) {
    const [method, path] = route.split(" ");
    const reply = await server.api(method, path, { body });
    assertProblem(reply, 422, "invalid_input", field);
    assert.match(reply.body.detail, sentence, route);
  }
});

test("a body that is no JSON object in UTF-8 is a 400", async () => {
  for (const body of [
    "{",
    "[]",
    "null",
    "date=2025-06-10",
    "{} {}",
    Buffer.from('{"date":"\xff"}', "latin1"),
  ]) {
    const reply = await send(`${M}/check-ins`, [body]);
    assert.deepEqual([reply.status, reply.body.code], [400, "malformed_body"], String(body));
  }
});

test("a definition needs a body", async () => {
  for (const route of [P, T]) {
    assertProblem(await server.api("PUT", route), 400, "malformed_body");
    for (const body of [undefined, null, []])
      assertProblem(await server.api("PATCH", route, { body }), 400, "malformed_body");
  }
});

test("a deeply nested body is refused", async () => {
  const reply = await send(`${P}/segments`, [`{"query":${'{"not":'.repeat(7000)}1${"}".repeat(7001)}`]);
  assert.deepEqual([reply.status, reply.body.code], [422, "invalid_input"]);
  assert.match(reply.body.detail, /nested too deeply/);
});

test("an oversized body is refused before it ends, with or without Content-Length", async () => {
  const unfinished = { "x-unfinished": "yes" };
  const declared = await send(`${P}/imports`, ["{"], { ...unfinished, "content-length": 5_000_000 });
  const streamed = await send(
    `${M}/check-ins`,
    times(9, () => " ".repeat(8192)),
    unfinished,
  );
  for (const reply of [declared, streamed])
    assert.deepEqual([reply.status, reply.body.code], [413, "body_too_large"]);
});

test("what does not exist is a 404 or 405 problem", async () => {
  assertProblem(await server.api("POST", `${member("a", "other")}/check-ins`), 404, "unknown_program");
  assertProblem(
    await server.api("GET", "/programs/other/stats/active?from=2025-06-01&to=2025-06-01"),
    404,
    "unknown_program",
  );
  assertProblem(await server.api("POST", "/timelines/other/users/a/marks"), 404, "unknown_timeline");
  assertProblem(await server.api("GET", "/nothing"), 404, "not_found");
  assertProblem(await server.api("POST", "/programs/daily"), 405, "method_not_allowed");
});

test("every write refuses a query parameter that it does not take", async () => {
  const { paths } = await server.ok("GET", "/openapi.json");
  for (const [pattern, operations] of Object.entries<object>(paths)) {
    for (const method of Object.keys(operations).filter((name) => name !== "get")) {
      const { status, body } = await server.api(method.toUpperCase(), `${pattern.replace(/[{}]/g, "")}?x=1`);
      assert.deepEqual([status, body.field], [422, "x"], `${method} ${pattern}`);
    }
  }
});

test("none of it changed anything", async () => {
  const [{ users, programs, timelines }] = await backupPages(server);
  assert.deepEqual([users, programs.length, timelines.length], [[], 1, 1]);
});

test("the first and last dates that can be named are answered", async () => {
  await server.ok("PATCH", "/users/a", { time_zone: "Asia/Shanghai" });
  await server.ok("PUT", P, {
    week_starts_on: "sunday",
    starts_on: "2999-12-31",
    rewards: { streak: { 3: 1 } },
  });
  assert.equal((await server.ok("GET", M)).next_reward, null);
  for (const date of ["1900-01-01", "2999-12-31"]) {
    const routes = [`${M}/weeks/${date}`, `${M}/months/${date.slice(0, 7)}`, `${T}/users/a/days?to=${date}`];
    routes.push(`${P}/stats/retention?from=${date}&to=${date}&unit=week`, `${T}/count?at=${date}T00:00:00Z`);
    for (const route of routes) assert.equal((await server.api("GET", route)).status, 200, route);
    assert.equal(
      (await server.api("POST", `${T}/users/a/marks`, { body: { at: `${date}T23:59:59.999Z` } })).status,
      409,
    );
  }
});
