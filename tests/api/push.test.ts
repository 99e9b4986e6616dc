// Web Push, to a stand-in for a push service that decrypts with another implementation of RFC 8291.
import assert from "node:assert/strict";
import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { test } from "node:test";
import ece from "http_ece";
import { assertProblem, serve } from "../support/api.ts";
import { startReceiver } from "../support/receiver.ts";
import { eventually, shardOf } from "../support/server.ts";

const service = await startReceiver();
const server = await serve({
  clock: "2025-06-01T12:00:00Z",
  vars: { PUSH_HOSTS: `*.push.example.com, ${service.url}` },
});
const token = await server.tokenFor("ann");
const browser = createECDH("prime256v1");
const keys = { p256dh: browser.generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
const ROUTE = "/users/me/push-subscriptions/phone";

/** Any call has a shard look at the clock. */
async function goTo(instant) {
  await server.setClock(instant);
  await server.ok("GET", "/users/ann");
}

test("a reminder is encrypted for the browser, signed for its service, and lasts until the day ends", async () => {
  await server.ok("POST", "/programs/daily/users/me/check-ins", {}, token);
  assert.equal((await server.ok("PATCH", "/users/me", { remind_at: "20:00" }, token)).remind_at, "20:00");
  await server.ok(
    "PUT",
    ROUTE,
    { endpoint: `${service.url}/ann`, expirationTime: null, keys, language: "zh-CN" },
    token,
  );
  await goTo("2025-06-02T20:00:00Z");
  await eventually(async () => assert.equal(service.received.length, 1));

  const { headers, body } = service.received[0];
  const message = JSON.parse(
    ece.decrypt(body, { version: "aes128gcm", privateKey: browser, authSecret: keys.auth }),
  );
  assert.deepEqual(message, {
    program: "daily",
    name: "Daily check-in",
    date: "2025-06-02",
    streak: 1,
    would_break: true,
    language: "zh-CN",
  });
  assert.deepEqual([headers["content-encoding"], headers.ttl], ["aes128gcm", String(4 * 3600)]);

  const [, signed, claims, signature, point] = headers.authorization!.match(
    /^vapid t=([^.]+\.([^.]+))\.(\S+), k=(\S+)$/,
  )!;
  assert.deepEqual(await server.ok("GET", "/push-key"), { key: point });
  const [x, y] = [1, 33].map((at) => Buffer.from(point, "base64url").toString("base64url", at, at + 32));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  assert.ok(
    verify(
      "sha256",
      Buffer.from(signed),
      { key, dsaEncoding: "ieee-p1363" },
      Buffer.from(signature, "base64url"),
    ),
  );
  const exp = Date.parse("2025-06-03T08:00:00Z") / 1000;
  assert.deepEqual(JSON.parse(Buffer.from(claims, "base64url").toString()), {
    aud: service.url,
    sub: "https://127.0.0.1",
    exp,
  });
});

test("a subscription that its service no longer knows is dropped", async () => {
  for (const [day, status] of [
    [3, 404],
    [4, 410],
  ]) {
    await server.ok("PUT", ROUTE, { endpoint: `${service.url}/ann`, keys }, token);
    service.answer = (response) => response.writeHead(status).end();
    await goTo(`2025-06-0${day}T20:00:00Z`);
    await eventually(async () =>
      assert.deepEqual(await server.sql(shardOf("ann"), "SELECT id FROM push_subscriptions"), []),
    );
  }
  assert.equal(service.received.length, 3);
});

test("only a listed service and real keys are taken, and refusing the rest sends nothing", async () => {
  const usual = await serve();
  const put = (at, body) => at.api("PUT", "/users/ann/push-subscriptions/a", { body: { keys, ...body } });
  for (const [at, taken, refused] of [
    [
      usual,
      "fcm.googleapis.com",
      ["fcm.googleapis.com.example.com", "fcm.googleapis.com:8443", "xpush.apple.com", "127.0.0.1"],
    ],
    [
      server,
      "eu.push.example.com",
      ["fcm.googleapis.com", "eu.push.example.com@example.org", "example.org/.push.example.com"],
    ],
  ]) {
    for (const endpoint of [`http://${taken}/a`, ...refused.map((host) => `https://${host}/a`)]) {
      assertProblem(await put(at, { endpoint }), 422, "invalid_input", "endpoint");
    }
    assert.equal((await put(at, { endpoint: `https://${taken}/a` })).status, 204);
  }
  const endpoint = `${service.url}/a`;
  assertProblem(
    await put(server, { endpoint, keys: { ...keys, p256dh: keys.auth } }),
    422,
    "invalid_input",
    "keys.p256dh",
  );
  assertProblem(
    await put(server, { endpoint, keys: { ...keys, auth: "AAAA" } }),
    422,
    "invalid_input",
    "keys.auth",
  );
  assert.equal((await usual.counters()).outsideRequests, 0);
});
