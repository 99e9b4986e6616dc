// The built Worker on workerd, inside the rig that moves its clock and injects faults.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startSelfHosted } from "./self-hosted.ts";
import { startWorkerd, type Workerd, type WorkerdOptions } from "./workerd.ts";

const BUILT = ["build/worker/index.js", "build/worker/index_bg.wasm"];
const RIG = ["entry", "state", "bindings"].map((name) => `tests/support/rig/${name}.js`);

export interface ServerOptions {
  /** An instant to freeze the clock at. */
  clock?: string;
  /** Variables and secrets. `undefined` leaves one unset. */
  vars?: Record<string, string | undefined>;
  /** Serves dist/ too. */
  assets?: boolean;
  /** Applies the rate limits of wrangler.toml. */
  rateLimits?: boolean;
  /** Runs the Worker without the rig, as for a benchmark. */
  bare?: boolean;
  /** A folder of stored data, which is then the caller's to remove. */
  storage?: string;
  /** What runs the Worker: Miniflare, or build/server when SELF_HOSTED is set in the environment. */
  runtime?: (options: WorkerdOptions) => Promise<Workerd>;
}

export interface CallOptions {
  /** The API key by default. `null` sends none. */
  token?: string | null;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Reply {
  status: number;
  headers: Headers;
  body: any;
}

export interface Faults {
  kv?: "429" | "down" | "missing" | "slow" | "discard";
  /** What KV answers for these keys, whatever it holds. */
  stale?: Record<string, string>;
  shard?: {
    how: "fail" | "overloaded" | "quota" | "lose-reply" | "silent";
    only?: number[];
    operation?: string;
  };
  /** Calls to the catalog fail. */
  catalog?: boolean;
  /** No timer rings until the fault ends. */
  timers?: boolean;
  /** `Intl` gives no offsets, at which the Worker panics. */
  zones?: boolean;
}

export function shardOf(user: string): number {
  return createHash("sha256").update(user).digest()[0] % 64;
}

/** Ids that all belong to one shard. */
export function usersOfShard(shard: number, count: number): string[] {
  const users = [];
  for (let number = 0; users.length < count; number++) {
    if (shardOf(`user-${number}`) === shard) users.push(`user-${number}`);
  }
  return users;
}

/** Polls until `check` stops throwing. The limit only keeps a failure from hanging. */
export async function eventually<T>(check: () => Promise<T>, limitMs = 90_000): Promise<T> {
  const deadline = Date.now() + limitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export class Server {
  readonly apiKey: string;
  readonly logs: string[] = [];
  readonly storage: string;
  #options: ServerOptions;
  #vars: Record<string, string>;
  #clock: string | null;
  #workerd!: Workerd;

  constructor(options: ServerOptions) {
    const secret = () => randomBytes(24).toString("hex");
    const vars = { API_KEY: secret(), SIGNING_KEY: secret(), OPEN_SIGNUP: "true", ...options.vars };
    this.#vars = Object.fromEntries(Object.entries(vars).filter(([, value]) => value !== undefined));
    this.#options = options;
    this.#clock = options.clock ?? null;
    this.apiKey = this.#vars.API_KEY ?? secret();
    this.storage = options.storage ?? mkdtempSync(path.join(process.env.TEST_STORES || tmpdir(), "daybit-"));
  }

  get url(): string {
    return this.#workerd.url;
  }

  get pid(): number {
    return this.#workerd.pid;
  }

  async start(port?: number): Promise<this> {
    const { assets, rateLimits, bare } = this.#options;
    const [modules, vars, storage] = [bare ? BUILT : [...RIG, ...BUILT], this.#vars, this.storage];
    const onLog = (line: string) => void this.logs.push(line);
    const runtime = this.#options.runtime ?? (process.env.SELF_HOSTED ? startSelfHosted : startWorkerd);
    this.#workerd = await runtime({ modules, storage, port, assets, rateLimits, vars, onLog });
    if (!bare) await this.setClock(this.#clock);
    return this;
  }

  /** Starts again on the same data and port. With `kill`, workerd gets no chance to finish anything. */
  async restart({ kill = false } = {}): Promise<void> {
    if (kill) process.kill(this.#workerd.pid, "SIGKILL");
    await this.#workerd.stop();
    await this.start(Number(new URL(this.url).port));
  }

  async stop(): Promise<void> {
    await this.#workerd.stop();
    if (!this.#options.storage) rmSync(this.storage, { recursive: true, force: true });
  }

  /** `route` is under /api/v1. */
  async api(
    method: string,
    route: string,
    { token = this.apiKey, body, headers }: CallOptions = {},
  ): Promise<Reply> {
    const response = await fetch(`${this.url}/api/v1${route}`, {
      method,
      headers: { ...(token === null ? {} : { authorization: `Bearer ${token}` }), ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** The body of a call that must succeed. */
  async ok(method: string, route: string, body?: unknown, token?: string): Promise<any> {
    const reply = await this.api(method, route, { body, token });
    assert.ok(reply.status < 300, `${method} ${route}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  /** It lasts a year, so that it outlives a moved clock. */
  async tokenFor(user: string): Promise<string> {
    return (await this.ok("POST", `/users/${encodeURIComponent(user)}/tokens`, { expires_in: 366 * 86_400 }))
      .token;
  }

  /** Waits until KV has all that the shards have. */
  async published(limitMs?: number): Promise<void> {
    await eventually(async () => assert.equal((await this.ok("GET", "/health")).kv.pending, 0), limitMs);
  }

  /** `null` goes back to the real clock. */
  async setClock(instant: string | null): Promise<void> {
    this.#clock = instant;
    await this.#rig("set", { clock: instant === null ? null : Date.parse(instant), hasClock: true });
  }

  setFaults(faults: Faults): Promise<void> {
    return this.#rig("set", { faults });
  }

  kv(key: string): Promise<string | null> {
    return this.#rig("kv", key);
  }

  sql(shard: number | "catalog", query: string): Promise<any[]> {
    return this.#rig("sql", { shard, query });
  }

  /** Calls an object as a Worker does, and gives the reply's status. */
  callObject(shard: number | "catalog", url: string, input: unknown): Promise<number> {
    return this.#rig("callObject", { shard, url, input });
  }

  databaseSize(shard: number): Promise<number> {
    return this.#rig("databaseSize", shard);
  }

  evict(shard: number): Promise<void> {
    return this.#rig("evict", shard);
  }

  /** With a shard, only its alarms are counted from now on. */
  resetCounters(shard?: number): Promise<void> {
    return this.#rig("resetCounters", shard);
  }

  counters(): Promise<Record<string, number>> {
    return this.#rig("counters");
  }

  /** The counters for one user's call, and for the publishing that follows it. */
  async costOf(call: () => Promise<unknown>, user: string): Promise<Record<string, number>> {
    await this.resetCounters(shardOf(user));
    await call();
    const waiting = `SELECT id FROM journal, jobs WHERE name = 'publish' AND id > position AND publish IN (1, 2)`;
    await eventually(async () => assert.deepEqual(await this.sql(shardOf(user), waiting), []));
    return this.counters();
  }

  async #rig(command: string, input?: unknown): Promise<any> {
    const response = await fetch(`${this.url}/api/rig`, {
      method: "POST",
      body: JSON.stringify({ command, input }),
    });
    if (!response.ok) throw new Error(`the rig's ${command} failed: ${await response.text()}`);
    return response.json();
  }
}

export function startServer(options: ServerOptions = {}): Promise<Server> {
  return new Server(options).start();
}
