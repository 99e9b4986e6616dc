// What a check-in is billed for, and what a million of them would cost.
import type { Server } from "../tests/support/server.ts";
import { withServer, type Work, workOf } from "./counters.ts";
import { checkIn, send, updateBitmaps } from "./load.ts";
import { report } from "./report.ts";
import { dayAfter, importStreaks, NOW, type PublishMode, TODAY } from "./seed.ts";

const [USERS, DAYS, SHARDS] = [2000, 3, 64];

/** Cloudflare's list prices for a million, in dollars. */
const PRICES = {
  requests: 0.3,
  objectCalls: 0.15,
  alarms: 0.15,
  kvWrites: 5,
  rowsRead: 0.001,
  rowsWritten: 1,
};
const PRICE_OF_OBJECT_SECONDS = 12.5 * 0.128;
/** An assumption: how long a check-in, with its alarm, keeps an otherwise idle shard busy. */
const LONE_SECONDS = 0.2;

const rounded = (value: number): string => String(Number(value.toFixed(2)));
const describe = ({ rowsWritten, kvWrites, alarms }: Work): string =>
  `${rounded(rowsWritten)} rows written, KV ${rounded(kvWrites)}, alarms ${rounded(alarms)}`;

function dollarsForAMillion(work: Work, objectSeconds: number): string {
  const counts = { ...work, requests: 1 };
  const items = Object.entries(PRICES).map(([item, price]) => counts[item as keyof typeof PRICES] * price);
  return `$${items.reduce((sum, cost) => sum + cost, objectSeconds * PRICE_OF_OBJECT_SECONDS).toFixed(2)}`;
}

async function checkInOn(
  server: Server,
  date: string,
  user: string,
): Promise<{ summary: { today: string; history_revision: number } }> {
  await server.setClock(`${date}T08:00:00Z`);
  return server.ok("POST", `/programs/daily/users/${user}/check-ins`);
}

async function alone(server: Server): Promise<Work> {
  const onDay = (day: number) => workOf(server, () => checkInOn(server, dayAfter(TODAY, day), "someone"));
  report("A user's first check-in", describe(await onDay(1)));
  const ordinary = await onDay(2);
  report("An ordinary check-in, alone", describe(ordinary), "5 rows at most");
  report("A check-in that wins a milestone", describe(await onDay(3)));
  return ordinary;
}

async function storedBytes(server: Server): Promise<number> {
  const sizes = await Promise.all(Array.from({ length: SHARDS }, (_, shard) => server.databaseSize(shard)));
  return sizes.reduce((sum, size) => sum + size);
}

/** Each check-in's share of the work, and of the time for which all shards were busy. */
async function underLoad(server: Server): Promise<[Work, number]> {
  const users = Array.from({ length: USERS }, (_, index) => `user-${index}`);
  const everyoneOn = async (day: number): Promise<number> => {
    await server.setClock(`${dayAfter(TODAY, day)}T12:00:00Z`);
    return send(server.url, USERS, (index) => checkIn(server, users[index]));
  };
  await server.setClock(NOW);
  await importStreaks(server, users, TODAY);
  await everyoneOn(0);
  const bytes = await storedBytes(server);
  let seconds = 0;
  const total = await workOf(server, async () => {
    for (let day = 1; day <= DAYS; day++) {
      seconds += await everyoneOn(day);
      // Or else one KV write might serve two of a user's days.
      await server.published();
    }
    await updateBitmaps(server);
  });
  const count = USERS * DAYS;
  const each = Object.fromEntries(Object.entries(total).map(([item, sum]) => [item, sum / count]));
  // The other calls were the benchmark's own questions.
  const work = { ...total, ...each, objectCalls: 1 };
  report("An ordinary check-in, under load", describe(work), "2.5 rows at most");
  report(
    "Storage for each further check-in",
    `${(((await storedBytes(server)) - bytes) / count).toFixed(0)} bytes`,
  );
  return [work, (seconds * SHARDS) / count];
}

/** A user who opens the page and checks in every day, from 3 September to 2 October. August warms up. */
async function kvWritesInAMonth(server: Server): Promise<number> {
  const visit = async (days: number, first: string): Promise<void> => {
    for (let day = 0; day < days; day++) {
      const { summary } = await checkInOn(server, dayAfter(first, day), "regular");
      const pastMonths = `history?revision=${summary.history_revision}&before=${summary.today.slice(0, 7)}`;
      if (summary.history_revision > 0) await server.ok("GET", `/programs/daily/users/regular/${pastMonths}`);
      await server.published();
    }
  };
  await visit(6, "2025-08-28");
  const { kvWrites } = await workOf(server, () => visit(30, "2025-09-03"));
  report("KV writes for a daily user's month", String(kvWrites), "2 at most");
  return kvWrites;
}

export async function cost(mode: PublishMode): Promise<void> {
  const lone = await withServer(mode, alone);
  const [loaded, objectSeconds] = await withServer(mode, underLoad);
  // On demand, KV is written long after the check-in.
  const later = mode === "on-demand" ? { kvWrites: (await withServer(mode, kvWritesInAMonth)) / 30 } : {};
  const target = mode === "on-demand" ? "$3.25 at most" : "";
  report(
    "A million check-ins under load, estimated",
    dollarsForAMillion({ ...loaded, ...later }, objectSeconds),
    target,
  );
  report(
    "A million that each come alone, estimated",
    dollarsForAMillion({ ...lone, ...later }, LONE_SECONDS),
  );
}
