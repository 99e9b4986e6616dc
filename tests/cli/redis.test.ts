import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, beforeEach, test } from "node:test";
import { eventually, startServer } from "../support/server.ts";
import { fails, succeeds } from "./command.ts";
import { startRedis } from "./redis-server.ts";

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

    const report = await succeeds(server, ...importing(keys, layout), "--program", layout);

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
    assert.match(report, /Some ids hold a colon, such as "shop:1"/);

    const again = await succeeds(server, ...importing(keys, layout), "--program", layout);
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
