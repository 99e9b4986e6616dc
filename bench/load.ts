// Sends load to a server on loopback, and sums up runs.
import { Agent, request } from "node:http";
import type { Server } from "../tests/support/server.ts";

export const CONNECTIONS = 16;
export const RUNS = 5;

export interface Call {
  method: "GET" | "POST" | "DELETE";
  path: string;
  token?: string;
  /** The run fails on any other reply, so that errors cannot pass for speed. */
  expect: { status: number; source?: string };
}

/** Requests a second, over `count` of them. */
export async function rate(url: string, count: number, call: (index: number) => Call): Promise<number> {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const send = ({ method, path, token, expect }: Call): Promise<void> =>
    new Promise((resolve, reject) => {
      const headers = token === undefined ? {} : { authorization: `Bearer ${token}` };
      const outgoing = request(url + path, { agent, method, headers }, (reply) => {
        const source = reply.headers["daybit-source"];
        if (reply.statusCode === expect.status && source === expect.source) reply.resume().on("end", resolve);
        else reject(new Error(`${method} ${path} gave ${reply.statusCode} from ${source}`));
      });
      outgoing.on("error", reject).end();
    });
  let next = 0;
  const connection = async (): Promise<void> => {
    while (next < count) await send(call(next++));
  };
  const started = performance.now();
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  agent.destroy();
  return count / ((performance.now() - started) / 1000);
}

export function checkIn(server: Server, user: string, token: string = server.apiKey): Call {
  return {
    method: "POST",
    path: `/api/v1/programs/daily/users/${user}/check-ins`,
    token,
    expect: { status: 201 },
  };
}

/** The median of each contender. They take turns, so that a slow minute hits all alike, after a run to warm up. */
export async function medians(
  contenders: ((run: number) => Promise<number>)[],
  runs: number = RUNS,
): Promise<number[]> {
  const results: number[][] = contenders.map(() => []);
  for (let run = 0; run <= runs; run++) {
    for (const [index, contender] of contenders.entries()) results[index].push(await contender(run));
  }
  return results.map((all) => all.slice(1).sort((a, b) => a - b)[Math.floor(runs / 2)]);
}

export function report(what: string, figure: string, target: string = ""): void {
  console.log(`  ${what.padEnd(58)} ${figure.padEnd(34)} ${target && `target: ${target}`}`.trimEnd());
}
