// A restore into a deployment that is in use harms nobody, and ends nothing that is newer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, backupPages, member, serve, times } from "../support/api.ts";

const vars = { SIGNING_KEY: "a signing key that both deployments have" };
const [server, other] = await Promise.all(times(2, () => serve({ clock: "2025-06-10T12:00:00Z", vars })));
const restore = (page, query = "") =>
  server.api("POST", `/restore?${query}`, { body: { format: 2, users: [], ...page } });
const isDrawn = async (where, badge) =>
  (await where.api("GET", badge.slice("/api/v1".length))).status === 200;
const signsIn = async (where, { token, recovery_key }) => [
  (await where.api("GET", "/users/me", { token })).status,
  (await where.api("POST", "/tokens", { body: { recovery_key } })).status,
];

async function recordOf(user) {
  return (await backupPages(server)).flatMap((page) => page.users).find((record) => record.user === user);
}

test("daily and activity on their first rules are replaced without overwrite only while nobody uses them", async () => {
  const programs = [{ program: "daily", rules: { name: "Other" } }];
  const timelines = [{ timeline: "activity", rules: { slot_minutes: 5 } }];
  assert.equal((await restore({ programs, timelines }, "dry_run=true")).status, 200);
  await server.ok("POST", `${member("bystander")}/check-ins`);
  assert.equal((await restore({ timelines }, "dry_run=true")).status, 200);
  await server.ok("POST", "/timelines/activity/users/bystander/marks");
  for (const query of ["dry_run=true", ""])
    for (const page of [{ programs }, { timelines }])
      assertProblem(await restore(page, query), 409, "would_overwrite");
});

test("a shorter keep_days deletes nobody's days, and the restored ones are kept as long", async () => {
  await server.ok("PUT", "/timelines/door", { keep_days: 7 });
  await server.ok("POST", "/timelines/door/users/saved/marks");
  const page = {
    timelines: [{ timeline: "door", rules: await server.ok("GET", "/timelines/door") }],
    users: [await recordOf("saved")],
  };
  await server.ok("PATCH", "/timelines/door", { keep_days: 200, slot_minutes: 5 });
  await server.ok("POST", "/timelines/door/users/bystander/marks", { at: "2025-01-01T12:00:00Z" });
  const before = await Promise.all(["saved", "bystander"].map(recordOf));

  assert.match((await restore(page, "overwrite=true")).body.notes[0], /door keeps its 200 days/);
  const { keep_days, slot_minutes } = await server.ok("GET", "/timelines/door");
  assert.deepEqual([keep_days, slot_minutes], [200, 15]);
  assert.deepEqual(await Promise.all(["saved", "bystander"].map(recordOf)), before);
});

test("a backup of format 1 does not open a program that has been closed since", async () => {
  await server.ok("PUT", "/programs/shop", { user_access: "none" });
  const programs = ["shop", "new"].map((program) => ({ program, rules: { name: "Old" } }));
  await restore({ format: 1, programs }, "overwrite=true");
  const rules = await Promise.all(programs.map(({ program }) => server.ok("GET", `/programs/${program}`)));
  assert.deepEqual(
    rules.map((it) => `${it.name} ${it.user_access}`),
    ["Old none", "Old write"],
  );
});

test("the newer recovery key, tokens and badges hold, whichever side has them", async () => {
  const old = await server.ok("POST", "/accounts");
  const [hidden, renewed] = ["daily", "new"].map((program) => `${member(old.user, program)}/badge`);
  const oldBadges = [(await server.ok("PUT", hidden)).badge, (await server.ok("PUT", renewed)).badge];
  const needs = { programs: [{ program: "new", rules: {} }] };
  const earlier = { format: 2, needs, users: [await recordOf(old.user)] };
  await other.ok("POST", "/restore", earlier);

  await Promise.all([server, other].map((it) => it.setClock("2025-06-10T13:00:00Z")));
  const current = await server.ok("POST", `/users/${old.user}/recovery-key`);
  for (const route of [hidden, renewed]) await server.ok("DELETE", route);
  const { badge } = await server.ok("PUT", renewed);
  await other.ok("POST", "/restore?overwrite=true", { ...earlier, users: [await recordOf(old.user)] });

  for (const where of [server, other]) {
    await where.ok("POST", "/restore?overwrite=true", earlier);
    await where.published();
    assert.deepEqual(
      [await signsIn(where, old), await signsIn(where, current)],
      [
        [401, 401],
        [200, 200],
      ],
    );
    assert.deepEqual(await Promise.all([...oldBadges, badge].map((it) => isDrawn(where, it))), [
      false,
      false,
      true,
    ]);
  }
});

test("a dry run names the users who would lose newer days or points", async () => {
  const changes = {
    idle: ["GET", member("idle")],
    renamed: ["PATCH", "/users/renamed", { display_name: "New" }],
    came: ["POST", `${member("came")}/check-ins`],
    granted: ["PUT", `${member("granted")}/ledger/gift`, { points: 1 }],
    joined: ["POST", `${member("joined", "new")}/check-ins`],
    marked: ["POST", "/timelines/activity/users/marked/marks"],
  };
  const names = Object.keys(changes);
  for (const user of names) await server.ok("POST", `${member(user)}/check-ins`);
  const users = await Promise.all(names.map(recordOf));
  // The streaks of the first two break meanwhile, which is no loss.
  await server.setClock("2025-06-13T12:00:00Z");
  for (const [method, route, body] of Object.values<any>(changes)) await server.ok(method, route, body);
  const { body } = await restore(
    { users: [...users, { ...users[0], user: "stranger" }] },
    "overwrite=true&dry_run=true",
  );
  assert.deepEqual(body, {
    users: 7,
    users_replaced: 6,
    users_losing: ["came", "granted", "joined", "marked"],
    notes: [],
  });
});

test("8 MiB of the smallest items of each kind stay within 64 MB of memory", async () => {
  const { account, programs } = await recordOf("idle");
  const [{ state, ledger }] = programs;
  const tiny = { created_at: account.created_at, settings: { day_starts_at: "00:00" } };
  const filling = (make) =>
    times(Math.floor((8 * 2 ** 20 - 2000) / (JSON.stringify(make(99_999)).length + 1)), make);
  const entry = (at) => ({ ...ledger[0], id: ledger[0].id.replace(/\d+$/, at) });
  const emptyLedgers = times(200, () => ({ program: "a", ledger: [] }));
  const pages: [object, string, number][] = [
    [{ users: filling((at) => ({ user: `${at}`, account: tiny })) }, "dry_run=true", 200],
    [
      { users: [{ user: "long", account, programs: [{ program: "daily", state, ledger: filling(entry) }] }] },
      "",
      200,
    ],
    [{ users: filling(() => ({ user: "a" })) }, "", 422],
    [{ users: filling(() => ({ user: "a", programs: emptyLedgers })) }, "", 422],
    [{ programs: filling(() => ({ program: "a", rules: {} })) }, "", 422],
  ];
  for (const [index, [page, query, status]] of pages.entries()) {
    assert.equal((await restore(page, query)).status, status, `page ${index}`);
    const { wasmBytes } = await server.counters();
    assert.ok(wasmBytes < 64e6, `page ${index} took ${wasmBytes} bytes`);
  }
});
