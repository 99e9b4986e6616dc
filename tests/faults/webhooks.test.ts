// Receivers that misbehave, and a Worker that is killed while it delivers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { member, readFeed, serve, times } from "../support/api.ts";
import { startReceiver } from "../support/receiver.ts";
import { eventually, usersOfShard } from "../support/server.ts";

const receiver = await startReceiver();
const server = await serve({ vars: { ALLOW_PRIVATE_WEBHOOKS: "true" } });
const define = (name) => server.ok("PUT", `/webhooks/${name}`, { url: `${receiver.url}/${name}` });
const statusOf = async (name) => (await server.ok("GET", `/webhooks/${name}`)).status;
const grant = (user, id) => server.ok("PUT", `${member(user)}/ledger/${id}`, { points: 1 });
const users = usersOfShard(3, 4);

test("one that hangs, one that answers 500 and one with an endless body delay neither each other nor KV", async () => {
  const names = ["hangs", "fails", "endless", "well"];
  let [hanging, endlessOpen] = [0, 0];
  receiver.answer = (response, { path }) => {
    if (path === "/hangs") {
      hanging++;
      response.on("close", () => hanging--);
    } else if (path !== "/endless") response.writeHead(path === "/fails" ? 500 : 204).end();
    else {
      const dripping = setInterval(() => response.write("x".repeat(65_536)), 5);
      endlessOpen++;
      response.on("close", () => clearInterval(dripping)).on("close", () => endlessOpen--);
    }
  };
  for (const name of names) await define(name);
  for (const round of [1, 2]) {
    await Promise.all(users.map((user) => grant(user, round)));
    await eventually(async () => {
      assert.deepEqual(
        [receiver.events("/well").length, receiver.events("/endless").length],
        [4 * round, 4 * round],
      );
    });
    await server.published();
  }
  // The requests of the first round are still open, so none of that waited for them.
  assert.deepEqual([hanging, receiver.events("/hangs").length], [2, 2]);
  assert.equal((await statusOf("fails")).last_failure.cause, "answered 500");
  await eventually(async () => assert.equal(endlessOpen, 0));

  receiver.answer = (response) => response.writeHead(204).end();
  assert.equal((await server.ok("POST", "/webhooks/fails/retries")).count, 8);
  await eventually(async () => assert.equal(hanging, 0));
  for (const name of names) {
    await eventually(async () => assert.equal((await statusOf(name)).pending, 0));
    assert.equal(new Set(receiver.events(`/${name}`).map((event) => event.id)).size, 8, name);
    await server.ok("DELETE", `/webhooks/${name}`);
  }
});

test("kill -9 in mid-delivery loses no event, and keeps each user's order", async () => {
  const { next_cursor: cursor } = await server.ok("GET", "/events?cursor=now");
  await define("shop");
  const taken = [];
  const interrupted = Promise.withResolvers<void>();
  receiver.answer = (response, { body }) => {
    if (receiver.events("/shop").length === 7) return interrupted.resolve();
    taken.push(JSON.parse(body.toString()));
    response.writeHead(204).end();
  };
  await Promise.all(users.map((user) => Promise.all(times(5, (step) => grant(user, `kill-${step}`)))));
  await interrupted.promise;
  await server.restart({ kill: true });

  const byUser = (events) =>
    users.map((user) => [...new Set(events.filter((it) => it.data.user === user).map((it) => it.id))]);
  const all = byUser((await readFeed(server, { cursor })).events);
  await eventually(async () => assert.deepEqual(byUser(taken), all));
});
