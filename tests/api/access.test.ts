import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, backupPages, member, serve, times } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

const server = await serve({ clock: "2025-06-01T12:00:00Z" });
const signUp = async (on = server) => (await on.api("POST", "/accounts", { token: null })).body;
const signIn = (recovery_key) => server.api("POST", "/tokens", { token: null, body: { recovery_key } });
const readAs = (token, route = member("me")) => server.api("GET", route, { token });

test("a person signs up, and signs in elsewhere with the recovery key", async () => {
  const reply = await server.api("POST", "/accounts", { token: null, body: { time_zone: "Asia/Calcutta" } });
  const { user, token, recovery_key } = reply.body;
  assert.deepEqual([reply.status, user[0]], [201, "~"]);
  await server.ok("POST", `${member("me")}/check-ins`, undefined, token);

  const second = (await signIn(` ${recovery_key}\n`)).body;
  const summary = (await readAs(second.token, member(user))).body;
  assert.deepEqual([second.user, summary.total_days, summary.time_zone], [user, 1, "Asia/Calcutta"]);
  assert.ok(
    !JSON.stringify(await server.sql(shardOf(user), "SELECT * FROM users")).includes(
      recovery_key.split(".")[1],
    ),
  );
  for (const wrong of [`${recovery_key}0`, "", "nonsense", "bm9ib2R5.00"]) {
    assertProblem(await signIn(wrong), 401, "recovery_key_invalid");
  }
});

test("a token that is altered or unsigned is refused", async () => {
  const [header, , signature] = (await server.tokenFor("honest")).split(".");
  const claims = (await server.tokenFor("victim")).split(".")[1];
  const unsigned = Buffer.from('{"alg":"none"}').toString("base64url");
  for (const token of [
    `${header}.${claims}.${signature}`,
    `${unsigned}.${claims}.`,
    server.apiKey.slice(0, -1),
    "é",
  ]) {
    assertProblem(await readAs(token), 401, "token_invalid");
  }
});

test("a token lasts until the instant that it names", async () => {
  const { token, expires_at } = await server.ok("POST", "/users/brief/tokens", { expires_in: 60 });
  assert.equal(expires_at, "2025-06-01T12:01:00Z");
  await server.setClock("2025-06-01T12:00:59.999Z");
  assert.equal((await readAs(token)).status, 200);
  await server.setClock(expires_at);
  assertProblem(await readAs(token), 401, "token_expired");
});

test("revoking ends tokens in the shard at once, and in KV with the next copy", async () => {
  const { token, recovery_key } = await signUp();
  await server.ok("POST", `${member("me")}/check-ins`, undefined, token);
  await server.published();
  await server.ok("DELETE", "/users/me/tokens", undefined, token);
  assertProblem(await readAs(token), 401, "token_revoked");

  const fresh = (await signIn(recovery_key)).body.token;
  assert.equal((await readAs(fresh, `${member("me")}/history?revision=0`)).status, 200);
  await server.published();
  assertProblem(await readAs(token, `${member("me")}/history?revision=0`), 401, "token_revoked");
});

test("a new recovery key ends the old key and all tokens", async () => {
  const old = await signUp();
  const renewed = await server.ok("POST", "/users/me/recovery-key", undefined, old.token);
  assertProblem(await signIn(old.recovery_key), 401, "recovery_key_invalid");
  assertProblem(await readAs(old.token), 401, "token_revoked");
  assert.equal((await readAs(renewed.token)).status, 200);
  assert.equal((await signIn(renewed.recovery_key)).body.user, old.user);
});

test("with a retry secret, a lost reply to a new key locks nobody out", async () => {
  const [{ token }, body] = [await signUp(), { retry_secret: "a secret of the caller's own" }];
  const replace = (body) => server.api("POST", "/users/me/recovery-key", { token, body });
  await server.setFaults({ shard: { how: "lose-reply" } });
  assertProblem(await replace(body), 503, "unavailable");
  await server.setFaults({});
  for (const other of [{}, { retry_secret: "a guess with the old token" }])
    assertProblem(await replace(other), 401, "token_revoked");
  const renewed = (await replace(body)).body;
  assert.equal((await signIn(renewed.recovery_key)).status, 200);
  await server.ok("POST", "/users/me/recovery-key", undefined, renewed.token);
  assertProblem(await replace(body), 401, "token_revoked");
});

