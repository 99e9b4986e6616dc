// The public API, called with the API key.
import { setTimeout as sleep } from "node:timers/promises";

const TRIES = 5;
const CALLS_AT_ONCE = 8;

/** A 409: the rules said no. */
class Refusal extends Error {}

export class Api {
  readonly #url: string;
  readonly #key: string;

  constructor(url: string, key: string) {
    this.#url = url;
    this.#key = key;
  }

  /** Every call that the demo makes is safe to repeat, so a busy server is asked again. */
  async send<T = unknown>(method: string, route: string, body?: object): Promise<T> {
    for (let tries = 1; ; tries++) {
      const headers = { authorization: `Bearer ${this.#key}`, "content-type": "application/json" };
      const reply = await fetch(`${this.#url}/api/v1${route}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      const text = await reply.text();
      if (reply.ok) return JSON.parse(text) as T;
      if (reply.status < 500 || tries === TRIES) {
        throw new (reply.status === 409 ? Refusal : Error)(`${method} ${route}: ${reply.status} ${text}`);
      }
      await sleep(1000 * tries);
    }
  }

  /** For what the rules may refuse: an earlier run used up a quota, or someone has changed them since. */
  async attempt(method: string, route: string, body?: object): Promise<void> {
    await this.send(method, route, body).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
}

/** Works through the items, a few at a time. */
export async function forEach<T>(items: T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, worker));
}
