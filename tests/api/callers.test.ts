// Every route, with every kind of caller.
import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { assertProblem, serve } from "../support/api.ts";

const receiver = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
await once(receiver, "listening");
after(() => receiver.close());
const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
const vars = { ALLOW_PRIVATE_WEBHOOKS: "true", PUSH_HOSTS: url };
const server = await serve({ clock: "2025-06-10T12:00:00Z", vars });

const webhook = { url, types: ["reminder.due"] };
await server.ok("PUT", "/webhooks/hook", webhook);
await server.ok("PATCH", "/programs/daily", { pauses: { days_per_year: 30 }, user_edits: true });
for (const kind of ["programs", "timelines"]) await server.ok("PUT", `/${kind}/spare`, {});
const keys = {
  p256dh: createECDH("prime256v1").generateKeys("base64url"),
  auth: randomBytes(16).toString("base64url"),
};
const holiday = { from: "2025-12-24", to: "2025-12-26" };

const M = "/programs/{program}/users/{user}";
const RANGE = "?from=2025-06-01&to=2025-06-10";
const date = "2025-06-09";

const note = "Ticket 7";

// The roles that may, and which users' tokens: any, or for the path's user any, one that writes, or one who signed up.
const ALL = ["admin", "backend", "support", "read"];
const RULES = {
  anyone: { roles: ALL, tokens: "any" },
  anyKey: { roles: ALL },
  readRules: { roles: ALL, tokens: "any" },
  readUser: { roles: ALL, tokens: "own" },
  exportUser: { roles: ["admin", "backend", "read"], tokens: "own" },
  actAsUser: { roles: ["admin", "backend"], tokens: "writing" },
  ownUser: { roles: ["admin", "backend"], tokens: "signed up", allPrograms: true },
  everyProgram: { roles: ["admin", "backend"], tokens: "writing", allPrograms: true },
  assistUser: { roles: ["admin", "backend", "support"] },
  pauseUser: { roles: ["admin", "backend", "support"], tokens: "writing" },
  manageUsers: { roles: ["admin", "backend"] },
  readUsers: { roles: ["admin", "backend", "read"] },
  searchUsers: { roles: ["admin", "backend", "read"], allPrograms: true },
  leaderboard: { roles: ["admin", "backend", "read"], tokens: "any" },
  manageProgram: { roles: ["admin"] },
  manageDeployment: { roles: ["admin"], allPrograms: true },
};

