// A server on loopback that takes webhooks and pushes, and only counts them.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Receiver {
  url: string;
  received(): number;
  stop(): void;
}

export async function startReceiver(): Promise<Receiver> {
  let count = 0;
  const server = createServer((_, response) => {
    count++;
    response.writeHead(204).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: () => count,
    stop: () => server.close().closeAllConnections(),
  };
}
