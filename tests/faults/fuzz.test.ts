// Damages the things that the Worker parses: cursors, bodies, keys, KV values and backup pages. `make soak` runs
// more rounds.
import assert from "node:assert/strict";
import { createECDH } from "node:crypto";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { addDays, checkInOn, member, seededRandom, serve } from "../support/api.ts";
import { startReceiver } from "../support/receiver.ts";
import { shardOf, startServer } from "../support/server.ts";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 300);
const ODD_NUMBERS = [
  0,
  -1,
  1,
  63,
  64,
  255,
  2 ** 31,
  2 ** 32 - 1,
  2 ** 32,
  2 ** 52,
  2 ** 53,
  -(2 ** 53),
  9e18,
  -9e18,
  0.5,
];
// None is a URL, so a damaged webhook or push subscription leads nowhere.
const ODD_TEXTS = [
  "",
  "x",
  "\0",
  "1900-01-01",
  "2999-12-31",
  "2025-02",
  "2025-06-02",
  "2025-06-02T23:59:59Z",
  "1899-01-01T00:00:00Z",
  "3000-12-31T23:59:59Z",
  "23:59",
  "Etc/GMT+12",
  "Nowhere/Land",
  "0-0",
  "0-4503599627370490",
  "1".repeat(9000),
];
const ODD_VALUES = [...ODD_NUMBERS, ...ODD_TEXTS, null, true, [], {}];

/** A program with every kind of rule. */
const RULES = {
  user_access: "write",
  time_zone: "Asia/Shanghai",
  starts_on: "2025-01-01",
  ends_on: "2999-01-01",
  items: { card: { label: "Card" } },
  rewards: { daily: [5, { points: 10, items: { card: 1 } }], streak: { 2: 20 }, week_total: { 2: 5 } },
  boosts: [{ percent: 200, from: "2025-06-01", to: "2025-06-30", tag: "vip" }],
  make_ups: { within_days: 7, per_month: 3, cost: { items: { card: 1 } } },
  freezes: { earn_every: 2, max_held: 2, cost: 5 },
  schedule: { per_week: 5 },
  goal: { amount: 3, unit: "pages" },
  late_hours: 48,
  pauses: { days_per_year: 30 },
  user_edits: true,
  reminders: { at: "20:00" },
};

const server = await serve();
const random = seededRandom(9);
const pick = (list) => list[random(list.length)];

function places(value): [any, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]);
}

/** Mostly keeps a value's type, so that the damage gets past the first check. */
function damage(original) {
  const root = { value: structuredClone(original) };
  for (let count = 1 + random(2); count > 0; count--) {
    const [parent, key] = pick(places(root));
    const alike = { number: ODD_NUMBERS, string: ODD_TEXTS }[typeof parent[key]];
    if (random(10) === 0 && parent !== root) delete parent[key];
    else parent[key] = structuredClone(pick(random(5) > 0 && alike ? alike : ODD_VALUES));
  }
  return root.value;
}

async function assertAnswered(method, route, body, input, target = server) {
  const reply = await target.api(method, route, { body });
  assert.ok(
    reply.status < 500,
    `${method} ${route}: ${reply.status} for ${JSON.stringify(input)}\n${target.logs.slice(-3)}`,
  );
  // A batch answers 200, and gives each item's status.
  for (const { status } of reply.body.results ?? []) assert.ok(status < 500, JSON.stringify(input));
  return reply.status;
}

const route = member("a");
await server.ok("PATCH", "/users/a", {
  time_zone: "Europe/Berlin",
  display_name: "A",
  remind_at: "21:00",
  tags: ["vip"],
});
await checkInOn(server, route, ["2025-05-30", "2025-05-31", "2025-06-01", "2025-06-03"]);
await server.ok("POST", `${route}/make-ups`, { date: "2025-06-02" });
await server.ok("DELETE", `${route}/days/2025-05-30`);
await server.ok("POST", "/timelines/activity/users/a/marks");
const habit = member("a", "habit");
await server.ok("PUT", "/programs/habit", RULES);
await server.ok("PUT", `${habit}/activities/first`, { amount: 3 });
await server.ok("PUT", `${habit}/days/2025-06-03/note`, { text: "Read." });
await server.ok("PUT", `${habit}/pauses/trip`, { from: "2025-06-05", to: "2025-06-06" });
await server.ok("PUT", `${habit}/ledger/gift`, { items: { card: 2 }, freezes: 1 });
const { badge } = await server.ok("PUT", `${route}/badge`);
const badgeRoute = badge.slice("/api/v1".length);
await server.published();

const encode = (position) => Buffer.from(JSON.stringify(position)).toString("base64url");

