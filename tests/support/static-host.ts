// The plainest static file server: no rewrite rules and no security headers.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { ROOT } from "./worker-options.ts";

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export interface StaticHost {
  /** Where the files are, without a final slash. */
  url: string;
  /** By their path under `url`. Change them to publish something else. */
  files: Map<string, Buffer | string>;
  /** While true, it drops each connection. */
  down: boolean;
  /** Keeps back the files whose path matches, until the function that it gives is called. */
  hold(paths: RegExp): () => void;
  stop(): void;
}

/** Serves a copy of dist/, under `folder` if one is given. */
export async function hostDist(folder = "", dist = path.join(ROOT, "dist")): Promise<StaticHost> {
  const names = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) => path.extname(name));
  const files: StaticHost["files"] = new Map(
    names.map((name) => [name, readFileSync(path.join(dist, name))]),
  );

  let held: { paths: RegExp; released: Promise<void> } | undefined;
  const hold = (paths: RegExp) => {
    let release!: () => void;
    held = { paths, released: new Promise((resolve) => (release = resolve)) };
    return release;
  };

  const server = createServer(async (request, response) => {
    if (host.down) return request.socket.destroy();
    const asked = request.url!.split("?")[0].replace(/\/$/, "/index.html");
    if (held?.paths.test(asked)) await held.released;
    const file = asked.startsWith(`${folder}/`) ? files.get(asked.slice(folder.length + 1)) : undefined;
    if (file === undefined) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": MEDIA_TYPES[path.extname(asked)] }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`;
  const host: StaticHost = {
    url,
    files,
    down: false,
    hold,
    stop: () => server.close().closeAllConnections(),
  };
  return host;
}
