// What the API's tests share.
import assert from "node:assert/strict";
import { after } from "node:test";
import { type Reply, type Server, type ServerOptions, startServer } from "./server.ts";

/** A server for the tests of one file. */
export async function serve(options: ServerOptions = {}): Promise<Server> {
  const server = await startServer(options);
  after(() => server.stop());
  return server;
}

export const member = (user: string, program = "daily"): string =>
  `/programs/${program}/users/${encodeURIComponent(user)}`;

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** How many replies had each status. */
export function statuses(replies: Reply[]): Record<number, number> {
  const counts: Record<number, number> = {};
  for (const { status } of replies) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

export function assertProblem(reply: Reply, status: number, code: string, field?: string): void {
  assert.deepEqual(
    [reply.status, reply.body.code, reply.body.field],
    [status, code, field],
    reply.body.detail,
  );
  assert.equal(reply.headers.get("content-type"), "application/problem+json");
  assert.equal(reply.body.status, status);
}

/** Checks in at noon UTC on each date, and returns the last reply. */
export async function checkInOn(server: Server, route: string, dates: string[]): Promise<any> {
  let reply;
  for (const date of dates) {
    await server.setClock(`${date}T12:00:00Z`);
    reply = await server.ok("POST", `${route}/check-ins`);
  }
  return reply;
}

/** The rows of an import that marks these dates. */
export function importRows(user: string, dates: string[], field = "mask"): Record<string, unknown>[] {
  return dates.map((date) => ({
    user,
    month: date.slice(0, 7),
    mask: 0,
    [field]: 2 ** (Number(date.slice(8)) - 1),
  }));
}

export async function wholeLedger(server: Server, route: string, limit = 1000): Promise<any[]> {
  const entries = [];
  for (let cursor = ""; ;) {
    const page = await server.ok("GET", `${route}/ledger?limit=${limit}${cursor}`);
    entries.push(...page.entries);
    if (page.next_cursor === null) return entries;
    cursor = `&cursor=${page.next_cursor}`;
  }
}

/** The feed's events from a cursor on, and the cursor that follows them. */
export async function readFeed(
  server: Server,
  params: Record<string, string> = {},
  token?: string,
): Promise<{ events: any[]; cursor: string }> {
  const [events, query] = [[], new URLSearchParams({ limit: "1000", ...params })];
  for (;;) {
    const page = await server.ok("GET", `/events?${query}`, undefined, token);
    assert.ok(page.events.length <= Number(query.get("limit")));
    events.push(...page.events);
    query.set("cursor", page.next_cursor);
    if (!page.has_more) return { events, cursor: page.next_cursor };
  }
}

export async function backupPages(server: Server): Promise<any[]> {
  const pages = [await server.ok("GET", "/backup")];
  while (pages.at(-1).next_cursor)
    pages.push(await server.ok("GET", `/backup?cursor=${pages.at(-1).next_cursor}`));
  return pages;
}

/** Whole numbers below a bound, the same for the same seed. */
export function seededRandom(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
