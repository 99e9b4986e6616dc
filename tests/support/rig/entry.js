// Wraps the built Worker, so that tests can move its clock and break its bindings from outside.
import { countAlarm, rig } from "./state.js";
import { wrapEnv, wrapState } from "./bindings.js";
import worker, * as built from "../../../build/worker/index.js";

function wrapObject(Built) {
  return class {
    constructor(state, env) {
      this.state = state;
      this.inner = new Built(wrapState(state), wrapEnv(env));
    }

    async fetch(request) {
      if (!request.url.startsWith("https://rig/")) return this.inner.fetch(request);
      const { evict, query } = await request.json();
      if (evict) this.state.abort("evicted");
      const { sql } = this.state.storage;
      return Response.json(query ? sql.exec(query).toArray() : sql.databaseSize);
    }

    async alarm() {
      // One that was due at a restart would run at the real time, and end the days in between.
      while (!rig.hasClock) await new Promise((resolve) => setTimeout(resolve, 10));
      countAlarm("alarms", this.state);
      return this.inner.alarm();
    }
  };
}

export const Shard = wrapObject(built.Shard);
export const Catalog = wrapObject(built.Catalog);
export const Leaderboard = wrapObject(built.Leaderboard);

const askShard = (env, shard, body, url = "https://rig/") =>
  (shard === "catalog" ? env.CATALOG : env.SHARDS)
    .getByName(String(shard))
    .fetch(url, { method: "POST", body: JSON.stringify(body) });

const commands = {
  set: (env, changes) => void Object.assign(rig, changes),
  kv: (env, key) => env.MASKS.get(key),
  sql: async (env, { shard, query }) => (await askShard(env, shard, { query })).json(),
  callObject: async (env, { shard, url, input }) => (await askShard(env, shard, input, url)).status,
  databaseSize: async (env, shard) => (await askShard(env, shard, {})).json(),
  evict: (env, shard) => askShard(env, shard, { evict: true }).catch(() => null),
  resetCounters(env, shard) {
    rig.countedObject = shard === undefined ? null : env.SHARDS.idFromName(String(shard)).toString();
    for (const name in rig.counters) rig.counters[name] = 0;
    rig.cursors = [];
  },
  counters: () => ({
    ...rig.counters,
    rowsWritten: (rig.cursors ?? []).reduce((sum, cursor) => sum + cursor.rowsWritten, 0),
    rowsRead: (rig.cursors ?? []).reduce((sum, cursor) => sum + cursor.rowsRead, 0),
    wasmBytes: rig.memory.buffer.byteLength,
  }),
};

export default {
  async fetch(request, env, context) {
    if (!request.url.endsWith("/api/rig")) return worker.fetch(request, wrapEnv(env), context);
    const { command, input } = await request.json();
    return Response.json((await commands[command](env, input)) ?? null);
  },
};
