import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import path from "node:path";
import { after, beforeEach, test } from "node:test";
import { eventually, startServer } from "../support/server.ts";
import { fails, scratchFile, succeeds } from "./command.ts";
import { makeCertificates, startRedis } from "./redis-server.ts";

const [server, redis] = await Promise.all([startServer({ clock: "2025-06-01T10:00:00Z" }), startRedis()]);
after(() => Promise.all([server.stop(), redis.stop()]));
beforeEach(() => void redis.run(["FLUSHALL"]));

// This account cannot write, so neither can an import.
const READ_ONLY_ACCOUNT = "ACL SETUSER reader on >s3cret ~* +scan +getrange +bitcount";
redis.run([READ_ONLY_ACCOUNT]);
const READER = `redis://reader:s3cret@${redis.address}`;
const KEYS = "sign:{user}:{yyyy}{MM}";

function importing(keys: string, layout: string, url = READER): string[] {
  return ["import", "redis", url, "--keys", keys, "--layout", layout];
}

function history(user: string): Promise<any> {
  return server.ok("GET", `/programs/daily/users/${encodeURIComponent(user)}/history`);
}

/** From 0 to 1, and always the same for one seed. */
function random(seed: string): number {
  return createHash("sha256").update(seed).digest().readUInt32BE() / 2 ** 32;
}

const pad = (number: number) => String(number).padStart(2, "0");

for (const { layout, firstOffset, keys } of [
  { layout: "redis-0", firstOffset: 0, keys: "USER_SIGN_KEY:{user}:{yyyy}{MM}" },
  { layout: "redis-1", firstOffset: 1, keys: "userSign_{user}_{yyyy}{M}" },
]) {
  test(`${layout}: random bitmaps give the answers of GETBIT, BITCOUNT and BITPOS`, async () => {
    await server.ok("PUT", `/programs/${layout}`, {});
    const users = ["007", "7", "4294967296", "张三", "a_b", "x/y?z", "shop:1", "122101"];
    const bitmaps = users.flatMap((user) =>
      ["2021-01", "2021-11", "2023-02", "2023-09", "2023-12", "2024-01", "2024-02"].map((month) => {
        const [year, number] = month.split("-").map(Number);
        const dated = keys
          .replace("{yyyy}", `${year}`)
          .replace("{MM}", pad(number))
          .replace("{M}", `${number}`);
        const length = new Date(Date.UTC(year, number, 0)).getUTCDate();
        const offsets = Array.from({ length }, (_, index) => index + firstOffset);
        return { user, month, offsets, key: dated.replace("{user}", user) };
      }),
    );
    for (const { key, offsets } of bitmaps) {
      const density = [0, 0.05, 0.5, 0.9, 1][Math.floor(random(key) * 5)];
      const set = offsets.filter((offset) => random(`${key} ${offset}`) < density);
      redis.run([`SETBIT ${key} 0 0`, ...set.map((offset) => `SETBIT ${key} ${offset} 1`)]);
    }

    const args = [...importing(keys, layout), "--program", layout, "--literal-ids"];
    const report = await succeeds(server, ...args);

    let total = 0;
    const withDays = new Set<string>();
    for (const { user, month, offsets, key } of bitmaps) {
      const getBits = offsets.map((offset) => `GETBIT ${key} ${offset}`);
      const [count, position, ...bits] = redis
        .run([`BITCOUNT ${key}`, `BITPOS ${key} 1`, ...getBits])
        .map(Number);
      const base = `/programs/${layout}/users/${encodeURIComponent(user)}`;
      const view = await server.ok("GET", `${base}/months/${month}`);
      const statuses = bits.map((bit) => (bit ? "checked_in" : "none"));
      assert.deepEqual(view.days, statuses, key);
      assert.equal(view.count, count, key);
      assert.equal(view.first, position < 0 ? null : `${month}-${pad(position - firstOffset + 1)}`, key);
      assert.equal((await server.ok("GET", `${base}/days/${month}-03`)).status, statuses[2], key);
      total += count;
      if (count > 0) withDays.add(user);
    }
    assert.ok(total > 500);
    assert.match(
      report,
      new RegExp(`Users: ${withDays.size} added, 0 already present\nDays: ${total} added, 0 already`),
    );

    const again = await succeeds(server, ...args);
    assert.match(
      again,
      new RegExp(`Users: 0 added, ${withDays.size} already present\nDays: 0 added, ${total} already`),
    );
  });
}

test("a streak that crosses the end of a month arrives whole", async () => {
  redis.run([
    "SETBIT sign:cross:202309 28 1",
    "SETBIT sign:cross:202309 29 1",
    "SETBIT sign:cross:202310 0 1",
  ]);
  await succeeds(server, ...importing(KEYS, "redis-0"));
  assert.deepEqual((await history("cross")).streaks, [{ start: "2023-09-29", end: "2023-10-01", length: 3 }]);
});

