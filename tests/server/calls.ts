// What the tests of build/server share.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { parseEnv } from "node:util";
import { launch, type Launched, type LaunchOptions } from "../support/self-hosted.ts";

export const SECRETS = { API_KEY: "a".repeat(40), SIGNING_KEY: "s".repeat(40) };

/** A server on any free port, which ends with the test. */
export async function serveFrom(
  data: string,
  options?: LaunchOptions,
  args: string[] = [],
): Promise<Launched> {
  const server = await launch(["--data", data, "--listen", "127.0.0.1:0", ...args], options);
  after(() => server.stop());
  return server;
}

export function savedSecrets(data: string): NodeJS.Dict<string> {
  return parseEnv(readFileSync(path.join(data, "secrets.env"), "utf8"));
}

export function checkIn(url: string, user: string, key: string = SECRETS.API_KEY): Promise<Response> {
  const headers = { authorization: `Bearer ${key}` };
  return fetch(`${url}/api/v1/programs/daily/users/${user}/check-ins`, { method: "POST", headers });
}

/** The user's balance, which does not depend on today's date. */
export async function pointsOf(url: string, user: string, key: string = SECRETS.API_KEY): Promise<number> {
  const headers = { authorization: `Bearer ${key}` };
  return (await (await fetch(`${url}/api/v1/programs/daily/users/${user}`, { headers })).json()).points;
}

/** Signs up from a loopback address, and returns the status. */
export async function signUp(url: string, localAddress: string, headers: Record<string, string> = {}) {
  const sent = request(`${url}/api/v1/accounts`, { method: "POST", localAddress, headers, agent: false });
  const [reply] = await once(sent.end(), "response");
  return reply.resume().statusCode;
}

/** With a limit of 2, five tries reach it even if a minute ends on the way. */
export async function isLimited(attempt: (count: number) => Promise<number>): Promise<boolean> {
  const statuses = [];
  for (let count = 1; count <= 5; count++) statuses.push(await attempt(count));
  return statuses[0] === 201 && statuses.includes(429);
}
