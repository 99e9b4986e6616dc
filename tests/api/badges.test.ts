import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, checkInOn, member, serve } from "../support/api.ts";

const server = await serve();
const route = member("private-id");
const draw = (badge) => server.api("GET", badge.slice("/api/v1".length), { token: null });
const title = async (badge) => (await draw(badge)).body.match(/<title>(.*)<\/title>/)[1];

test("a badge shows at once, comes from KV once it can, and holds no id or name", async () => {
  await server.ok("PATCH", "/users/private-id", { display_name: "<script>" });
  await checkInOn(server, route, ["2025-06-01", "2025-06-02"]);
  const { badge } = await server.ok("PUT", `${route}/badge`);
  assert.equal(await title(badge), "2-day streak, 2 days in the last year");
  assert.equal((await server.ok("PUT", `${route}/badge`)).badge, badge);

  await server.published();
  const { headers, body } = await draw(badge);
  const seen = ["daybit-source", "content-type", "cache-control"].map((name) => headers.get(name));
  assert.deepEqual(seen, ["kv", "image/svg+xml", "public, max-age=60"]);
  assert.doesNotMatch(badge + body, /private-id|script/);
});

test("it lapses when the streak does, with no write, and no cache outlasts the day", async () => {
  await server.ok("PUT", `${route}/ledger/gift`, { points: 100 });
  const { badge } = await server.ok("PUT", `${route}/freezes/one`);
  await server.published();
  await server.setClock("2025-06-04T23:59:30Z");
  assert.match(await title(badge), /^2-day/);
  assert.equal((await draw(badge)).headers.get("cache-control"), "public, max-age=30");
  await server.setClock("2025-06-05T00:00:00Z");
  assert.match(await title(badge), /^0-day/);
});

test("turning it off ends the link for good", async () => {
  const { badge } = await server.ok("GET", route);
  assert.equal((await server.ok("DELETE", `${route}/badge`)).badge, null);
  assert.notEqual((await server.ok("PUT", `${route}/badge`)).badge, badge);
  await server.published();
  assertProblem(await draw(badge), 404, "not_found");
  assertProblem(await draw("/api/v1/badges/guess.svg"), 404, "not_found");
});
