// The work that Cloudflare would bill, from the runtime's own counters.
import { type Server, startServer } from "../tests/support/server.ts";
import { untilQuiet, updateBitmaps } from "./load.ts";
import { NOW, type PublishMode } from "./seed.ts";

export interface Work {
  objectCalls: number;
  alarms: number;
  kvWrites: number;
  rowsRead: number;
  /** Setting an alarm is billed as one. */
  rowsWritten: number;
}

export async function withServer<T>(mode: PublishMode, use: (server: Server) => Promise<T>): Promise<T> {
  const server = await startServer({ clock: NOW, vars: { KV_PUBLISH: mode } });
  try {
    // This makes every shard's tables, which is no part of any figure.
    await server.published();
    return await use(server);
  } finally {
    await server.stop();
  }
}

/** What `act` costs, with the background work that follows it and none that was left from before. */
export async function workOf(server: Server, act: () => Promise<unknown>): Promise<Work> {
  await untilQuiet(server.pid, () => updateBitmaps(server).then(() => server.published()));
  await server.resetCounters();
  await untilQuiet(server.pid, act);
  const { objectCalls, alarms, alarmsSet, kvWrites, rowsRead, rowsWritten } = await server.counters();
  return { objectCalls, alarms, kvWrites, rowsRead, rowsWritten: rowsWritten + alarmsSet };
}
