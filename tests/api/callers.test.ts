// Every route, with every kind of caller.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, serve } from "../support/api.ts";

const server = await serve({ clock: "2025-06-10T12:00:00Z" });

const M = "/programs/{program}/users/{user}";
const RANGE = "?from=2025-06-01&to=2025-06-10";
const date = "2025-06-09";

// Who may: anyone, any user, the path's user, the path's user if they signed up, or only the API key.
const ROUTES: [string, "anyone" | "user" | "self" | "owner" | "key", unknown?][] = [
  ["GET /deployment", "anyone"],
  ["GET /openapi.json", "anyone"],
  ["GET /badges/{file}", "anyone"],
  ["POST /accounts", "anyone"],
  ["POST /tokens", "anyone"],
  ["GET /health", "key"],
  ["POST /users/{user}/tokens", "key"],
  ["DELETE /users/{user}/tokens", "self"],
  ["POST /users/{user}/recovery-key", "owner"],
  ["GET /users/{user}", "self"],
  ["PATCH /users/{user}", "self", { day_starts_at: "04:00" }],
  ["DELETE /users/{user}", "owner"],
  ["GET /users/{user}/export", "self"],
  ["GET /backup", "key"],
  ["POST /restore", "key", { format: 1, users: [] }],
  [`GET ${M}`, "self"],
  [`POST ${M}/check-ins`, "self"],
  [`POST ${M}/make-ups`, "self", { date }],
  [`GET ${M}/days/{date}`, "self"],
  [`PUT ${M}/days/{date}`, "key", { status: "made_up" }],
  [`DELETE ${M}/days/{date}`, "key"],
  [`GET ${M}/weeks/{date}`, "self"],
  [`GET ${M}/months/{month}`, "self"],
  [`GET ${M}/history`, "self"],
  [`PUT ${M}/freezes/{id}`, "self"],
  [`GET ${M}/ledger`, "self"],
  [`PUT ${M}/ledger/{id}`, "key", { points: 5 }],
  [`PUT ${M}/badge`, "self"],
  [`DELETE ${M}/badge`, "self"],
  ["GET /programs", "user"],
  ["GET /programs/{program}", "user"],
  ["PUT /programs/{program}", "key", await server.ok("GET", "/programs/daily")],
  ["PATCH /programs/{program}", "key", {}],
  [`GET /programs/{program}/stats/daily${RANGE}`, "key"],
  [`GET /programs/{program}/stats/active${RANGE}`, "key"],
  [`GET /programs/{program}/stats/retention${RANGE}`, "key"],
  ["POST /programs/{program}/segments", "key", { query: { on: date } }],
  ["GET /programs/{program}/leaderboard", "user"],
  ["POST /programs/{program}/imports", "key", { months: [] }],
  ["GET /timelines", "user"],
  ["GET /timelines/{name}", "user"],
  ["PUT /timelines/{name}", "key", {}],
  ["PATCH /timelines/{name}", "key", {}],
  ["POST /timelines/{name}/users/{user}/marks", "self"],
  ["GET /timelines/{name}/users/{user}/days", "self"],
  ["GET /timelines/{name}/users/{user}/days/{date}", "self"],
  ["POST /users/{user}/timeline-queries", "self", { date, query: { timeline: "activity" } }],
  ["GET /timelines/{name}/count", "key"],
];

const account = await server.ok("POST", "/accounts");
const { badge } = await server.ok("PUT", "/programs/daily/users/shown/badge");
let users = 0;

async function appUser(expires_in = 3600) {
  const user = `user-${users++}`;
  await server.ok("PUT", `/programs/daily/users/${user}/ledger/start`, { points: 500 });
  return { user, token: (await server.ok("POST", `/users/${user}/tokens`, { expires_in })).token };
}

const expired = await appUser(1);
await server.setClock("2025-06-10T12:00:01Z");
const revoked = await appUser();
await server.ok("DELETE", `/users/${revoked.user}/tokens`);

const OK = "ok";
// The outcome for each rule: anyone, user, self, owner, key.
const CALLERS = {
  "no token": [async () => ({ ...(await appUser()), token: null }), OK, 401, 401, 401, 401],
  "a wrong token": [async () => ({ ...(await appUser()), token: "wrong" }), OK, 401, 401, 401, 401],
  "an expired token": [async () => expired, OK, 401, 401, 401, 401],
  "a revoked token": [async () => revoked, OK, 401, 401, 403, 403],
  "another user": [async () => ({ ...(await appUser()), user: "shown" }), OK, OK, 403, 403, 403],
  "an app's user": [appUser, OK, OK, OK, 403, 403],
  "a signed-up user": [signedUpUser, OK, OK, OK, OK, 403],
  "the API key": [async () => ({ ...(await appUser()), token: server.apiKey }), OK, OK, OK, OK, OK],
} as const;

async function signedUpUser() {
  const { user, token } = await server.ok("POST", "/accounts");
  await server.ok("PUT", `/programs/daily/users/${user}/ledger/start`, { points: 500 });
  return { user, token };
}

function fillIn(route, user) {
  const file = badge.split("/").pop();
  const values = { program: "daily", name: "activity", user, date, month: "2025-06", id: "a", file };
  return route.replace(/{(\w+)}/g, (_, key) => values[key]).split(" ");
}

test("the table has every route", async () => {
  const { paths } = await server.ok("GET", "/openapi.json");
  const served = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((verb) => `${verb.toUpperCase()} ${path}`),
  );
  assert.deepEqual(ROUTES.map(([route]) => route.split("?")[0]).sort(), served.sort());
});

for (const [name, [makeCaller, ...outcomes]] of Object.entries(CALLERS)) {
  test(`each route answers ${name} as it should`, async () => {
    for (const [route, rule, given] of ROUTES) {
      const { user, token } = await makeCaller();
      const [method, path] = fillIn(route, user);
      const body = route === "POST /tokens" ? { recovery_key: account.recovery_key } : given;
      const reply = await server.api(method, path, { token, body });

      const isPublicHealth = route === "GET /health" && token === null;
      const expected = isPublicHealth
        ? OK
        : outcomes[["anyone", "user", "self", "owner", "key"].indexOf(rule)];
      assert.equal(reply.status < 300 ? OK : reply.status, expected, route);
      if (isPublicHealth) assert.deepEqual(reply.body, { ok: true, missing: [] });
    }
  });
}

test("every GET ignores a query parameter that it does not know, and every other method refuses it", async () => {
  const { user } = await appUser();
  for (const [route, , body] of ROUTES) {
    const [method, path] = fillIn(route, user);
    const reply = await server.api(method, `${path}${path.includes("?") ? "&" : "?"}surprise=1`, { body });
    if (method === "GET") assert.equal(reply.status, 200, route);
    else assertProblem(reply, 422, "invalid_input", "surprise");
  }
});
