import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { scratchFolder } from "../support/commands.ts";
import { checkIn, isLimited, pointsOf, SECRETS, serveFrom, signUp } from "./calls.ts";

test("it serves the page, the card, the console, and a user who signs up", async () => {
  const { url } = await serveFrom(scratchFolder(), { env: { OPEN_SIGNUP: "true" } });
  const framing = {};
  for (const page of ["/", "/embed/", "/console/", "/reference/"]) {
    const reply = await fetch(url + page);
    assert.match(await reply.text(), /<title>.*Daybit/);
    framing[page] = reply.headers.get("content-security-policy");
  }
  assert.deepEqual([framing["/console/"], framing["/embed/"]], ["frame-ancestors 'none'", null]);

  assert.equal((await fetch(`${url}/api/v1/health`)).status, 200);
  const { token } = await (await fetch(`${url}/api/v1/accounts`, { method: "POST" })).json();
  assert.equal((await checkIn(url, "me", token)).status, 201);
});

test("each address has its own rate limit, whatever headers it sends", async () => {
  const { url } = await serveFrom(scratchFolder(), { env: { OPEN_SIGNUP: "true", ADDRESS_LIMIT: "2" } });
  const claim = (n) => ({ "cf-connecting-ip": `192.0.2.${n}`, "x-forwarded-for": `192.0.2.${n}` });
  assert.ok(await isLimited((n) => signUp(url, "127.0.0.2", claim(n))));
  assert.equal(await signUp(url, "127.0.0.3"), 201);
});

test("a named header is believed, but only the address that the proxy added to it", async () => {
  const env = { OPEN_SIGNUP: "true", ADDRESS_LIMIT: "2", TRUSTED_PROXY_HEADER: "X-Forwarded-For" };
  const { url } = await serveFrom(scratchFolder(), { env });
  const through = (list) => signUp(url, "127.0.0.1", { "x-forwarded-for": list });
  assert.ok(await isLimited((n) => through(`198.51.100.${n}, 192.0.2.1`)));
  assert.ok(await isLimited((n) => through(`[2001:db8::${n}]:${n}`)));
  assert.ok(await isLimited((n) => signUp(url, "127.0.0.2", { "cf-connecting-ip": `192.0.2.${n}` })));
});

test("SIGTERM closes idle connections, and finishes the request that has begun", async () => {
  const data = scratchFolder();
  const server = await serveFrom(data, { env: SECRETS });
  const headers = { authorization: `Bearer ${SECRETS.API_KEY}`, "content-length": 2 };
  const slow = request(`${server.url}/api/v1/programs/daily/users/slow/check-ins`, {
    method: "POST",
    headers,
  });
  const replied = once(slow, "response");
  await new Promise((resolve) => slow.write("{", resolve));
  const idle = connect(Number(new URL(server.url).port), "127.0.0.1");
  idle.write("HEAD / HTTP/1.1\r\nhost: daybit\r\n\r\n");
  await once(idle, "data");

  server.child.kill("SIGTERM");
  await once(idle, "close");
  slow.end("}");
  assert.equal((await replied)[0].resume().statusCode, 201);
  assert.equal(await server.exited, 0);
  assert.equal(await pointsOf((await serveFrom(data, { env: SECRETS })).url, "slow"), 10);
});

test("after kill -9 it starts again, with every check-in that it acknowledged", async () => {
  const data = scratchFolder();
  const server = await serveFrom(data, { env: SECRETS });
  const users = Array.from({ length: 20 }, (_, index) => `user-${index}`);
  for (const reply of await Promise.all(users.map((user) => checkIn(server.url, user))))
    assert.equal(reply.status, 201);
  server.child.kill("SIGKILL");
  await server.exited;
  const { url } = await serveFrom(data, { env: SECRETS });
  for (const user of users) assert.equal(await pointsOf(url, user), 10);
});
