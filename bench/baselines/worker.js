// The least that the platform can do for each job, and the design that Daybit avoids.

/** @typedef {{ MASKS: KVNamespace, SHARDS: DurableObjectNamespace }} Env */

const UPSERT = "INSERT INTO masks VALUES (?, 1) ON CONFLICT DO UPDATE SET mask = mask + 1";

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
    if (request.method === "POST") {
      /** @type {string[]} */
      const users = await request.json();
      for (const user of users) this.storage.sql.exec(UPSERT, user);
      return Response.json(users.map(() => ({ status: 201 })));
    }
    const user = new URL(request.url).pathname;
    this.storage.sql.exec(UPSERT, user);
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

/** @param {Request} request @param {Env} env */
async function writeBatch(request, env) {
  /** @type {{ check_ins: { user: string }[] }} */
  const batch = await request.json();
  /** @type {string[][]} */
  const shares = Array.from({ length: 64 }, () => []);
  for (const { user } of batch.check_ins) shares[Number(user.slice(1)) % 64].push(user);
  const replies = shares.map(async (users, shard) => {
    const init = { method: "POST", body: JSON.stringify(users) };
    return (await env.SHARDS.getByName(String(shard)).fetch("https://shard/", init)).json();
  });
  return Response.json({ results: (await Promise.all(replies)).flat() });
}

export default {
  /** @param {Request} request @param {Env} env */
  async fetch(request, env) {
    if (request.method === "POST") return writeBatch(request, env);
    const [, job, user, bit] = new URL(request.url).pathname.split("/");
    if (job === "write")
      return env.SHARDS.getByName(String(Number(user) % 64)).fetch(`https://shard/${user}`);
    const mask = Number(await env.MASKS.get(user));
    if (job === "naive") await env.MASKS.put(user, String(mask | (1 << Number(bit))));
    return Response.json({ mask });
  },
};
