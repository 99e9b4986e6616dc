import assert from "node:assert/strict";
import { test } from "node:test";
import { member, serve } from "../support/api.ts";
import { eventually } from "../support/server.ts";

test("KV converges after an outage that outlasts the runtime's six retries", async () => {
  const server = await serve();
  await server.setFaults({ kv: "down" });
  const { summary } = await server.ok("POST", `${member("patient")}/check-ins`);
  await eventually(async () => assert.ok((await server.counters()).kvFailures >= 8), 400_000);
  await server.setFaults({});
  await eventually(
    async () => assert.equal(JSON.parse(await server.kv("masks/daily/patient")).revision, summary.revision),
    300_000,
  );
});
