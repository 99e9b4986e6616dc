// As much of Cloudflare's API as `wrangler deploy` calls, on loopback, for the real wrangler to talk to.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

interface Binding {
  type: string;
  name: string;
  text?: string;
  namespace_id?: string;
}

class Refusal extends Error {
  readonly status: number;
  readonly code: number;

  constructor(status: number, code: number, message: string) {
    super(message);
    [this.status, this.code] = [status, code];
  }
}

export class Cloudflare {
  url = "";
  accounts = [{ id: "a".repeat(32), name: "First" }];
  /** The bindings of each Worker, by `account/name`. */
  workers = new Map<string, Binding[]>();
  namespaces: { id: string; title: string; keys: string[] }[] = [];
  /** Calls whose `METHOD path` matches are refused. */
  failing: RegExp | undefined;
  /** "api" makes wrangler ask before it replaces a Worker. */
  deployedFrom = "wrangler";
  #server = createServer(async (request, response) => {
    const reply = await this.#answer(request).then(
      (result) => ({ status: 200, success: true, errors: [], result }),
      ({ status, code, message }: Refusal) => ({ status, success: false, errors: [{ code, message }] }),
    );
    response.writeHead(reply.status, { "content-type": "application/json" });
    response.end(JSON.stringify({ ...reply, messages: [], result_info: { page: 1, total_pages: 1 } }));
  });

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.#server.close();
  }

  binding(worker: string, name: string, account = this.accounts[0].id): Binding | undefined {
    return this.workers.get(`${account}/${worker}`)?.find((binding) => binding.name === name);
  }

  async #answer(request: IncomingMessage): Promise<unknown> {
    const route = `${request.method} ${request.url!.split("?")[0]}`;
    const headers = { "content-type": request.headers["content-type"] ?? "" };
    const body = new Response(await buffer(request), { headers });
    if (this.failing?.test(route)) throw new Refusal(400, 10000, "Refused for the test.");

    if (route === "GET /accounts") return this.accounts;
    if (route === "GET /memberships") return this.accounts.map((account) => ({ account }));
    if (route.startsWith("GET /user")) return { email: "operator@example.com", status: "active" };
    if (route.endsWith("/workers/subdomain")) return { subdomain: "example" };
    if (route.includes("/storage/kv/")) return this.#kv(route, body);
    const [, account, name, rest] = route.match(/accounts\/(\w+)\/workers\/\w+\/([\w-]+)(.*)/) ?? [];
    return this.#worker(`${account}/${name}`, `${request.method} ${rest}`.trim(), body);
  }

  async #kv(route: string, body: Response): Promise<unknown> {
    const listed = this.namespaces.find(({ id }) => route.endsWith(`/${id}/keys`));
    if (listed) return listed.keys.map((name) => ({ name }));
    if (route.startsWith("GET")) return this.namespaces;
    const { title } = await body.json();
    if (this.namespaces.some((namespace) => namespace.title === title)) {
      throw new Refusal(400, 10014, "A namespace with this account ID and title already exists.");
    }
    this.namespaces.push({ id: String(this.namespaces.length).repeat(32), title, keys: [] });
    return this.namespaces.at(-1);
  }

  async #worker(key: string, route: string, body: Response): Promise<unknown> {
    const bindings = this.workers.get(key);
    if (route === "POST /assets-upload-session") return { jwt: "uploaded", buckets: [] };
    if (route === "PUT" || route === "POST /versions") {
      const sent: Binding[] = JSON.parse(String((await body.formData()).get("metadata"))).bindings;
      const fresh = sent.filter((binding) => binding.type !== "inherit");
      const kept = (bindings ?? []).filter((old) => !fresh.some((binding) => binding.name === old.name));
      this.workers.set(key, [...fresh, ...kept]);
      return { id: "1".repeat(32), deployment_id: "1".repeat(32), resources: { script: {} } };
    }
    if (!bindings) throw new Refusal(404, 10007, "This Worker does not exist on your account.");
    if (route === "GET /secrets") return bindings.filter((binding) => binding.type === "secret_text");
    const script = { tag: "tag", last_deployed_from: this.deployedFrom, migration_tag: "v1" };
    const subdomain = { enabled: true, previews_enabled: true };
    return { bindings, deployments: [], subdomain, ...subdomain, default_environment: { script } };
  }
}
