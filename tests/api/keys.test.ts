// Keys, limited tokens and the audit list. callers.test.ts has what each role may call.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve, statuses, times } from "../support/api.ts";

let now = Date.parse("2025-06-10T12:00:00Z");
const server = await serve({ clock: new Date(now).toISOString() });
const inSeconds = (seconds) => new Date(now + seconds * 1000).toISOString();
const pass = async (seconds) => {
  await server.setClock(inSeconds(seconds));
  now += seconds * 1000;
};
const create = (role, more = {}) => server.ok("POST", "/keys", { name: `the ${role}`, role, ...more });
const whoIs = (token) => server.api("GET", "/keys/me", { token });

await server.ok("PUT", "/programs/shop", {});

test("a key is shown once, stored as a hash, and ends when it is deleted or expires", async () => {
  const { key, ...about } = await create("read", { expires_at: inSeconds(10) });
  const other = await create("read");
  assert.deepEqual((await server.ok("GET", "/keys")).keys[0], about);
  assert.ok(!JSON.stringify(await server.sql("catalog", "SELECT * FROM keys")).includes(key.split("_")[2]));
  const { id, expires_at } = about;
  assert.deepEqual((await whoIs(key)).body, {
    id,
    name: "the read",
    role: "read",
    programs: null,
    expires_at,
  });
  assert.equal((await whoIs(server.apiKey)).body.role, "admin");

  await pass(10);
  assertProblem(await whoIs(key), 401, "token_expired");
  assert.equal((await whoIs(other.key)).status, 200);
  for (let sent = 0; sent < 2; sent++) await server.ok("DELETE", `/keys/${other.id}`);
  assertProblem(await whoIs(other.key), 401, "token_revoked");
  assert.deepEqual((await server.ok("GET", "/keys")).keys, [about]);
  assertProblem(await server.api("DELETE", "/keys/mistyped"), 404, "not_found");
});

test("another isolate takes a new key at once, and refuses a deleted one within a minute", async () => {
  // The catalog is changed behind this isolate's back.
  const { key, id } = await create("read");
  const row = `number = (SELECT max(number) FROM keys)`;
  await server.sql(
    "catalog",
    `CREATE TABLE aside AS SELECT * FROM keys WHERE ${row}; DELETE FROM keys WHERE ${row}`,
  );
  assert.equal((await whoIs(key)).status, 401);
  await server.sql("catalog", "INSERT INTO keys SELECT * FROM aside");
  assert.deepEqual(statuses(await Promise.all(times(5, () => whoIs(key)))), { 200: 5 });

  await server.sql("catalog", `UPDATE keys SET hash = NULL WHERE id = '${id}'`);
  assert.equal((await whoIs(key)).status, 200);
  await pass(59);
  assertProblem(await whoIs(key), 401, "token_revoked");
});

test("neither a check-in with a key nor a wrong key calls the catalog", async (t) => {
  const { key } = await create("backend");
  await whoIs(key);
  await server.setFaults({ catalog: true });
  t.after(() => server.setFaults({}));
  await server.resetCounters();
  await server.ok("POST", `${member("thrifty")}/check-ins`, undefined, key);
  assert.equal((await server.counters()).objectCalls, 1);
  assertProblem(await whoIs(key.replace(/_\d+_/, "_999_")), 401, "token_invalid");
});

test("a key that cannot work is refused", async () => {
  const faults = [
    ["name", " "],
    ["name", "a\nb"],
    ["name", "n".repeat(65)],
    ["role", "root"],
    ["programs", []],
    ["programs", times(51, String)],
    ["expires_at", inSeconds(0)],
  ] as const;
  for (const [field, value] of faults) {
    const body = { name: "a", role: "read", [field]: value };
    assertProblem(await server.api("POST", "/keys", { body }), 422, "invalid_input", field);
  }
});

test("support repairs and grants only with a note, and never spends", async () => {
  const { key: token } = await create("support");
  const put = (route, body) => server.api("PUT", `${member("helped")}/${route}`, { token, body });
  assertProblem(await put("days/2025-06-01", { status: "made_up" }), 422, "invalid_input", "note");
  assertProblem(await put("ledger/a", { points: 5, note: " " }), 422, "invalid_input", "note");
  assert.equal((await put("ledger/a", { points: 5, note: "Sorry" })).body.points, 5);
  assertProblem(await put("ledger/b", { points: -5, note: "Mine" }), 403, "forbidden");
  assertProblem(await put("ledger/c", { freezes: -1, note: "Mine" }), 403, "forbidden");
});

