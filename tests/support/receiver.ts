// A server on loopback that takes webhooks or pushes, and answers as a test tells it to.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { after } from "node:test";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Receiver {
  url: string;
  received: Received[];
  /** It answers 204 until this is set. */
  answer: (response: ServerResponse, request: Received) => void;
  /** The events that came to a path, in the order of their arrival. */
  events(path: string): any[];
}

export async function startReceiver(): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    const received = { path: request.url!, headers: request.headers, body: await buffer(request) };
    receiver.received.push(received);
    receiver.answer(response, received);
  }).listen(0, "127.0.0.1");
  // A delivery on a connection that is just being closed would fail, and a still clock never retries it.
  server.keepAliveTimeout = 0;
  after(() => server.close().closeAllConnections());
  await once(server, "listening");
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: [],
    answer: (response) => response.writeHead(204).end(),
    events: (path) =>
      receiver.received.filter((it) => it.path === path).map((it) => JSON.parse(it.body.toString())),
  };
  return receiver;
}
