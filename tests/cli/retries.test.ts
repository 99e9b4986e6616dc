import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startServer } from "../support/server.ts";
import { fails, scratchFile, start, succeeds } from "./command.ts";
import { startProxy, type Fault } from "./proxy.ts";

const server = await startServer({ clock: "2025-06-01T10:00:00Z" });
after(() => server.stop());

/** An import in which each user has the first day of 100 months. */
function importing(prefix: string, users: number): string[] {
  const dates = Array.from({ length: 100 }, (_, month) =>
    new Date(Date.UTC(2015, month)).toISOString().slice(0, 10),
  );
  const rows = dates.flatMap((date) =>
    Array.from({ length: users }, (_, user) => `${prefix}-${user},${date}`),
  );
  return ["import", "csv", scratchFile("rows.csv", `user,date\n${rows.join("\n")}`)];
}

async function totalDays(user: string): Promise<number> {
  return (await server.ok("GET", `/programs/daily/users/${user}`)).total_days;
}

test("a 429, a 503, a gateway's error and a cut connection are retried, with growing pauses", async (t) => {
  const faults: Fault[] = [
    { status: 429, code: "rate_limited", retryAfter: 1 },
    { status: 503, code: "unavailable" },
    { status: 502 },
    "cut",
  ];
  const proxy = await startProxy(t, server, /imports/, (index) => faults[index]);
  const { status, stdout, stderr } = await start(proxy, ...importing("busy", 2)).outcome;
  assert.equal(status, 0, stderr);
  assert.deepEqual(stderr.match(/(?<=again in )\w+/g), ["1s", "500ms", "1s", "2s"]);
  assert.match(stdout, /Days: 200 added, 0 already present/);
  assert.equal(await totalDays("busy-1"), 100);
});

test("a lost reply doubles nothing", async (t) => {
  const proxy = await startProxy(t, server, /imports/, (index) => (index === 0 ? "lose-reply" : undefined));
  assert.match(await succeeds(proxy, ...importing("lost", 1)), /Days: 0 added, 100 already present/);
  assert.equal(await totalDays("lost-0"), 100);
});

test("a batch that takes too much CPU time is sent again smaller, down to one user", async (t) => {
  const outOfCpu = { status: 503, page: "error code: 1102" };
  const sizes: number[] = [];
  const proxy = await startProxy(t, server, /imports/, (_index, _url, body) => {
    sizes.push(JSON.parse(body).months.length);
    return sizes.at(-1)! > 300 ? outOfCpu : undefined;
  });
  const report = await succeeds(proxy, ...importing("heavy", 10), "--retries", "0");
  assert.match(report, /Users: 10 added, 0 already present\nDays: 1000 added/);
  assert.deepEqual(sizes, [1000, 500, 200, 200, 200, 200, 200]);

  const never = await startProxy(t, server, /imports/, () => outOfCpu);
  const error = await fails(never, ...importing("too-heavy", 2), "--retries", "1");
  assert.match(error, /stopped after 0 of 2 users.*gave up after try 2.*CPU time/);
  assert.equal(never.requests, 3);
});

test("what a retry cannot mend is not retried", async (t) => {
  for (const fault of [
    { status: 503, code: "not_configured" },
    { status: 422, code: "invalid_input" },
    { status: 302 },
  ]) {
    const proxy = await startProxy(t, server, /imports/, () => fault);
    assert.match(await fails(proxy, ...importing("refused", 1)), new RegExp(`answered ${fault.status}`));
    assert.equal(proxy.requests, 1);
  }
});

test("it gives up in the end, and says how far it came", async (t) => {
  const down = { status: 503, code: "unavailable" };
  const proxy = await startProxy(t, server, /imports/, (index) => (index > 0 ? down : undefined));
  const error = await fails(proxy, ...importing("down", 50), "--retries", "2");
  assert.match(error, /stopped after 40 of 50 users. It is safe to run again: gave up after try 3/);
  assert.equal(proxy.requests, 4);
});

test("an import that was killed is finished by running it again", async (t) => {
  const args = importing("killed", 100);
  const proxy = await startProxy(t, server, /imports/, (index) => {
    if (index === 0) return undefined;
    running.kill("SIGKILL");
    return "cut";
  });
  const running = start(proxy, ...args);
  assert.equal((await running.outcome).status, null);
  assert.deepEqual([await totalDays("killed-0"), await totalDays("killed-99")], [100, 0]);

  const report = await succeeds(server, ...args);
  assert.match(report, /Users: 60 added, 40 already present\nDays: 6000 added, 4000 already present/);
  assert.deepEqual([await totalDays("killed-0"), await totalDays("killed-99")], [100, 100]);
});

test("replies from a later API are read, and a backup keeps what is new in them", async (t) => {
  const proxy = await startProxy(t, server, /./, () => "later-api");
  assert.match(await succeeds(proxy, ...importing("later", 1)), /Days: 100 added/);
  assert.match(await fails(proxy, ...importing("later", 1), "--program", "none"), /no program named none/);

  const [file, laterFile] = [scratchFile("backup.jsonl"), scratchFile("later.jsonl")];
  await succeeds(server, "backup", file);
  assert.match(await succeeds(proxy, "restore", file, "--overwrite", "--dry-run"), /would restore/);
  await succeeds(proxy, "backup", laterFile);
  assert.match(readFileSync(laterFile, "utf8"), /"novelty"/);
});

test("a wait with a code from a later API is a wait", async (t) => {
  const proxy = await startProxy(t, server, /imports/, (index) =>
    index ? undefined : { status: 429, code: "resting" },
  );
  assert.match(await succeeds(proxy, ...importing("patient", 1)), /Days: 100 added/);
});