test("a key's name is on its entries, for operators only", async () => {
  const { key } = await create("support");
  await server.ok("PUT", `${member("noted")}/ledger/a`, { points: 5, note: "Sorry" }, key);
  await server.ok("PUT", `${member("noted")}/days/2025-06-01`, { status: "made_up", note: "Outage" }, key);
  await server.ok("POST", `${member("noted")}/check-ins`);
  const { entries } = await server.ok("GET", `${member("noted")}/ledger`);
  assert.deepEqual(
    entries.filter(({ actor }) => actor).map(({ actor, note }) => [actor, note]),
    [
      ["the support", "Outage"],
      ["the support", "Sorry"],
    ],
  );
  const token = await server.tokenFor("noted");
  for (const route of [`${member("me")}/ledger`, "/users/me/export"]) {
    const seen = JSON.stringify(await server.ok("GET", route, undefined, token));
    assert.deepEqual([seen.includes("Outage"), seen.includes("the support")], [true, false], route);
  }
});

test("a user's notes on days are not for support or read keys", async () => {
  await server.ok("PUT", `${member("noted")}/days/2025-06-01/note`, { text: "Private" });
  const routes = [
    `${member("noted")}/days/2025-06-01`,
    `${member("noted")}/days?from=2025-06-01&to=2025-06-02`,
    "/users/noted/export",
  ];
  for (const role of ["backend", "support", "read"]) {
    const { key: token } = await create(role);
    for (const route of routes) {
      const seen = JSON.stringify((await server.api("GET", route, { token })).body);
      assert.equal(seen.includes("Private"), role === "backend", `${role} ${route}`);
    }
  }
});

test("a key that is limited to a program, and its tokens, see nothing else", async () => {
  for (const program of ["daily", "shop"]) await server.ok("POST", `${member("both", program)}/check-ins`);
  await server.ok("POST", "/timelines/activity/users/both/marks");
  await server.published();
  const { key } = await create("admin", { programs: ["shop"] });
  const { token: issued } = await server.ok("POST", "/users/both/tokens", undefined, key);

  for (const token of [key, issued]) {
    const read = (route) => server.ok("GET", route, undefined, token);
    const names = ({ programs }) => programs.map(({ program }) => program);
    const exported = await read("/users/both/export");
    assert.deepEqual([names(await read("/programs")), names(exported)], [["shop"], ["shop"]]);
    assert.deepEqual([(await read("/timelines")).timelines, exported.timelines], [[], []]);
    const copy = (program) => server.api("GET", `${member("both", program)}/history?revision=0`, { token });
    assert.equal((await copy("shop")).headers.get("daybit-source"), "kv");
    assertProblem(await copy("daily"), 404, "unknown_program");
  }
  const { events } = await server.ok("GET", "/events", undefined, key);
  assert.deepEqual(
    events.map(({ data }) => data.program),
    ["shop"],
  );
  assertProblem(await server.api("GET", "/events?program=daily", { token: key }), 404, "unknown_program");
  const wider = { token: key, body: { programs: ["shop", "daily"] } };
  assertProblem(await server.api("POST", "/users/both/tokens", wider), 404, "unknown_program");
  assert.deepEqual(await server.ok("GET", "/health", undefined, key), { ok: true, missing: [] });
});

test("a read-only token is told that it may only read", async () => {
  const { token } = await server.ok("POST", "/users/viewer/tokens", { read_only: true });
  for (const route of ["/programs/daily", "/timelines/activity"])
    assert.equal((await server.ok("GET", route, undefined, token)).user_access, "read");
});

test("the audit list says who changed what, newest first, for 400 days", async () => {
  await pass(401 * 86_400);
  const { key, id } = await create("admin");
  await server.ok("PUT", "/timelines/sleep", {}, key);
  for (let sent = 0; sent < 2; sent++) await server.ok("PATCH", "/programs/shop", { name: "Shop" }, key);
  await server.ok("DELETE", "/users/both", undefined, key);
  await server.ok("DELETE", `/keys/${id}`);

  const first = await server.ok("GET", "/audit?limit=3");
  const rest = await server.ok("GET", `/audit?limit=2&cursor=${first.next_cursor}`);
  assert.equal(rest.next_cursor, null);
  assert.equal(Date.parse(first.entries[0].at), now);
  assert.deepEqual(
    [...first.entries, ...rest.entries].map(({ actor, action, target }) => [actor, action, target]),
    [
      [null, "key.deleted", `the admin (${id})`],
      ["the admin", "user.deleted", "both"],
      ["the admin", "program.changed", "shop"],
      ["the admin", "timeline.created", "sleep"],
      [null, "key.created", `the admin (${id})`],
    ],
  );
});