test("an export holds the user's data and no secret, and a delete leaves only its event", async () => {
  const { user, token, recovery_key } = await signUp();
  await server.ok("PATCH", "/users/me", { display_name: " Early bird " }, token);
  await server.ok("POST", `${member("me")}/check-ins`, undefined, token);
  await server.ok("POST", "/timelines/activity/users/me/marks", undefined, token);
  const { badge } = await server.ok("PUT", `${member("me")}/badge`, undefined, token);
  const { account, programs, timelines } = await server.ok("GET", "/users/me/export", undefined, token);
  assert.deepEqual([account.settings.display_name, account.sign_in], ["Early bird", undefined]);
  assert.deepEqual(
    [programs[0].state.months["2025-06"].mask, programs[0].ledger.length, timelines[0].days.length],
    [1, 2, 1],
  );

  await server.published();
  const [{ number }] = await server.sql(shardOf(user), `SELECT number FROM users WHERE id = '${user}'`);
  assert.equal((await server.api("DELETE", "/users/me", { token })).status, 204);
  assertProblem(await readAs(token), 401, "token_revoked");
  assertProblem(await signIn(recovery_key), 401, "recovery_key_invalid");
  await server.published();
  assert.equal(await server.kv(`masks/daily/${user}`), null);
  assert.equal(await server.kv(badge.slice("/api/v1/".length, -".svg".length)), null);
  assert.ok(!JSON.stringify(await backupPages(server)).includes(user));
  const { events } = await server.ok("GET", "/events");
  assert.deepEqual(
    events.filter((event) => event.data.user === user).map(({ type }) => type),
    ["user.deleted"],
  );
  const tables = [
    ["members", "id", 0],
    ["journal", "member", 1],
    ["timeline_days", "user", 0],
  ];
  for (const [table, column, left] of tables) {
    const own = `SELECT * FROM ${table} WHERE ${column} & 0xffffffff = ${number}`;
    await eventually(async () => assert.equal((await server.sql(shardOf(user), own)).length, left));
  }
});

test("a token does not come back to life when its id is used again", async () => {
  const token = await server.tokenFor("recycled");
  await server.ok("DELETE", "/users/recycled");
  await server.ok("POST", `${member("recycled")}/check-ins`);
  assertProblem(await readAs(token), 401, "token_revoked");
});

test("sign-up is off as wrangler.toml comes", async () => {
  const closed = await serve({ vars: { OPEN_SIGNUP: undefined } });
  assertProblem(await closed.api("POST", "/accounts", { token: null }), 403, "sign_up_closed");
  assert.deepEqual(await closed.ok("GET", "/deployment"), { open_signup: false });
});

const skip = process.env.SELF_HOSTED && "daybit-server does not start with such a secret";
test("a missing or short secret is a 503 that names it", { skip }, async () => {
  const broken = await serve({ vars: { API_KEY: "short", SIGNING_KEY: undefined } });
  for (const [method, route] of [
    ["GET", member("a")],
    ["POST", "/accounts"],
  ]) {
    const reply = await broken.api(method, route);
    assertProblem(reply, 503, "not_configured");
    assert.match(reply.body.detail, /API_KEY is too short.*SIGNING_KEY is not set/);
  }
  const health = await broken.api("GET", "/health", { token: null });
  assert.deepEqual([health.status, health.body.ok, health.body.missing.length], [503, false, 2]);
});

test("sign-up, sign-in and users' calls are rate-limited, and the API key's are not", async () => {
  const limited = await serve({ rateLimits: true });
  // Twice the limit and one more reach it even if a minute ends on the way.
  async function refusal(limit, method, route, options) {
    for (const attempt of times(2 * limit + 1, (index) => index)) {
      const reply = await limited.api(method, route, options(attempt));
      if (reply.status !== 429) continue;
      assert.ok(attempt >= limit);
      assertProblem(reply, 429, "rate_limited");
      return reply.headers.get("retry-after");
    }
    return null;
  }
  const from = (address, body?) => ({ token: null, body, headers: { "cf-connecting-ip": address } });
  assert.equal(await refusal(20, "POST", "/accounts", (n) => from(`2001:db8::${n + 1}`)), "60");
  assert.equal((await limited.api("POST", "/accounts", from("2001:db8:1::1"))).status, 201);
  assert.equal(await refusal(20, "POST", "/tokens", () => from("192.0.2.1", { recovery_key: "x" })), "60");
  let account = await signUp(limited);
  for (let calls = 0; account.token; calls++) {
    assert.ok(calls <= 120, "a new key is no new allowance");
    account = (await limited.api("POST", "/users/me/recovery-key", { token: account.token })).body;
  }
  assert.equal(account.code, "daily_limit_reached");
  let token = await limited.tokenFor("busy");
  for (let calls = 0; (await limited.api("GET", "/users/me", { token })).status === 200; calls++) {
    assert.ok(calls <= 481, "nor is revoking one's own token");
    if (calls % 100 < 99) continue;
    await limited.api("DELETE", "/users/me/tokens", { token });
    token = await limited.tokenFor("busy");
  }
  await limited.ok("DELETE", "/users/busy/tokens");
  token = await limited.tokenFor("busy");
  assert.equal(await refusal(240, "GET", "/users/me", () => ({ token })), "60");
  assert.equal(await refusal(240, "GET", "/users/busy", () => ({})), null);
});

test("logs are JSON, and hold no token, key or id", async () => {
  const { user, token, recovery_key } = await signUp();
  await server.setFaults({ shard: { how: "fail" } });
  await Promise.all([readAs(token, member(user)), signIn(recovery_key), server.api("GET", member(user))]);
  await server.setFaults({});
  assert.ok(server.logs.map((line) => JSON.parse(line)).some((entry) => entry.code === "token_revoked"));
  for (const secret of [user, token, recovery_key, server.apiKey])
    assert.ok(!server.logs.join().includes(secret));
});

test("any origin may call the API, and nothing is cached", async () => {
  const preflight = await server.api("OPTIONS", member("me"), { token: null });
  assert.equal(preflight.status, 204);
  assert.match(preflight.headers.get("access-control-allow-headers"), /authorization/);
  const { headers } = await readAs(null);
  assert.deepEqual(
    [headers.get("access-control-allow-origin"), headers.get("cache-control")],
    ["*", "no-store"],
  );
});
