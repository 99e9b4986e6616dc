// What has been ended stays ended, whatever KV does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, member, serve } from "../support/api.ts";
import { eventually } from "../support/server.ts";

let clock = Date.parse("2025-06-01T12:00:00Z");
const server = await serve({ clock: new Date(clock).toISOString() });
const pass = (seconds) => server.setClock(new Date((clock += seconds * 1000)).toISOString());
const read = (token) => server.api("GET", `${member("me")}/history?revision=0`, { token });
const draw = (badge) => server.api("GET", badge.slice("/api/v1".length), { token: null });
const source = (reply) => reply.headers.get("daybit-source");

async function publishedUser(user) {
  await server.ok("POST", `${member(user)}/check-ins`);
  const { badge } = await server.ok("PUT", `${member(user)}/badge`);
  return { user, badge, token: await server.tokenFor(user) };
}

for (const fault of ["429", "discard"] as const) {
  test(`with KV at ${fault}, a revoked token, a deleted user and a hidden badge are not served`, async () => {
    await server.setFaults({});
    const names = ["revoked", "deleted", "hidden", "bystander"].map((name) => `${name}-${fault}`);
    const [revoked, deleted, hidden, bystander] = await Promise.all(names.map(publishedUser));
    await server.published();
    for (const { token, badge } of [revoked, deleted, hidden])
      assert.deepEqual([source(await read(token)), source(await draw(badge))], ["kv", "kv"]);

    await server.setFaults({ kv: fault });
    await server.ok("DELETE", `/users/${revoked.user}/tokens`);
    await server.ok("DELETE", `/users/${deleted.user}`);
    await server.ok("DELETE", `${member(hidden.user)}/badge`);
    for (const seconds of [55, 12 * 3600]) {
      await pass(seconds);
      for (const { token } of [revoked, deleted]) assertProblem(await read(token), 401, "token_revoked");
      for (const { badge } of [deleted, hidden]) assertProblem(await draw(badge), 404, "not_found");
      assert.deepEqual((await server.ok("GET", `${member(deleted.user)}/history?revision=0`)).months, {});
      assert.equal(source(await read(bystander.token)), "kv");
    }
    if (fault !== "429") return;

    for (const token of [null, server.apiKey]) {
      await eventually(async () => {
        await pass(55);
        const { status, body } = await server.api("GET", "/health", { token });
        assert.deepEqual([status, body.ok, body.failing.length], [503, false, 1]);
      });
    }
    await eventually(async () => {
      const { jobs } = (await server.api("GET", "/health")).body;
      assert.equal(jobs.find((line) => line.job === "withdraw").failing, 3);
    });
    await server.setFaults({});
    await server.published();
    assert.equal(await server.kv(`masks/daily/${deleted.user}`), null);
  });
}

test("a report that fails is sent again", async () => {
  await server.setFaults({});
  const { user, token } = await publishedUser("unreported");
  await server.published();
  await server.setFaults({ kv: "429", catalog: true });
  await server.ok("DELETE", `/users/${user}/tokens`);
  await server.setFaults({ kv: "429" });
  await eventually(async () => {
    await pass(55);
    assertProblem(await read(token), 401, "token_revoked");
  });
});

test("an isolate that cannot learn what was ended serves nothing from KV", async () => {
  await server.setFaults({ catalog: true });
  await pass(55);
  const reply = await read(await server.tokenFor("bystander-429"));
  assert.deepEqual([reply.status, source(reply)], [200, "shard"]);
});
