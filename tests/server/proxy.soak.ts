// The example nginx.conf, on a real nginx, with only its ports and its certificate changed.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import path from "node:path";
import { after, test } from "node:test";
import { freePort, scratchFolder } from "../support/commands.ts";
import { eventually } from "../support/server.ts";
import { isLimited, SECRETS, serveFrom } from "./calls.ts";

const NAME = "daybit.example.com";

test("behind the example proxy it speaks TLS, compresses, and limits each client by itself", async () => {
  const env = {
    ...SECRETS,
    OPEN_SIGNUP: "true",
    ADDRESS_LIMIT: "2",
    TRUSTED_PROXY_HEADER: "X-Forwarded-For",
  };
  const [{ url }, folder, port] = [
    await serveFrom(scratchFolder(), { env }),
    scratchFolder(),
    await freePort(),
  ];
  const certificate = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${NAME} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const example = readFileSync("build/server/nginx.conf", "utf8")
    .replace("127.0.0.1:8787", new URL(url).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll(`/etc/letsencrypt/live/${NAME}`, folder);
  const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map(
    (use) => `${use}_temp_path ${folder};`,
  );
  const main = `user root; daemon off; master_process off; pid nginx.pid; events {} http { access_log off;`;
  writeFileSync(path.join(folder, "nginx.conf"), `${main} ${temporary.join(" ")}\n${example}}`);
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  after(() => nginx.kill());

  const ca = readFileSync(path.join(folder, "fullchain.pem"));
  async function send(route, options = {}, body?) {
    const sent = request(`https://127.0.0.1:${port}${route}`, {
      ca,
      servername: NAME,
      agent: false,
      ...options,
    });
    return (await once(sent.end(body), "response"))[0].resume();
  }
  const wasm = readdirSync("build/server/lib/site").find((name) => name.endsWith(".wasm"));
  const { headers } = await eventually(
    () => send(`/${wasm}`, { headers: { "accept-encoding": "gzip" } }),
    20_000,
  );
  assert.equal(headers["content-encoding"], "gzip");

  const signUp = async (localAddress, claimed) =>
    (
      await send("/api/v1/accounts", {
        method: "POST",
        localAddress,
        headers: { "x-forwarded-for": claimed },
      })
    ).statusCode;
  assert.ok(await isLimited((n) => signUp("127.0.0.2", `192.0.2.${n}`)));
  assert.equal(await signUp("127.0.0.3", "127.0.0.2"), 201);

  const large = JSON.stringify({ months: [] }).padEnd(3_000_000);
  const asOperator = { method: "POST", headers: { authorization: `Bearer ${SECRETS.API_KEY}` } };
  assert.equal((await send("/api/v1/programs/daily/imports", asOperator, large)).statusCode, 200);
});
