// Damages the things that the Worker parses: cursors, KV values and backup pages. `make soak` runs more rounds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkInOn, member, seededRandom, serve } from "../support/api.ts";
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
const ODD_TEXTS = [
  "",
  "x",
  "\0",
  "1900-01-01",
  "2999-12-31",
  "2025-02",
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

async function assertAnswered(method, route, body, input) {
  const reply = await server.api(method, route, { body });
  assert.ok(
    reply.status < 500,
    `${method} ${route}: ${reply.status} for ${JSON.stringify(input)}\n${server.logs.slice(-3)}`,
  );
  return reply.status;
}

const route = member("a");
await server.ok("PATCH", "/users/a", { time_zone: "Europe/Berlin", display_name: "A" });
await checkInOn(server, route, ["2025-05-30", "2025-05-31", "2025-06-01", "2025-06-03"]);
await server.ok("POST", `${route}/make-ups`, { date: "2025-06-02" });
await server.ok("DELETE", `${route}/days/2025-05-30`);
await server.ok("POST", "/timelines/activity/users/a/marks");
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
      if (status === 200) followed++;
    }
    assert.ok(followed > 0, `no damaged cursor got past the ${name}'s parser`);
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
  await server.setFaults({});
});

test("a damaged backup page is refused, or else leaves a user who works", async () => {
  const [record] = (await server.ok("GET", "/backup")).users;
  record.programs[0].ledger.length = 2;
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const users = [{ ...damage(record), user: "a" }];
    if ((await assertAnswered("POST", "/restore?overwrite=true", { format: 1, users }, users)) !== 200)
      continue;
    accepted++;
    await assertAnswered("POST", `${route}/make-ups`, { date: "2025-05-29" }, users);
    await assertAnswered("POST", `${route}/check-ins`, undefined, users);
    await assertAnswered("POST", "/timelines/activity/users/a/marks", { at: "2025-06-03T01:00:00Z" }, users);
    await assertAnswered("GET", "/users/a/export", undefined, users);
  }
  assert.ok(accepted > 0 && accepted < ROUNDS, `${accepted} pages were accepted`);
});