test("a keyspace of many SCAN pages is read whole, and near misses are counted", async () => {
  const keys = Array.from({ length: 3000 }, (_, user) => `sign:${user}:202309`);
  const nearMisses = [
    "sign:total",
    "sign:1:202313",
    "sign:1:20239",
    "sign:1:202309:lock",
    "test:sign:1:202309",
  ];
  redis.run([...keys, ...nearMisses, "unrelated"].map((key) => `SETBIT ${key} 0 1`));
  const report = await succeeds({}, ...importing(KEYS, "redis-0"), "--dry-run");
  assert.match(report, /3,000 users, with 3,000 days done/);
  assert.match(report, /Left out 5 keys that matched the pattern only in part/);
  assert.match(report, /1 of them would match with the other form of the month/);
});

test("one bad key stops the import before it writes", async () => {
  for (const [command, layout, cause] of [
    ["SETBIT sign:bad:202309 0 1", "redis-1", /offset 0.*--layout redis-0/],
    ["SETBIT sign:bad:202309 30 1", "redis-0", /offset 30.*--layout redis-1/],
    ["SETBIT sign:bad:202309 5000 1", "redis-0", /past 31/],
    ["HSET sign:bad:202309 day 1", "redis-0", /not a bitmap/],
    ["SETBIT sign:bad:202506 2 1", "redis-0", /2025-06-03 is in the future/],
  ] as const) {
    redis.run(["FLUSHALL", "SETBIT sign:good:202309 3 1", command]);
    const error = await fails(server, ...importing(KEYS, layout));
    assert.match(error, /key "sign:bad:\d+"/);
    assert.match(error, cause);
  }
  assert.deepEqual((await history("good")).months, {});
});

/** The lines of a dry run that name users and their days, on one line. */
async function preview(...args: string[]): Promise<string> {
  const report = await succeeds({}, ...args, "--dry-run");
  const users = report.matchAll(/^(".*"): .*\n((?: {2}.*\n)+)/gm);
  return [...users]
    .map(([, user, months]) => `${user} ${months.trim().replace(/\n +/g, " ")}`)
    .sort()
    .join("; ");
}

test("a key for each day has its users as offsets, however far they reach", async () => {
  const days = ["import", "redis", READER, "--keys", "dau:{yyyy}{MM}{dd}"];
  // The last two lie on both sides of the first megabyte's end.
  const users = [0, 7, 8, 2 ** 23 - 1, 2 ** 23];
  redis.run([...users.map((user) => `SETBIT dau:20240229 ${user} 1`), "SETBIT dau:20240301 8 1"]);
  await server.ok("PUT", "/programs/logins", {});
  await succeeds(server, ...days, "--program", "logins");
  const found = await server.ok("POST", "/programs/logins/segments", { query: { on: "2024-02-29" } });
  assert.deepEqual(found.users.sort(), users.map(String).sort());
  assert.equal((await server.ok("GET", "/programs/logins/users/8")).streak.longest, 2);

  assert.match(await fails(server, ...days, "--layout", "redis-1"), /Leave --layout out/);
  redis.run(["PFADD dau:20240302 7"]);
  assert.match(await fails(server, ...days), /dau:20240302.*HyperLogLog/);
  redis.run(["FLUSHALL", "INCRBY dau:20240302 1500"]);
  assert.match(await fails(server, ...days), /"1500".*counters/);
});

test("a key for each user and year has the day of the year as its offset", async () => {
  redis.run([1, 60, 366].map((day) => `SETBIT year:ann:2024 ${day} 1`));
  const days = await preview(...importing("year:{user}:{yyyy}", "redis-1"));
  assert.equal(days, '"ann" 2024-01: 1 2024-02: 29 2024-12: 31');
  assert.match(await fails(server, ...importing("year:{user}:{yyyy}", "redis-0")), /offset 366.*redis-1/);
});

test("keys that Spring has serialized match as its code spells them", async () => {
  redis.run([String.raw`SETBIT "\xac\xed\x00\x05t\x00\x0fsign:ann:202309" 4 1`, "SETBIT sign:bo:202309 0 1"]);
  assert.equal(await preview(...importing(KEYS, "redis-0")), '"ann" 2023-09: 5; "bo" 2023-09: 1');
});

