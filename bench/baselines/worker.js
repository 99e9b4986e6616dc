// The least that the platform can do for each job, and the design that Daybit avoids.

/** @typedef {{ MASKS: KVNamespace, SHARDS: DurableObjectNamespace }} Env */

export class Shard {
  /** @param {DurableObjectState} state @param {Env} env */
  constructor(state, env) {
    this.storage = state.storage;
    this.env = env;
    /** @type {Map<string, number>} */
    this.unpublished = new Map();
    this.storage.sql.exec(
      "CREATE TABLE IF NOT EXISTS masks (user TEXT PRIMARY KEY, mask INTEGER) WITHOUT ROWID",
    );
  }

  /** @param {Request} request */
  async fetch(request) {
    const user = new URL(request.url).pathname;
    this.storage.sql.exec("INSERT INTO masks VALUES (?, 1) ON CONFLICT DO UPDATE SET mask = mask + 1", user);
    // The same delay as Daybit's.
    if (this.unpublished.set(user, 1).size === 1) await this.storage.setAlarm(Date.now() + 1000);
    return Response.json({ mask: 1 });
  }

  async alarm() {
    const batch = [...this.unpublished];
    this.unpublished.clear();
    await Promise.all(batch.map(([user, mask]) => this.env.MASKS.put(user, String(mask))));
  }
}

// wrangler.toml binds these too.
export class Catalog {}
export class Leaderboard {}

export default {
  /** @param {Request} request @param {Env} env */
  async fetch(request, env) {
    const [, job, user, bit] = new URL(request.url).pathname.split("/");
    if (job === "write")
      return env.SHARDS.getByName(String(Number(user) % 64)).fetch(`https://shard/${user}`);
    const mask = Number(await env.MASKS.get(user));
    if (job === "naive") await env.MASKS.put(user, String(mask | (1 << Number(bit))));
    return Response.json({ mask });
  },
};
