// The feed over all shards. What is in an event is tested in crates/shard.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { assertProblem, member, readFeed, seededRandom, serve, times } from "../support/api.ts";
import { scratchFolder } from "../support/commands.ts";
import { eventually } from "../support/server.ts";

const server = await serve({ clock: "2025-06-01T12:00:00Z" });
const grant = (user, id, points = 1) => server.ok("PUT", `${member(user)}/ledger/${id}`, { points });
const now = async () => (await server.ok("GET", "/events?cursor=now")).next_cursor;

test("an empty feed has a cursor, from which a check-in in the card is the next event", async () => {
  const empty = await server.ok("GET", "/events");
  assert.deepEqual([empty.events, empty.has_more], [[], false]);
  const { entries } = await server.ok(
    "POST",
    "/programs/daily/users/me/check-ins",
    {},
    await server.tokenFor("ann"),
  );
  const data = { user: "ann", program: "daily", date: "2025-06-01", streak: 1, points: 10, entries };
  assert.deepEqual((await server.ok("GET", `/events?cursor=${empty.next_cursor}`)).events, [
    { id: `evt_${entries[0].id}`, type: "day.checked_in", timestamp: "2025-06-01T12:00:00Z", data },
  ]);
  assert.deepEqual((await readFeed(server, { cursor: await now() })).events, []);
});

test("small pages read during writes skip and repeat nothing, and keep each user's order", async () => {
  let cursor = await now();
  const writing = Promise.all(
    times(12, async (user) => {
      for (let step = 0; step < 8; step++) await grant(`user-${user}`, step);
    }),
  );
  const events = [];
  for (const limit of ["7", "1000", "13"]) {
    if (limit === "13") await writing;
    const read = await readFeed(server, { cursor, limit });
    events.push(...read.events);
    cursor = read.cursor;
  }
  assert.equal(events.length, 96);
  for (const theirs of Map.groupBy(events, (event) => event.data.user).values()) {
    assert.deepEqual(
      theirs.map((event) => event.data.points),
      [1, 2, 3, 4, 5, 6, 7, 8],
    );
  }
});

test("one user's events fill a page, though they are all in one shard", async () => {
  const cursor = await now();
  for (let step = 0; step < 30; step++) await grant("busy", step);
  const page = await server.ok("GET", `/events?cursor=${cursor}`);
  assert.deepEqual([page.events.length, page.has_more], [30, false]);
});

test("types, a program and a key's programs each leave out the rest", async () => {
  const cursor = await now();
  await server.ok("PUT", "/programs/gym", {});
  await server.ok("POST", `${member("bob", "gym")}/check-ins`);
  await server.ok("POST", `${member("cy")}/check-ins`);
  await server.ok("DELETE", "/users/cy");
  const { key } = await server.ok("POST", "/keys", { name: "gym", role: "read", programs: ["gym"] });
  const told = async (params, token?) =>
    (await readFeed(server, { cursor, ...params }, token)).events.map(
      ({ type, data }) => `${type} ${data.user}`,
    );
  assert.deepEqual(await told({ types: "user.deleted,streak.broken" }), ["user.deleted cy"]);
  assert.deepEqual(await told({ program: "daily" }), ["user.deleted cy"]);
  assert.deepEqual(await told({}, key), ["day.checked_in bob"]);
  assertProblem(await server.api("GET", "/events?program=daily", { token: key }), 404, "unknown_program");
  assertProblem(await server.api("GET", "/events?types=day.checkedin"), 422, "invalid_input", "types");
});

test("a cursor from another deployment is refused by name", async () => {
  const { next_cursor } = await (await serve()).ok("GET", "/events?cursor=now");
  assertProblem(await server.api("GET", `/events?cursor=${next_cursor}`), 409, "foreign_cursor");
  assertProblem(await server.api("GET", "/events?cursor=yesterday"), 422, "invalid_input", "cursor");
});

test("a shard that fails fails the page, and the same cursor then gives it whole", async () => {
  const cursor = await now();
  await grant("ann", "late");
  await server.setFaults({ shard: { how: "lose-reply", only: [9] } });
  assertProblem(await server.api("GET", `/events?cursor=${cursor}`), 503, "unavailable");
  await server.setFaults({});
  assert.equal((await readFeed(server, { cursor })).events.length, 1);
});

test("the example's wallet equals Daybit's, however often it is killed", async (t) => {
  const WALLET = path.join(scratchFolder(), "wallet.db");
  const env = {
    ...process.env,
    DAYBIT_URL: server.url,
    DAYBIT_API_KEY: server.apiKey,
    WALLET,
    POLL_MS: "50",
  };
  const start = () =>
    spawn("node", ["--no-warnings", "examples/wallet/wallet.ts"], {
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
  const [users, random] = [times(6, (user) => `shopper-${user}`), seededRandom(1)];
  for (let day = 2; day < 7; day++) {
    const wallet = start();
    await server.setClock(`2025-06-0${day}T12:00:00Z`);
    const shopping = users.map(async (user) => {
      await grant(user, day, 25);
      await server.api("POST", `${member(user)}/${random(3) ? "check-ins" : "make-ups"}`, {
        body: { date: `2025-06-0${day - random(2)}` },
      });
      await server.api("PUT", `${member(user)}/freezes/${day}`);
    });
    await once(wallet.stdout, "data");
    wallet.kill("SIGKILL");
    await Promise.all([once(wallet, "close"), ...shopping]);
  }
  await server.ok("DELETE", `/users/${users.pop()}`);
  const wallet = start();
  t.after(() => wallet.kill());
  const expected = await Promise.all(
    users.map(async (user) => [user, (await server.ok("GET", member(user))).points]),
  );
  const db = new DatabaseSync(WALLET);
  t.after(() => db.close());
  await eventually(async () => {
    const rows = db
      .prepare("SELECT user, points FROM wallets WHERE user LIKE 'shopper-%' ORDER BY user")
      .all();
    assert.deepEqual(rows.map(Object.values), expected);
  });
});
