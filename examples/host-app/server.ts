// A site that shows Daybit's card to its user. docs/embedding.md says how to run it.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const { DAYBIT_URL = "http://127.0.0.1:8787", DAYBIT_API_KEY, PORT = "3000" } = process.env;
if (!DAYBIT_API_KEY) {
  console.error("Set DAYBIT_API_KEY. Under `make dev`, it is API_KEY in .dev.vars.");
  process.exit(1);
}
const daybit = DAYBIT_URL.replace(/\/$/, "");

/** The API key stays on this server. The browser gets a token that is good for one user and one hour. */
async function tokenFor(user: string): Promise<string> {
  const reply = await fetch(`${daybit}/api/v1/users/${encodeURIComponent(user)}/tokens`, {
    method: "POST",
    headers: { authorization: `Bearer ${DAYBIT_API_KEY}`, "content-type": "application/json" },
    body: JSON.stringify({ expires_in: 3600 }),
  });
  if (!reply.ok) throw new Error(`Daybit answered ${reply.status}: ${await reply.text()}`);
  return ((await reply.json()) as { token: string }).token;
}

async function answer(route: string): Promise<[status: number, type: string, body: string]> {
  const file = (name: string) => readFile(new URL(name, import.meta.url), "utf8");
  switch (route) {
    case "GET /":
      return [200, "text/html", (await file("index.html")).replace("DAYBIT_URL", daybit)];
    case "GET /host.js":
      return [200, "text/javascript", await file("host.js")];
    case "POST /daybit-token":
      // Take the id from your own sign-in, and never from what the browser sends.
      return [200, "application/json", JSON.stringify({ token: await tokenFor("example-user") })];
    default:
      return [404, "text/plain", "Not found"];
  }
}

const server = createServer(async (request, response) => {
  try {
    const [status, type, body] = await answer(`${request.method} ${request.url}`);
    response
      .writeHead(status, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" })
      .end(body);
  } catch (error) {
    console.error(error);
    response.writeHead(502).end();
  }
});

server.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`Open http://localhost:${(server.address() as AddressInfo).port}`);
});
