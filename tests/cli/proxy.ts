// Stands between the command and a deployment, to make requests fail.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { asLaterApi } from "../support/later-api.ts";
import type { Server } from "../support/server.ts";

/** `lose-reply` lets the request through, and then cuts the connection. */
export type Fault =
  "cut" | "lose-reply" | "later-api" | { status: number; code?: string; retryAfter?: number; page?: string };

export interface Proxy {
  url: string;
  apiKey: string;
  /** How many requests the route has had. */
  requests: number;
}

/** `fault` is asked about each request whose URL matches `route`, with that request's index among them. */
export async function startProxy(
  test: TestContext,
  server: Server,
  route: RegExp,
  fault: (index: number, url: string, body: string) => Fault | undefined | Promise<undefined>,
): Promise<Proxy> {
  const proxy = { url: "", apiKey: server.apiKey, requests: 0 };
  const listener = createServer(async (request, response) => {
    const body = await text(request);
    const chosen = route.test(request.url!) ? await fault(proxy.requests++, request.url!, body) : undefined;
    if (chosen === "cut") return response.destroy();
    if (typeof chosen === "object") {
      const { status, code, retryAfter = 0, page = "<html>" } = chosen;
      response.writeHead(status, { "retry-after": String(retryAfter) });
      return response.end(
        code ? JSON.stringify({ title: "", status, code, detail: `It is ${code}.` }) : page,
      );
    }
    const reply = await fetch(server.url + request.url, {
      method: request.method,
      headers: { authorization: request.headers.authorization!, "content-type": "application/json" },
      body: request.method === "GET" ? undefined : body,
    });
    const answer = await reply.text().then((json) => (chosen === "later-api" ? asLaterApi(json) : json));
    return chosen === "lose-reply" ? response.destroy() : response.writeHead(reply.status).end(answer);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  test.after(() => listener.close());
  proxy.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  return proxy;
}