test("a damaged cursor is followed or refused, and causes no server error", async (context) => {
  // A server of its own, with enough in it that each list has a second page.
  const lists = await startServer({ clock: "2025-06-01T12:00:00Z" });
  context.after(() => lists.stop());
  for (const user of ["a", "ab", "ac"]) {
    await lists.ok("POST", `${member(user)}/check-ins`);
    await lists.ok("POST", `/timelines/activity/users/${user}/marks`);
    await lists.ok("PUT", `/programs/of-${user}`, {});
  }
  const get = (list: string) => (cursor?: string) =>
    lists.api("GET", `${list}limit=1${cursor ? `&cursor=${cursor}` : ""}`);
  const readers = {
    ledger: get(`${route}/ledger?`),
    search: get("/users?q=a&"),
    audit: get("/audit?"),
    feed: get("/events?"),
    online: get("/timelines/activity/users?"),
    segment: (cursor?: string) =>
      lists.api("POST", "/programs/daily/segments", {
        body: { query: { on: "2025-06-01" }, limit: 1, cursor },
      }),
    backup: (cursor?: string) => lists.api("GET", `/backup?cursor=${cursor}`),
    export: (cursor?: string) => lists.api("GET", `/users/a/export?cursor=${cursor}`),
  };
  // These two would need megabytes of data to give a cursor of their own.
  const states = { last_program: "daily", last_row: 1 };
  const part = { Member: { program: "daily", from: { Ledger: { before: 5, row: 1 } }, states } };
  const written = { backup: [shardOf("a"), { user: 0, begun: null }], export: part };

  for (const [name, read] of Object.entries(readers)) {
    const cursor = name in written ? encode(written[name]) : (await read()).body.next_cursor;
    assert.ok(cursor, `the ${name} has a second page`);
    assert.equal((await read(cursor)).status, 200, `the ${name} takes its undamaged cursor`);
    const position = JSON.parse(Buffer.from(cursor, "base64url").toString());
    let followed = 0;
    for (let round = 0; round < ROUNDS / 20 || (followed === 0 && round < ROUNDS); round++) {
      const damaged = damage(position);
      const { status } = await read(encode(damaged));
      assert.ok([200, 409, 422].includes(status), `${name}: ${status} for ${JSON.stringify(damaged)}`);
      if (status === 200 && encode(damaged) !== encode(position)) followed++;
    }
    assert.ok(followed > 0, `no damaged cursor got past the ${name}'s parser`);
  }
});

test("a damaged body is taken or refused, and what it leaves behind works", async (context) => {
  const receiver = await startReceiver();
  const vars = { ALLOW_PRIVATE_WEBHOOKS: "true", PUSH_HOSTS: receiver.url };
  let today = "2025-06-03";
  const target = await startServer({ clock: `${today}T04:00:00Z`, vars });
  context.after(() => target.stop());
  const keys = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: "A".repeat(22) };
  const activity = { amount: 2, at: "2025-06-03T03:00:00Z", date: today, time_zone: "UTC", pay: true };
  const days = { from: "2025-06-01", to: "2025-06-08" };
  // Each attempt has a number of its own for {n}, so that it is not a repeat.
  const bodies = {
    "PUT /programs/habit": RULES,
    "PATCH /programs/habit": RULES,
    "PUT /webhooks/shop": {
      url: receiver.url,
      types: ["day.checked_in", "reminder.due"],
      programs: ["habit"],
    },
    "POST /webhooks/shop/secret": { overlap: 60 },
    "POST /webhooks/shop/retries": { event: "evt_5f0c1de2a9b37c44-1789633800000" },
    "PATCH /users/a": {
      time_zone: "Europe/Berlin",
      day_starts_at: "04:00",
      remind_at: "21:00",
      tags: ["vip"],
    },
    "PUT /users/a/push-subscriptions/{n}": {
      endpoint: receiver.url,
      expirationTime: 1,
      keys,
      language: "en",
    },
    "POST /keys": { name: "shop", role: "backend", programs: ["habit"], expires_at: "2026-01-01T00:00:00Z" },
    "POST /users/a/tokens": { expires_in: 60, read_only: true, programs: ["habit"] },
    [`PUT ${habit}/activities/{n}`]: activity,
    [`PUT ${habit}/days/${today}/note`]: { text: "Read." },
    [`PUT ${habit}/ledger/{n}`]: { points: 5, items: { card: 1 }, note: "A gift." },
    [`PUT ${habit}/pauses/trip`]: { ...days, note: "Away." },
    "PUT /programs/habit/pauses/outage": days,
    "POST /programs/habit/check-ins": {
      check_ins: [
        { user: "a", date: today },
        { user: "b", id: "1", ...activity },
      ],
    },
    "POST /programs/habit/summaries": { users: ["a", "b"] },
    "POST /programs/habit/imports": {
      months: [{ user: "a", month: "2025-05", mask: 7, made_up_mask: 1, excused_mask: 8 }],
      days: [{ user: "a", date: "2025-05-02", amount: 3, note: "Read." }],
      balances: [{ user: "b", points: 5, freezes: 1, items: { card: 1 } }],
    },
  };
  let attempts = 0;
  for (const [call, body] of Object.entries(bodies)) {
    const [method, path] = call.split(" ");
    const send = (input) =>
      assertAnswered(method, path.replace("{n}", String(attempts++)), input, input, target);
    assert.ok((await send(body)) < 300, `${call} takes its undamaged body`);
    let taken = 0;
    for (let round = 0; round < ROUNDS / 15 || (taken === 0 && round < ROUNDS); round++) {
      const damaged = damage(body);
      if ((await send(damaged)) >= 300) continue;
      if (!isDeepStrictEqual(damaged, body)) taken++;
      await assertAnswered("PUT", `${habit}/activities/${attempts++}`, { amount: 3 }, damaged, target);
      // A deployment has room for only so many keys.
      if (path === "/keys") await target.ok("DELETE", `/keys/${(await target.ok("GET", path)).keys[0].id}`);
    }
    assert.ok(taken > 0, `no damaged body got past the checks of ${call}`);
    // The later calls need the program and the user as they were.
    if (path === "/programs/habit") await target.ok("PUT", path, RULES);
    if (path === "/users/a") await target.ok("PATCH", path, body);
  }
  for (const step of [1, 1, 7, 400]) {
    today = addDays(today, step);
    await target.setClock(`${today}T20:00:00Z`);
    for (const read of [habit, "/programs/habit/stats/now", "/events", "/webhooks/shop", "/backup"])
      await target.ok("GET", read);
  }
});

