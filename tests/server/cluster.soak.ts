// Three nodes on loopback, with a real object store.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFile, succeeds } from "../cli/command.ts";
import { addDays, importRows, member, times, wholeLedger } from "../support/api.ts";
import { startSelfHosted, type Launched } from "../support/self-hosted.ts";
import { type Server, startServer } from "../support/server.ts";
import { SECRETS } from "./calls.ts";
import { startObjectStore } from "./object-store.ts";

const [CALLERS, MAX_USERS, MAX_OUTAGE_MS] = [8, 20_000, 120_000];

const store = await startObjectStore();
const running: Server[] = [];
after(async () => {
  await Promise.all(running.map((server) => server.stop()));
  await store.stop();
});

/** Without a prefix in the bucket, it is a single server. */
async function start(prefix?: string): Promise<Server & { process: Launched }> {
  const cluster = prefix ? { ...store.env, WORKERD_CLUSTER_BUCKET: `s3://daybit/${prefix}` } : {};
  const args = prefix ? ["--cluster-addr", "127.0.0.1:0"] : [];
  let latest;
  const runtime = async (options) => (latest = await startSelfHosted(options, args));
  const server = await startServer({ bare: true, vars: { ...SECRETS, ...cluster }, runtime });
  running.push(server);
  return Object.defineProperty(server, "process", { get: () => latest }) as Server & { process: Launched };
}

/** Checks new users in, each until a node acknowledges it, as a backend behind a load balancer would. */
function load(nodes: Server[]) {
  const [acknowledged, failedAt] = [new Map<string, any>(), [] as number[]];
  let [next, turn, stopped] = [0, 0, false];
  async function caller(): Promise<void> {
    while (!stopped && next < MAX_USERS) {
      const [user, deadline] = [`user-${next++}`, Date.now() + MAX_OUTAGE_MS];
      while (!acknowledged.has(user)) {
        assert.ok(Date.now() < deadline, `no node took ${user}`);
        const node = nodes[turn++ % nodes.length];
        const reply = await node.api("POST", `${member(user)}/check-ins`).catch(() => null);
        if (reply && reply.status < 300) acknowledged.set(user, reply.body);
        else if (reply) assert.equal(reply.status, 503, JSON.stringify(reply.body));
        if (reply?.status === 503) await sleep(100, failedAt.push(Date.now()));
      }
      await sleep(20);
    }
  }
  const callers = Promise.all(times(CALLERS, caller));
  const more = async (count: number): Promise<void> => {
    const goal = acknowledged.size + count;
    while (acknowledged.size < goal) await Promise.race([callers, sleep(20)]);
  };
  return { acknowledged, failedAt, more, stop: () => ((stopped = true), callers) };
}

test("when one of three nodes is killed under load, each acknowledged check-in is kept and paid once", async (t) => {
  const nodes = await Promise.all(times(3, () => start("failover")));
  const balanced = [...nodes];
  const { acknowledged, failedAt, more, stop } = load(balanced);
  await more(500);

  const killedAt = Date.now();
  nodes[0].process.child.kill("SIGKILL");
  await more(500);
  assert.ok(failedAt.length > 0, "the killed node held no shard");
  t.diagnostic(
    `failover: its shards answered again ${((failedAt.at(-1) - killedAt) / 1000).toFixed(1)} s after the kill`,
  );

  await nodes[0].restart();
  await more(200);
  const failures = failedAt.length;
  await nodes[1].process.stop();
  await more(200);
  await stop();
  t.diagnostic(
    `${acknowledged.size} check-ins; ${failedAt.length - failures} were refused while a node stopped on SIGTERM`,
  );

  for (const [user, reply] of acknowledged) {
    const entries = await wholeLedger(nodes[0], member(user));
    const paid = entries.filter((entry) => entry.points > 0).map(({ date, points }) => [date, points]);
    assert.deepEqual(paid, [[reply.date, 10]], user);
  }
  const today = new Date().toISOString().slice(0, 10);
  const active = await nodes[2].ok(
    "GET",
    `/programs/daily/stats/active?from=${addDays(today, -1)}&to=${today}`,
  );
  assert.equal(active.count, acknowledged.size);
});

test("backup and restore move a deployment from one server to a cluster, and back", async () => {
  const [single, again, ...nodes] = await Promise.all([start(), start(), start("moved"), start("moved")]);
  await single.ok("PUT", "/programs/gym", { rewards: { daily: [3] } });
  const account = await single.ok("POST", "/accounts");
  const users = [account.user, ...times(100, (index) => `user-${index}`)];
  for (const user of users) await single.ok("POST", `${member(user, "gym")}/check-ins`);
  const months = users.flatMap((user) => importRows(user, ["2025-03-01", "2025-04-30"]));
  await single.ok("POST", "/programs/daily/imports", { months });

  const answers = (server: Server) =>
    Promise.all([
      server.ok("GET", "/programs"),
      server.ok("GET", "/programs/daily/stats/daily?from=2025-03-01&to=2025-04-30"),
      server.ok("GET", "/users/me", undefined, account.token),
      ...users.map((user) => wholeLedger(server, member(user, "gym"))),
      ...users.map(async (user) => (await server.ok("GET", `${member(user)}/history`)).months),
    ]);
  const expected = await answers(single);
  for (const [from, to, reader] of [
    [single, nodes[0], nodes[1]],
    [nodes[1], again, again],
  ]) {
    const file = scratchFile("backup.jsonl");
    await succeeds(from, "backup", file);
    await succeeds(to, "restore", file);
    assert.deepEqual(await answers(reader), expected);
  }
});
