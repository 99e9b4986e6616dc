// What the Worker asks of the platform's bindings, and what health says when they fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { member, serve } from "../support/api.ts";
import { startWorkerd } from "../support/workerd.ts";

const modules = ["tests/api/bindings.worker.js", "build/worker/index.js", "build/worker/index_bg.wasm"];
const runtime = (options) => startWorkerd({ ...options, modules });

test("every object is asked for with the location hint", async () => {
  const server = await serve({ bare: true, runtime, vars: { LOCATION_HINT: "apac" } });
  await server.ok("POST", `${member("a")}/check-ins`);
  await server.ok("GET", "/programs/daily/leaderboard", undefined, await server.tokenFor("a"));
  await server.ok("PUT", "/programs/gym", {});
  assert.deepEqual((await server.ok("GET", "/hints")).sort(), [
    "CATALOG apac",
    "LEADERBOARDS apac",
    "SHARDS apac",
  ]);
});

test("health names each binding that is there but does not work", async () => {
  const vars = { BREAK: "USER_LIMIT SHARDS MASKS", TRUSTED_PROXY_HEADER: "X Forwarded For" };
  const { status, body } = await (
    await serve({ bare: true, runtime, vars })
  ).api("GET", "/health", { token: null });
  const named = body.missing.map((sentence) => sentence.match(/[A-Z_]{5,}/)[0]).sort();
  assert.deepEqual([status, named], [503, ["MASKS", "SHARDS", "TRUSTED_PROXY_HEADER", "USER_LIMIT"]]);
});