const ROUTES: [string, keyof typeof RULES, unknown?][] = [
  ["GET /deployment", "anyone"],
  ["GET /openapi.json", "anyone"],
  ["GET /badges/{file}", "anyone"],
  ["POST /accounts", "anyone"],
  ["POST /tokens", "anyone"],
  ["GET /health", "anyKey"],
  ["POST /users/{user}/tokens", "manageUsers"],
  ["DELETE /users/{user}/tokens", "actAsUser"],
  ["POST /users/{user}/recovery-key", "ownUser"],
  ["GET /users?q=user-1", "searchUsers"],
  ["GET /users/{user}", "readUser"],
  ["PATCH /users/{user}", "actAsUser", { day_starts_at: "04:00" }],
  ["DELETE /users/{user}", "ownUser"],
  ["GET /users/{user}/export", "exportUser"],
  ["GET /backup", "manageDeployment"],
  ["POST /restore", "manageDeployment", { format: 1, users: [] }],
  [`GET ${M}`, "readUser"],
  [`POST ${M}/check-ins`, "actAsUser"],
  [`POST ${M}/make-ups`, "actAsUser", { date }],
  [`GET ${M}/days/{date}`, "readUser"],
  [`PUT ${M}/days/{date}`, "assistUser", { status: "made_up", note }],
  [`DELETE ${M}/days/{date}`, "actAsUser"],
  [`GET ${M}/days${RANGE}`, "readUser"],
  [`PUT ${M}/days/{date}/note`, "actAsUser", { text: "Rain" }],
  [`DELETE ${M}/days/{date}/note`, "actAsUser"],
  [`PUT ${M}/activities/{id}`, "actAsUser"],
  [`GET ${M}/pauses`, "readUser"],
  [`PUT ${M}/pauses/{id}`, "pauseUser", { ...holiday, note }],
  [`DELETE ${M}/pauses/{id}`, "pauseUser"],
  [`GET ${M}/weeks/{date}`, "readUser"],
  [`GET ${M}/months/{month}`, "readUser"],
  [`GET ${M}/history`, "readUser"],
  [`PUT ${M}/freezes/{id}`, "actAsUser"],
  [`GET ${M}/ledger`, "readUser"],
  [`PUT ${M}/ledger/{id}`, "assistUser", { points: 5, note }],
  [`PUT ${M}/badge`, "actAsUser"],
  [`DELETE ${M}/badge`, "actAsUser"],
  ["GET /programs", "readRules"],
  ["GET /programs/{program}", "readRules"],
  ["PUT /programs/{program}", "manageProgram", await server.ok("GET", "/programs/daily")],
  ["PATCH /programs/{program}", "manageProgram", {}],
  ["GET /programs/{program}/stats/now", "readUsers"],
  [`GET /programs/{program}/stats/paid${RANGE}`, "readUsers"],
  ["GET /programs/{program}/stats/dates", "readUsers"],
  [`GET /programs/{program}/stats/daily${RANGE}`, "readUsers"],
  [`GET /programs/{program}/stats/active${RANGE}`, "readUsers"],
  [`GET /programs/{program}/stats/retention${RANGE}`, "readUsers"],
  ["POST /programs/{program}/segments", "readUsers", { query: { on: date } }],
  ["GET /programs/{program}/leaderboard", "leaderboard"],
  ["POST /programs/{program}/imports", "manageProgram", { months: [] }],
  ["GET /timelines", "readRules"],
  ["GET /timelines/{name}", "readRules"],
  ["PUT /timelines/{name}", "manageDeployment", {}],
  ["PATCH /timelines/{name}", "manageDeployment", {}],
  ["POST /timelines/{name}/users/{user}/marks", "actAsUser"],
  ["GET /timelines/{name}/users/{user}/days", "readUser"],
  ["GET /timelines/{name}/users/{user}/days/{date}", "readUser"],
  ["POST /users/{user}/timeline-queries", "readUser", { date, query: { timeline: "activity" } }],
  ["GET /timelines/{name}/count", "readUsers"],
  ["GET /timelines/{name}/users", "readUsers"],
  ["DELETE /programs/{program}", "manageProgram", { confirm: "spare" }],
  ["DELETE /timelines/{name}", "manageDeployment", { confirm: "spare" }],
  ["POST /programs/{program}/summaries", "readUsers", { users: ["shown"] }],
  ["POST /programs/{program}/check-ins", "manageUsers", { check_ins: [{ user: "shown" }] }],
  ["GET /programs/{program}/pauses", "readRules"],
  ["PUT /programs/{program}/pauses/{id}", "manageProgram", holiday],
  ["DELETE /programs/{program}/pauses/{id}", "manageProgram"],
  ["GET /push-key", "anyone"],
  ["PUT /users/{user}/push-subscriptions/{id}", "everyProgram", { endpoint: url, keys }],
  ["DELETE /users/{user}/push-subscriptions/{id}", "everyProgram"],
  ["GET /events?cursor=now", "readUsers"],
  ["GET /webhooks", "manageDeployment"],
  ["GET /webhooks/{name}", "manageDeployment"],
  ["PUT /webhooks/{name}", "manageDeployment", webhook],
  ["DELETE /webhooks/{name}", "manageDeployment"],
  ["POST /webhooks/{name}/test", "manageDeployment"],
  ["POST /webhooks/{name}/secret", "manageDeployment"],
  ["GET /webhooks/{name}/failures", "manageDeployment"],
  ["POST /webhooks/{name}/retries", "manageDeployment"],
  ["GET /keys", "manageDeployment"],
  ["POST /keys", "manageDeployment", { name: "another", role: "read" }],
  ["GET /keys/me", "anyKey"],
  ["DELETE /keys/{id}", "manageDeployment"],
  ["GET /audit", "manageDeployment"],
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

const spareKey = await server.ok("POST", "/keys", { name: "spare", role: "read" });

const OK = "ok";
const okIf = (may) => (may ? OK : 403);
const withToken = (token) => async () => ({ ...(await appUser()), token });
const withKey = async (wanted) =>
  withToken((await server.ok("POST", "/keys", { name: "caller", ...wanted })).key);
const limitedToken = (limits) => async () => {
  const { user } = await signedUpUser();
  return { user, token: (await server.ok("POST", `/users/${user}/tokens`, limits)).token };
};
const isWriting = ({ tokens }) => ["any", "own", "writing"].includes(tokens);
/** For a caller who is limited to another program. */
const elsewhere = (may, route) => (may && /{program}|{name}|timeline-queries/.test(route) ? 404 : okIf(may));

// How each is made, and what a route with a rule answers them.
const CALLERS: Record<string, [() => Promise<any>, (rule, route) => unknown]> = {
  "no token": [withToken(null), () => 401],
  "a wrong token": [withToken("wrong"), () => 401],
  "an expired token": [async () => expired, () => 401],
  "a revoked token": [async () => revoked, (rule) => (isWriting(rule) ? 401 : 403)],
  "another user": [
    async () => ({ ...(await appUser()), user: "shown" }),
    ({ tokens }) => okIf(tokens === "any"),
  ],
  "an app's user": [appUser, (rule) => okIf(isWriting(rule))],
  "a signed-up user": [signedUpUser, ({ tokens }) => okIf(tokens)],
  "a read-only token": [
    limitedToken({ read_only: true }),
    ({ tokens }) => okIf(["any", "own"].includes(tokens)),
  ],
  "a token for another program": [
    limitedToken({ programs: ["other"] }),
    (rule, route) => elsewhere(isWriting(rule) && !rule.allPrograms, route),
  ],
  "the API key": [withToken(server.apiKey), () => OK],
  "an admin of another program": [
    await withKey({ role: "admin", programs: ["other"] }),
    (rule, route) => elsewhere(!rule.allPrograms, route),
  ],
};
for (const role of ALL)
  CALLERS[`a key whose role is ${role}`] = [
    await withKey({ role }),
    ({ roles }) => okIf(roles.includes(role)),
  ];

async function signedUpUser() {
  const { user, token } = await server.ok("POST", "/accounts");
  await server.ok("PUT", `/programs/daily/users/${user}/ledger/start`, { points: 500 });
  return { user, token };
}

function fillIn(route, user) {
  const file = badge.split("/").pop();
  const values = { program: "daily", name: "activity", user, date, month: "2025-06", id: spareKey.id, file };
  if (route.includes("/webhooks/")) values.name = "hook";
  if (/^DELETE \/\w+\/{(program|name)}$/.test(route)) values.program = values.name = "spare";
  // A user can undo only today.
  if (route === `DELETE ${M}/days/{date}`) values.date = "2025-06-10";
  return route.replace(/{(\w+)}/g, (_, key) => values[key]).split(" ");
}

test("the table has every route", async () => {
  const { paths } = await server.ok("GET", "/openapi.json");
  const served = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((verb) => `${verb.toUpperCase()} ${path}`),
  );
  assert.deepEqual(ROUTES.map(([route]) => route.split("?")[0]).sort(), served.sort());
});

for (const [name, [makeCaller, outcome]] of Object.entries(CALLERS)) {
  test(`each route answers ${name} as it should`, async () => {
    for (const [route, rule, given] of ROUTES) {
      const { user, token } = await makeCaller();
      const [method, path] = fillIn(route, user);
      const body = route === "POST /tokens" ? { recovery_key: account.recovery_key } : given;
      const reply = await server.api(method, path, { token, body });

      const isPublicHealth = route === "GET /health" && token === null;
      const expected = isPublicHealth || rule === "anyone" ? OK : outcome(RULES[rule], route);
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