test("decimal text is told from bitmaps by all the keys", async () => {
  redis.run(["SET sign:ann:202309 6", "SET sign:bo:202309 536870913"]);
  assert.match(await fails(server, ...importing(KEYS, "redis-0")), /2 of 2 keys.*--layout integer/);
  assert.equal(await preview(...importing(KEYS, "integer")), '"ann" 2023-09: 2-3; "bo" 2023-09: 1, 30');

  for (const list of ["1,2", "[17]", `'{"days":[1,2]}'`]) {
    redis.run([`SET sign:ann:202309 ${list}`, "SET sign:bo:202309 7"]);
    assert.match(await fails(server, ...importing(KEYS, "redis-0")), /Lists or JSON are in 1 of 2 keys/);
  }

  // Days 3 and 4 alone are the character 0.
  redis.run(["FLUSHALL", "SETBIT sign:ann:202309 2 1", "SETBIT sign:ann:202309 3 1"]);
  assert.match(await fails(server, ...importing(KEYS, "redis-0")), /--really-bitmaps/);
  assert.equal(await preview(...importing(KEYS, "redis-0"), "--really-bitmaps"), '"ann" 2023-09: 3-4');
  redis.run(["SETBIT sign:bo:202309 0 1"]);
  assert.equal(await preview(...importing(KEYS, "redis-0")), '"ann" 2023-09: 3-4; "bo" 2023-09: 1');
  assert.match(await fails(server, ...importing(KEYS, "integer")), /sign:bo:202309.*no decimal number/);
});

test("a counter's key is no user, and neither are two spellings of one", async () => {
  const args = importing(KEYS, "redis-0");
  redis.run(["SETBIT sign:ann:202309 0 1", "INCR sign:count:ann:202309"]);
  assert.match(await fails(server, ...args), /"count:ann".*--skip-nested.*--literal-ids/);
  assert.equal(await preview(...args, "--skip-nested"), '"ann" 2023-09: 1');
  redis.run(["SETBIT sign:ANN:202309 1 1"]);
  assert.match(await fails(server, ...args, "--skip-nested"), /differ only in case.*--literal-ids/);
});

test("a database other than 0 needs SELECT", async () => {
  redis.run([
    "SELECT 3",
    "SETBIT sign:ann:202309 0 1",
    READ_ONLY_ACCOUNT.replace("reader", "chooser") + " +select",
  ]);
  assert.match(await fails(server, ...importing(KEYS, "redis-0", `${READER}/3`)), /needs SELECT/);
  const url = `${READER.replace("reader", "chooser")}/3`;
  assert.equal(await preview(...importing(KEYS, "redis-0", url)), '"ann" 2023-09: 1');
});

test("TLS trusts the system's authorities or the one that is given, and checks the name", async (t) => {
  const secure = await startRedis({ withTls: true });
  t.after(secure.stop);
  secure.run(["SETBIT sign:ann:202309 0 1"]);
  const { port, authority } = secure.tls!;
  const at = (host: string) => [...importing(KEYS, "redis-0", `rediss://${host}:${port}`), "--dry-run"];
  const other = path.dirname(scratchFile("other"));
  makeCertificates(other);
  const stranger = path.join(other, "server.pem");
  const trusting = (file: string) => ({ variables: { SSL_CERT_FILE: file } });

  assert.match(await succeeds({}, ...at("127.0.0.1"), "--redis-ca", authority), /1 user/);
  assert.match(await succeeds(trusting(authority), ...at("127.0.0.1")), /1 user/);
  assert.match(await fails(trusting(stranger), ...at("127.0.0.1")), /certificate.*--redis-ca FILE/);
  assert.match(await fails(trusting(authority), ...at("127.0.0.1"), "--redis-ca", stranger), /certificate/);
  assert.match(await fails({}, ...at("localhost"), "--redis-ca", authority), /not valid for name/);
  assert.match(await fails({}, ...at("127.0.0.1"), "--redis-ca", scratchFile("ca", "x")), /no certificate/);
  assert.match(await fails(server, ...importing(KEYS, "redis-0"), "--redis-ca", authority), /rediss:\/\//);
});

test("the layout must be given, and a pattern that finds nothing is an error", async () => {
  assert.match(await fails(server, "import", "redis", READER, "--keys", KEYS), /--layout/);
  assert.match(await fails(server, ...importing(KEYS, "redis-0")), /no key in this database matches/);
});

test("no error shows the password", async () => {
  for (const url of [
    `redis://reader:hunter2@${redis.address}`,
    `redis://reader:hunter2/#@${redis.address}`,
    `http://reader:hunter2@${redis.address}`,
  ]) {
    const error = await fails(server, ...importing(KEYS, "redis-0", url));
    assert.match(error, /Redis/);
    assert.doesNotMatch(error, /hunter2/);
  }
});

test("one node of a cluster is not taken for the whole", async (t) => {
  const node = await startRedis({ cluster: true });
  t.after(node.stop);
  node.run([READ_ONLY_ACCOUNT, "CLUSTER ADDSLOTSRANGE 0 16383"]);
  await eventually(async () => assert.match(node.run(["SETBIT sign:node:202309 0 1"])[0], /^0$/));
  const args = importing(KEYS, "redis-0", `redis://reader:s3cret@${node.address}`);
  assert.match(await fails(server, ...args), /Redis Cluster.*--one-node/);
  assert.match(await succeeds(server, ...args, "--one-node"), /Days: 1 added/);
});
