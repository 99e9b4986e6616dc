// A real redis-server on loopback, and redis-cli to talk to it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { freePort } from "../support/commands.ts";
import { eventually } from "../support/server.ts";
import { scratchFile } from "./command.ts";

export interface Redis {
  /** Host and port. */
  address: string;
  /** The port for TLS, and the file of the private authority that signed its certificate for 127.0.0.1. */
  tls?: { port: string; authority: string };
  /** Runs commands, and gives a line for each reply. */
  run(commands: string[]): string[];
  stop(): Promise<void>;
}

/** Writes authority.pem, and server.pem with server.key, into the folder. */
export function makeCertificates(folder: string): void {
  // The machine's own settings would make every certificate an authority's.
  writeFileSync(path.join(folder, "openssl.cnf"), "[req]\ndistinguished_name = name\n[name]\n");
  const make = (name: string, options: string) => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
    const command = `req -config openssl.cnf -x509 -days 2 ${key} -subj /CN=${name} -out ${name}.pem ${options}`;
    execFileSync("openssl", command.split(" "), { cwd: folder, stdio: "pipe" });
  };
  make("authority", "-addext basicConstraints=critical,CA:TRUE");
  make("server", "-addext subjectAltName=IP:127.0.0.1 -CA authority.pem -CAkey authority.key");
}

/** One that is `durable` syncs each write to disk before it replies. */
export async function startRedis({ cluster = false, withTls = false, durable = false } = {}): Promise<Redis> {
  const port = String(await freePort());
  const options = ["--bind", "127.0.0.1", "--port", port, "--save", ""];
  if (durable) options.push("--appendonly", "yes", "--appendfsync", "always");
  if (cluster) options.push("--cluster-enabled", "yes", "--cluster-port", String(await freePort()));
  const folder = path.dirname(scratchFile("redis"));
  const tls = withTls
    ? { port: String(await freePort()), authority: path.join(folder, "authority.pem") }
    : undefined;
  if (tls) {
    makeCertificates(folder);
    options.push("--tls-port", tls.port, "--tls-auth-clients", "no");
    options.push("--tls-cert-file", "server.pem", "--tls-key-file", "server.key");
  }
  const child = spawn("redis-server", options, { cwd: folder, stdio: "ignore" });
  const exited = once(child, "exit");
  const cli = (args: string[], input = "") =>
    execFileSync("redis-cli", ["-p", port, ...args], { input, encoding: "utf8", stdio: "pipe" });
  await eventually(async () => cli(["PING"]));
  return {
    address: `127.0.0.1:${port}`,
    tls,
    run: (commands) => cli([], commands.join("\n")).trimEnd().split("\n"),
    async stop() {
      child.kill();
      await exited;
    },
  };
}
