// The examples in Java and Python, run as their first lines say.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";
import { Webhook } from "standardwebhooks";
import { member, serve } from "../support/api.ts";
import { freePort } from "../support/commands.ts";

const server = await serve({ vars: { ALLOW_PRIVATE_WEBHOOKS: "true" } });
const { key } = await server.ok("POST", "/keys", { name: "example", role: "backend" });
const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

const EXAMPLES = [
  ["java", "examples/java/CheckIn.java", "examples/java/ReceiveWebhooks.java"],
  ["python3", "examples/python/check_in.py", "examples/python/receive_webhooks.py"],
];

function signed(body, secrets, at = new Date()) {
  return {
    "webhook-id": "event-1",
    "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
    "webhook-signature": secrets.map((secret) => new Webhook(secret).sign("event-1", at, body)).join(" "),
  };
}

for (const [program, checkIn, receiver] of EXAMPLES) {
  test(`${checkIn} checks a user in, and says why it could not`, async () => {
    const user = `${program} a+b/c`;
    const run = (DAYBIT_API_KEY) =>
      promisify(execFile)(program, [checkIn, user], {
        env: { ...process.env, DAYBIT_URL: server.url, DAYBIT_API_KEY },
      });
    const { created, summary } = JSON.parse((await run(key)).stdout);
    assert.deepEqual([created, summary.user], [true, user]);
    assert.equal((await server.ok("GET", member(user))).total_days, 1);
    await assert.rejects(run("wrong"), /401.*token_invalid/);
  });

  test(`${receiver} takes what is signed and recent, and nothing else`, async (t) => {
    const port = String(await freePort());
    const url = `http://127.0.0.1:${port}/`;
    const { secret } = await server.ok("PUT", `/webhooks/${program}`, { url });
    const child = spawn(program, [receiver, port], {
      env: { ...process.env, DAYBIT_WEBHOOK_SECRET: secret },
      stdio: ["ignore", "pipe", "ignore"],
    });
    t.after(() => child.kill());
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const nextLine = async () => (await lines.next()).value;
    assert.equal(await nextLine(), `Listening on port ${port}`);
    const post = async (body, headers) => (await fetch(url, { method: "POST", body, headers })).status;

    const [forged, event] = ['{"data":{"user":"thief"}}', '{"data":{"user":"小明"}}'];
    const refused = [
      {},
      signed(event, [secret]),
      signed(forged, [newSecret()]),
      signed(forged, [secret], new Date(Date.now() - 3_600_000)),
      { ...signed(forged, [secret]), "webhook-timestamp": "soon" },
    ];
    for (const headers of refused) assert.equal(await post(forged, headers), 401);
    assert.equal(await post(event, signed(event, [newSecret(), secret])), 204);
    assert.equal(await nextLine(), event);

    await server.ok("POST", `${member(`${program} 小明`)}/check-ins`);
    const { type, data } = JSON.parse(await nextLine());
    assert.deepEqual([type, data.user], ["day.checked_in", `${program} 小明`]);
    await server.ok("DELETE", `/webhooks/${program}`);
  });
}