test("a key or a token with one character changed is refused", async () => {
  const { key } = await server.ok("POST", "/keys", { name: "shop", role: "read" });
  for (const secret of [key, await server.tokenFor("a")]) {
    await server.ok("GET", route, undefined, secret);
    for (let round = 0; round < ROUNDS / 5; round++) {
      const at = random(secret.length);
      const token =
        secret.slice(0, at) + pick(["", "_", ".", "0", "A", "é", "9".repeat(40)]) + secret.slice(at + 1);
      if (token !== secret) assert.equal((await server.api("GET", route, { token })).status, 401, token);
    }
  }
});

test("no value in KV causes a server error", async () => {
  const copy = JSON.parse(await server.kv("masks/daily/a"));
  for (let round = 0; round < ROUNDS; round++) {
    const damaged = damage(copy);
    await server.setFaults({ stale: { "masks/daily/a": JSON.stringify(damaged) } });
    for (const read of [`${route}/history?revision=0`, badgeRoute])
      assert.equal(await assertAnswered("GET", read, undefined, damaged), 200);
  }
  const badgeKey = `badges/${copy.picture.secret}`;
  const owner = await server.kv(badgeKey);
  for (let round = 0; round < ROUNDS / 5; round++) {
    const at = random(owner.length);
    const damaged =
      owner.slice(0, at) + pick(["", "/", "%", "é", "\0", "x".repeat(600)]) + owner.slice(at + 1);
    await server.setFaults({ stale: { [badgeKey]: damaged } });
    assert.equal(await assertAnswered("GET", badgeRoute, undefined, damaged), 200);
  }
  await server.setFaults({});
});

test("a damaged backup page is refused, or else leaves a user who works", async () => {
  const [record] = (await server.ok("GET", "/backup")).users;
  for (const program of record.programs) program.ledger.length = 2;
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const users = [{ ...damage(record), user: "a" }];
    const page = { format: pick([1, 2]), users };
    if ((await assertAnswered("POST", "/restore?overwrite=true", page, users)) !== 200) continue;
    accepted++;
    await assertAnswered("POST", `${route}/make-ups`, { date: "2025-05-29" }, users);
    await assertAnswered("POST", `${route}/check-ins`, undefined, users);
    await assertAnswered("PUT", `${habit}/activities/${round}`, { amount: 3 }, users);
    await assertAnswered("PUT", `${habit}/pauses/trip`, { from: "2025-06-01", to: "2025-06-05" }, users);
    await assertAnswered("POST", "/timelines/activity/users/a/marks", { at: "2025-06-03T01:00:00Z" }, users);
    await assertAnswered("GET", "/users/a/export", undefined, users);
  }
  assert.ok(accepted > 0 && accepted < ROUNDS, `${accepted} pages were accepted`);
});
