import assert from "node:assert/strict";
import { test } from "node:test";
import { checkInOn, member, serve } from "../support/api.ts";
import { eventually } from "../support/server.ts";

const server = await serve({ vars: { KV_PUBLISH: "on-demand" } });

/** Says who answered, and checks that the shard would have said the same. */
async function sourceOf(user, route, query) {
  const [reply, fresh] = await Promise.all([
    server.api("GET", `${member(user)}/${route}${query}`),
    server.ok("GET", `${member(user)}/${route}`),
  ]);
  assert.deepEqual({ ...reply.body, revision: 0 }, { ...fresh, revision: 0 });
  return reply.headers.get("daybit-source");
}

test("a month is published once it is over, and KV then answers for it alone", async () => {
  await server.resetCounters();
  await checkInOn(server, member("quiet"), ["2025-06-28", "2025-06-29", "2025-06-30"]);
  await server.published();
  assert.equal((await server.counters()).kvWrites, 0);
  await server.setClock("2025-07-01T12:00:00Z");
  await server.published();
  const { summary } = await checkInOn(server, member("quiet"), ["2025-07-02"]);

  const past = `revision=${summary.history_revision}`;
  assert.equal(await sourceOf("quiet", "months/2025-06?", past), "kv");
  assert.equal(await sourceOf("quiet", "history?before=2025-07&", past), "kv");
  for (const route of ["history?", "months/2025-07?", "days/2025-07-02?"])
    assert.equal(await sourceOf("quiet", route, past), "shard");
  await server.published();
  assert.equal((await server.counters()).kvWrites, 1);
});

test("a copy that a read finds behind is kept current for a while, and is not trusted after that", async () => {
  await checkInOn(server, member("reader"), ["2025-07-02"]);
  assert.equal(await sourceOf("reader", "history?", "revision=0"), "shard");
  await eventually(async () => assert.equal(await sourceOf("reader", "history?", "revision=0"), "kv"));
  await checkInOn(server, member("reader"), ["2025-07-03"]);
  assert.equal(await sourceOf("reader", "history?", "revision=0"), "shard");
});

const skip = process.env.SELF_HOSTED && "daybit-server does not start with such a mode";
test("health names a mode that does not exist", { skip }, async () => {
  const mistyped = await serve({ vars: { KV_PUBLISH: "ondemand" } });
  const { status, body } = await mistyped.api("GET", "/health");
  assert.deepEqual([status, body.missing], [503, ["The variable KV_PUBLISH must be always or on-demand."]]);
});
