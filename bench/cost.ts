// The work that Cloudflare would bill, from the runtime's own counters.
import { type Server, startServer } from "../tests/support/server.ts";
import { checkIn, rate, report } from "./load.ts";

const [USERS, DAYS] = [2000, 10];

async function reportCost(
  server: Server,
  what: string,
  user: string,
  date: string,
  target?: string,
): Promise<void> {
  await server.setClock(`${date}T12:00:00Z`);
  const cost = await server.costOf(() => server.ok("POST", `/programs/daily/users/${user}/check-ins`), user);
  const rows = cost.rowsWritten + cost.alarmsSet;
  report(
    what,
    `${cost.objectCalls} call, ${cost.alarms} alarm, ${cost.kvWrites} KV write, ${rows} rows`,
    target,
  );
}

async function storedBytes(server: Server): Promise<number> {
  await server.published();
  const sizes = await Promise.all(Array.from({ length: 64 }, (_, shard) => server.databaseSize(shard)));
  return sizes.reduce((sum, size) => sum + size);
}

async function reportGrowth(server: Server): Promise<void> {
  const sizes = [];
  for (let day = 1; day <= DAYS; day++) {
    await server.setClock(new Date(Date.UTC(2025, 6, day, 12)).toISOString());
    await rate(server.url, USERS, (index) => checkIn(server, `user-${index}`));
    if (day === 1 || day === DAYS) sizes.push(await storedBytes(server));
  }
  report(
    "Storage for each further check-in",
    `${((sizes[1] - sizes[0]) / USERS / (DAYS - 1)).toFixed(0)} bytes`,
  );
}

export async function run(): Promise<void> {
  const server = await startServer();
  try {
    await server.published();
    await reportCost(server, "A user's first check-in", "someone", "2025-06-01");
    await reportCost(server, "An ordinary check-in", "someone", "2025-06-02", "1, 1, 1 and 8 at most");
    await reportCost(server, "A check-in that wins a milestone", "someone", "2025-06-03");
    await reportGrowth(server);
  } finally {
    await server.stop();
  }
}
