// Webhooks on workerd, to a receiver on loopback. Their retries over days are tested in crates/shard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Webhook } from "standardwebhooks";
import { assertProblem, member, readFeed, serve } from "../support/api.ts";
import { type Received, startReceiver } from "../support/receiver.ts";
import { eventually } from "../support/server.ts";

const receiver = await startReceiver();
const server = await serve({ vars: { ALLOW_PRIVATE_WEBHOOKS: "true" } });
const define = (name, more = {}) =>
  server.ok("PUT", `/webhooks/${name}`, { url: `${receiver.url}/${name}`, ...more });
const verify = (secret, { body, headers }: Received) => new Webhook(secret).verify(body, headers as any);
const arrived = (path, count) => eventually(async () => assert.equal(receiver.events(path).length, count));
const statusOf = async (name) => (await server.ok("GET", `/webhooks/${name}`)).status;

test("a webhook is sent the feed's events, signed, and its secret is shown only to who sets it", async () => {
  const { secret, ...shop } = await define("shop", {
    types: ["day.checked_in", "user.deleted"],
    programs: ["daily"],
  });
  assert.match(secret, /^whsec_/);
  await server.ok("PUT", `${member("张三")}/ledger/gift`, { points: 5 });
  await server.ok("POST", `${member("张三")}/check-ins`);
  await arrived("/shop", 1);
  assert.deepEqual(
    [verify(secret, receiver.received[0])],
    (await readFeed(server, { types: "day.checked_in" })).events,
  );
  assert.equal(receiver.received[0].headers["webhook-id"], receiver.events("/shop")[0].id);

  assert.equal((await define("shop", { types: shop.types, programs: shop.programs })).secret, secret);
  assert.deepEqual(await server.ok("GET", "/webhooks"), { webhooks: [shop] });
  await eventually(async () =>
    assert.deepEqual(await statusOf("shop"), { pending: 0, behind_ms: 0, failed: 0, last_failure: null }),
  );
  for (const route of ["/backup", "/audit", "/webhooks/shop"]) {
    assert.ok(!JSON.stringify(await server.ok("GET", route)).includes(secret), route);
  }
});

test("a new secret signs beside the old ones for the overlap, and an overlap of 0 ends those", async () => {
  const change = async (body) => (await server.ok("POST", "/webhooks/shop/secret", body)).secret;
  const verifiedBy = async (secrets) => {
    assert.deepEqual(await server.ok("POST", "/webhooks/shop/test"), { delivered: true, cause: null });
    const verifies = (secret) =>
      Promise.try(() => verify(secret, receiver.received.at(-1)!)).then(
        () => true,
        () => false,
      );
    return Promise.all(secrets.map(verifies));
  };
  const secrets = [(await define("shop")).secret, await change({}), await change({})];
  assert.deepEqual(await verifiedBy(secrets), [true, true, true]);
  assert.deepEqual(await verifiedBy([...secrets, await change({ overlap: 0 })]), [false, false, false, true]);
  assert.equal(receiver.events("/shop").at(-1).type, "webhook.test");
});

test("a deleted webhook is gone from every route, and is sent nothing more", async () => {
  await server.ok("DELETE", "/webhooks/shop");
  await server.ok("DELETE", "/webhooks/shop");
  for (const route of ["GET ", "GET /failures", "POST /test", "POST /secret", "POST /retries"]) {
    const [method, rest] = route.split(" ");
    assertProblem(await server.api(method, `/webhooks/shop${rest}`), 404, "unknown_webhook");
  }
  const before = receiver.events("/shop").length;
  await define("witness");
  await server.ok("POST", `${member("bob")}/check-ins`);
  await arrived("/witness", 1);
  assert.equal(receiver.events("/shop").length, before);
  await server.ok("DELETE", "/webhooks/witness");
});

test("a redirect is a failure and is not followed, and a 410 holds events back until the webhook is put again", async () => {
  await define("moved");
  receiver.answer = (response) => response.writeHead(307, { location: "/elsewhere" }).end();
  assert.match((await server.ok("POST", "/webhooks/moved/test")).cause, /307/);
  assert.deepEqual(receiver.events("/elsewhere"), []);

  receiver.answer = (response) => response.writeHead(410).end();
  await server.ok("POST", `${member("cy")}/check-ins`);
  await eventually(async () => assert.equal((await statusOf("moved")).last_failure.cause, "answered 410"));
  assert.equal((await server.ok("GET", "/webhooks/moved")).disabled, true);
  await server.ok("POST", `${member("di")}/check-ins`);
  assert.equal((await statusOf("moved")).pending, 2);

  receiver.answer = (response) => response.writeHead(204).end();
  assert.equal((await define("moved")).disabled, false);
  await eventually(async () => assert.equal((await statusOf("moved")).pending, 0));
  assert.deepEqual(
    receiver
      .events("/moved")
      .slice(-2)
      .map(({ data }) => data.user)
      .sort(),
    ["cy", "di"],
  );
  await server.ok("DELETE", "/webhooks/moved");
});

test("a shard that nobody calls is woken at midnight, and tells of the streak that broke", async () => {
  const asleep = await serve({ clock: "2025-06-02T23:59:57Z", vars: { ALLOW_PRIVATE_WEBHOOKS: "true" } });
  await asleep.ok("PUT", "/webhooks/night", { url: `${receiver.url}/night`, types: ["streak.broken"] });
  await asleep.ok("POST", "/programs/daily/imports", {
    months: [{ user: "ann", month: "2025-06", mask: 1 }],
  });
  await eventually(async () =>
    assert.equal((await asleep.sql("catalog", "SELECT 1 FROM reports WHERE wake_at")).length, 1),
  );
  await asleep.published();
  await asleep.setClock("2025-06-03T00:00:01Z");
  await arrived("/night", 1);
  assert.equal(receiver.events("/night")[0].timestamp, "2025-06-03T00:00:00Z");
});

test("by default only https at a public name is taken, and refusing the rest sends nothing", async () => {
  const guarded = await serve();
  const hosts =
    "127.0.0.1 [::1] 2130706433 0x7f.1 10.0.0.8 192.0.2.1 localhost LOCALHOST. app.localhost shop db.internal nas.local";
  const urls = hosts.split(" ").map((host) => `https://${host}/hook`);
  urls.push(
    "http://shop.example.com/",
    "ftp://shop.example.com/",
    "https://me:secret@shop.example.com/",
    "shop.example.com",
    "",
  );
  for (const url of urls) {
    assertProblem(await guarded.api("PUT", "/webhooks/shop", { body: { url } }), 422, "invalid_input", "url");
  }
  const put = (more) =>
    guarded.api("PUT", "/webhooks/shop", { body: { url: "https://shop.example.com/", ...more } });
  assertProblem(await put({ types: [] }), 422, "invalid_input", "types");
  assertProblem(await put({ programs: ["dialy"] }), 404, "unknown_program");
  assert.equal((await put({})).status, 200);
  assert.equal((await guarded.counters()).outsideRequests, 0);
});
