import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { checkInOn, member, serve, times } from "../support/api.ts";
import { eventually, shardOf } from "../support/server.ts";

const server = await serve();
const maskInKv = async (user) => JSON.parse(await server.kv(`masks/daily/${user}`))?.months["2025-06"].mask;
const converges = (user, mask) => eventually(async () => assert.equal(await maskInKv(user), mask));
const counterReaches = (name, least) =>
  eventually(async () => assert.ok((await server.counters())[name] >= least));

// So that no test starts with another's faults, or with what another left to publish.
afterEach(async () => {
  await server.setFaults({});
  await server.published();
});

async function assertReadsAreFresh(user, { revision, month }) {
  for (const query of ["", `?revision=${revision}`]) {
    const reply = await server.api("GET", `${member(user)}/months/2025-06${query}`);
    assert.deepEqual([reply.body.mask, reply.headers.get("daybit-source")], [month.mask, "shard"]);
  }
}

for (const kv of ["429", "down"] as const) {
  test(`while KV is ${kv}, check-ins go on and health shows the lag, and then KV catches up`, async () => {
    await server.setFaults({ kv });
    await server.resetCounters();
    const { summary } = await checkInOn(server, member(kv), ["2025-06-01", "2025-06-02"]);
    await counterReaches("kvFailures", 2);
    await assertReadsAreFresh(kv, summary);
    assert.deepEqual((await server.api("GET", "/health")).body.kv, { pending: 1, behind_ms: 86_400_000 });
    await server.setFaults({});
    await converges(kv, 3);
  });
}

test("while KV is failing, a change tries one key and not the whole backlog", async () => {
  const users = times(1000, (index) => `waiting-${index}`).filter((user) => shardOf(user) === 1);
  const failedAlarms = async () =>
    (await server.sql(1, "SELECT failures FROM jobs WHERE name = 'publish'"))[0].failures;
  await server.setFaults({ kv: "down" });
  for (const user of users) await checkInOn(server, member(user), ["2025-06-01"]);
  await eventually(async () => assert.ok((await failedAlarms()) > 0));
  await server.resetCounters(1);
  await checkInOn(server, member(users[0]), ["2025-06-02"]);
  await counterReaches("kvFailures", 1);
  const { kvFailures, alarms } = await server.counters();
  assert.ok(users.length > 5 && kvFailures <= alarms, `${kvFailures} writes in ${alarms} alarms`);
});

test("a stale, missing or unreadable copy is passed over", async () => {
  await checkInOn(server, member("stale"), ["2025-06-01"]);
  await converges("stale", 1);
  const old = await server.kv("masks/daily/stale");
  const { summary } = await checkInOn(server, member("stale"), ["2025-06-02"]);
  await converges("stale", 3);
  const ofLaterFormat = JSON.stringify({ ...JSON.parse(old), format: 2, revision: summary.revision });

  for (const copy of ["", "{", ofLaterFormat, old]) {
    await server.setFaults({ stale: { "masks/daily/stale": copy } });
    await assertReadsAreFresh("stale", summary);
  }
  assert.equal(
    (await server.ok("GET", `${member("stale")}/months/2025-06?revision=0`)).mask,
    1,
    "only 0 accepts it",
  );
  await server.setFaults({ kv: "missing" });
  await assertReadsAreFresh("stale", summary);
});

test("a badge whose copy names an unknown zone is drawn by the shard", async () => {
  await checkInOn(server, member("lost"), ["2025-06-01"]);
  const { badge } = await server.ok("PUT", `${member("lost")}/badge`);
  await server.published();
  const copy = (await server.kv("masks/daily/lost")).replace("UTC", "Nowhere/Land");
  await server.setFaults({ stale: { "masks/daily/lost": copy } });
  const reply = await server.api("GET", badge.slice("/api/v1".length));
  assert.deepEqual([reply.status, reply.headers.get("daybit-source")], [200, "shard"]);
});

test("a large import is published too, in more than one batch", async () => {
  await server.setClock("2025-06-02T12:00:00Z");
  const users = times(20_000, (index) => `bulk-${index}`).filter((user) => shardOf(user) === 0);
  assert.ok(users.length > 200);
  await server.ok("POST", "/programs/daily/imports", {
    months: users.map((user) => ({ user, month: "2025-06", mask: 1 })),
  });
  await server.published();
  for (const user of users) assert.equal(await maskInKv(user), 1);
});

async function stallPublishing(user) {
  await server.setFaults({ kv: "slow" });
  await server.resetCounters();
  await checkInOn(server, member(user), ["2025-06-01"]);
  await counterReaches("kvWaiting", 1);
}

test("a change made while KV is being written is published too", async () => {
  await stallPublishing("meanwhile");
  await checkInOn(server, member("meanwhile"), ["2025-06-02"]);
  await server.setFaults({});
  await converges("meanwhile", 3);
});

test("a user deleted while KV is being written does not stay there", async () => {
  await stallPublishing("leaver");
  await server.ok("DELETE", "/users/leaver");
  await server.setFaults({});
  await server.published();
  assert.equal(await server.kv("masks/daily/leaver"), null);
});

test("a shard that is evicted while it publishes finishes with no further call", async () => {
  await stallPublishing("evicted");
  await server.evict(shardOf("evicted"));
  await server.setFaults({});
  await converges("evicted", 1);
});
