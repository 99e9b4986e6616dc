// The first API calls of a load can be foreseen, and are made before the Wasm is here to make them.

/** As long as the client waits for its own calls. */
const TIMEOUT_MS = 20_000;

const replies = new Map<string, Promise<Response>>();

/** The client calls this before each GET. A reply is handed over once. */
function takeEarlyReply(url: string, token = ""): Promise<Response> | undefined {
  const key = `${url} ${token}`;
  const reply = replies.get(key);
  replies.delete(key);
  return reply;
}

Object.assign(window, { takeEarlyReply });

/** The API, as one caller. A call gives the reply's JSON, or `undefined` after any failure. */
export class EarlyApi {
  readonly #token: string;

  constructor(token = "") {
    this.#token = token;
  }

  /** Keeps the reply for the client, which then needs no call of its own, and reports a refusal itself. */
  get<T>(route: string): Promise<T | undefined> {
    const reply = this.#fetch("GET", route);
    replies.set(this.#key(route), reply);
    // The network may be back by the time that the client asks.
    reply.catch(() => replies.delete(this.#key(route)));
    return read(reply.then((reply) => reply.clone()));
  }

  /** Like `get`, but keeps nothing, for a reply that may be out of date by the time that the client asks. */
  peek<T>(route: string): Promise<T | undefined> {
    return read(this.#fetch("GET", route));
  }

  send<T>(method: string, route: string, body: object): Promise<T | undefined> {
    return read(this.#fetch(method, route, JSON.stringify(body)));
  }

  /** Replaces a reply that is kept for the client, after a write has made it out of date. */
  update(route: string, value: object): void {
    if (replies.has(this.#key(route))) replies.set(this.#key(route), Promise.resolve(Response.json(value)));
  }

  #key(route: string): string {
    return `${urlOf(route)} ${this.#token}`;
  }

  #fetch(method: string, route: string, body?: string): Promise<Response> {
    const headers: Record<string, string> = {};
    if (this.#token) headers.authorization = `Bearer ${this.#token}`;
    if (body) headers["content-type"] = "application/json";
    return fetch(urlOf(route), { method, headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) });
  }
}

/** Drops the replies that the client has not taken, which would be out of date for a later call. */
export function forgetEarlyReplies(): void {
  replies.clear();
}

function urlOf(route: string): string {
  return `${document.documentElement.dataset.deployment}/api/v1${route}`;
}

function read<T>(reply: Promise<Response>): Promise<T | undefined> {
  return reply.then((reply) => (reply.ok ? reply.json() : undefined)).catch(() => undefined);
}
