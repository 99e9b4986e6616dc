// Bindings that count their calls, and fail on request.
import { countAlarm, realNow, rig } from "./state.js";

function override(binding, methods) {
  return new Proxy(binding, {
    get(target, name) {
      if (Object.hasOwn(methods, name)) return methods[name];
      const value = target[name];
      return typeof value === "function" && name !== "constructor" ? value.bind(target) : value;
    },
  });
}

function failKv(message) {
  rig.counters.kvFailures++;
  throw new Error(message);
}

function wrapKv(kv) {
  const write = (method) => async (key, value) => {
    if (rig.faults.kv === "429") failKv("KV PUT failed: 429 Too Many Requests");
    if (rig.faults.kv === "down") failKv("KV PUT failed: 500 Internal Server Error");
    if (rig.faults.kv === "slow") {
      rig.counters.kvWaiting++;
      while (rig.faults.kv === "slow") await scheduler.wait(10);
    }
    rig.counters.kvWrites++;
    if (rig.faults.kv === "discard") return;
    return method === "put" ? kv.put(key, value) : kv.delete(key);
  };
  async function get(key, options) {
    rig.counters.kvReads++;
    if (rig.faults.kv === "down") failKv("KV GET failed: 500 Internal Server Error");
    if (rig.faults.kv === "missing") return null;
    return rig.faults.stale?.[key] ?? kv.get(key, options);
  }
  return override(kv, { get, put: write("put"), delete: write("delete") });
}

const MESSAGES = {
  overloaded: "Durable Object is overloaded.",
  quota: "Exceeded allowed volume of requests in Durable Objects free tier.",
};

function wrapCatalog(catalog) {
  const lost = { fetch: () => Promise.reject(new Error("Network connection lost.")) };
  return override(catalog, {
    getByName: (...args) => (rig.faults.catalog ? lost : catalog.getByName(...args)),
  });
}

function wrapShards(shards) {
  const getByName = (name) => {
    const stub = shards.getByName(name);
    return {
      async fetch(url, init) {
        rig.counters.objectCalls++;
        const { how, only, operation } = rig.faults.shard ?? {};
        const applies = how && (only?.includes(Number(name)) ?? true) && url.endsWith(operation ?? "");
        if (!applies) return stub.fetch(url, init);
        if (how === "silent") return new Promise(() => {});
        if (how === "lose-reply") await (await stub.fetch(url, init)).text();
        const overloaded = how === "overloaded";
        const message = MESSAGES[how] ?? "Network connection lost.";
        throw Object.assign(new Error(message), { overloaded, retryable: !overloaded });
      },
    };
  };
  return override(shards, { getByName });
}

export function wrapEnv(env) {
  const { MASKS, SHARDS, CATALOG } = env;
  return {
    ...env,
    MASKS: MASKS && wrapKv(MASKS),
    SHARDS: SHARDS && wrapShards(SHARDS),
    CATALOG: CATALOG && wrapCatalog(CATALOG),
  };
}

/** Alarms keep the real clock, so their times are shifted by as much as the clock is. */
export function wrapState(state) {
  const real = state.storage;
  const shift = () => Date.now() - realNow();
  const sql = override(real.sql, {
    exec(...args) {
      const cursor = real.sql.exec(...args);
      rig.cursors?.push(cursor);
      return cursor;
    },
  });
  const storage = override(real, {
    sql,
    setAlarm(time) {
      countAlarm("alarmsSet", state);
      if (Number(time) <= Date.now()) countAlarm("alarmsSetForNow", state);
      return real.setAlarm(Number(time) - shift());
    },
    async getAlarm() {
      const time = await real.getAlarm();
      return time === null ? null : time + shift();
    },
  });
  return override(state, { storage });
}
