import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startServer } from "../support/server.ts";
import { fails, scratchFile, start, succeeds } from "./command.ts";
import { startProxy } from "./proxy.ts";

const server = await startServer({ clock: "2025-06-01T09:00:00Z" });
after(() => server.stop());

const checkIn = (user: string, program = "daily") =>
  server.ok("POST", `/programs/${program}/users/${encodeURIComponent(user)}/check-ins`);
const parse = (lines: string): any[] =>
  lines
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const users = (file: string) => parse(readFileSync(file, "utf8")).map((event) => event.data.user);
const byId = (events: any[]) => events.toSorted((a, b) => a.id.localeCompare(b.id));

await server.ok("PUT", "/programs/gym", { rewards: { daily: [3] } });
await checkIn("=1+1", "gym");
await server.ok("PUT", "/programs/gym/users/ann/ledger/gift", { points: 4 });
await checkIn("ann");

test("it prints the feed as it is, or the types and the program that are asked for", async () => {
  const { events } = await server.ok("GET", "/events");
  assert.equal(events.length, 3);
  assert.deepEqual(byId(parse(await succeeds(server, "events"))), byId(events));

  const chosen = await succeeds(server, "events", "--program", "gym", "--types", "day.checked_in,day.undone");
  assert.deepEqual(
    parse(chosen).map((event) => event.data.user),
    ["=1+1"],
  );
  assert.match(await fails(server, "events", "--types", "day.dreamed"), /types/);
});

test("a CSV has one header, and keeps a user's text from being a formula", async () => {
  const file = scratchFile("events.csv");
  const args = [
    "events",
    file,
    "--state",
    scratchFile("state"),
    "--program",
    "gym",
    "--types",
    "day.checked_in",
  ];
  assert.match(await succeeds(server, ...args), /Wrote 1 event to/);
  assert.match(await succeeds(server, ...args), /Wrote 0 events/);
  const [header, row, ...rest] = readFileSync(file, "utf8").split("\n");
  assert.equal(header, "id,type,timestamp,user,program,date,streak,points,points_change,would_break,entries");
  assert.match(row, /^"[^"]+","day.checked_in","2025-06-01T09[^"]+","'=1\+1","gym","2025-06-01",1,3,3,,"\[/);
  assert.deepEqual(rest, [""]);
});

test("--from-now starts a new state at the end, and only a new one", async () => {
  const file = scratchFile("events.jsonl");
  const args = ["events", file, "--state", scratchFile("state"), "--from-now"];
  await succeeds(server, ...args);
  await checkIn("newcomer");
  await succeeds(server, ...args);
  assert.deepEqual(users(file), ["newcomer"]);
});

test("after a kill, an outage and a lost reply, the file has each event once", async (t) => {
  const months = Array.from({ length: 2500 }, (_, user) => ({ user: `u${user}`, month: "2025-01", mask: 1 }));
  await server.ok("POST", "/programs/daily/imports", { months });
  const file = scratchFile("events.jsonl");
  const args = ["events", file, "--state", scratchFile("state"), "--types", "days.imported"];
  const proxy = await startProxy(t, server, /events/, (index) => {
    if (index === 1) running.kill("SIGKILL");
    return ([undefined, "cut", undefined, { status: 503 }, "lose-reply"] as const)[index];
  });
  const running = start(proxy, ...args);
  assert.equal((await running.outcome).status, null);
  const saved = readFileSync(file, "utf8");
  assert.ok(saved.length > 0 && users(file).length < months.length);
  // A kill can also come between the writing of a page and the saving of its cursor.
  appendFileSync(file, saved.slice(0, 1000));

  assert.match(await fails(proxy, ...args, "--retries", "0"), /503/);
  await succeeds(proxy, ...args);
  assert.deepEqual(users(file).sort(), months.map(({ user }) => user).sort());
});
