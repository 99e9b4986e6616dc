// SeaweedFS on loopback: a real S3-compatible store, for a cluster.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { freePort } from "../support/commands.ts";
import { eventually } from "../support/server.ts";

const [accessKey, secretKey] = ["daybit", "only-for-this-test"];

export interface ObjectStore {
  /** The environment that makes workerd use it. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

export async function startObjectStore(): Promise<ObjectStore> {
  const folder = mkdtempSync(path.join(tmpdir(), "daybit-store-"));
  const identities = [{ name: "daybit", credentials: [{ accessKey, secretKey }], actions: ["Admin"] }];
  writeFileSync(path.join(folder, "s3.json"), JSON.stringify({ identities }));
  const ports: Record<string, number> = {};
  for (const part of ["master", "volume", "filer", "s3"]) {
    for (const port of ["port", "port.grpc"]) ports[`${part}.${port}`] = await freePort();
  }
  const args = [
    ...["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"],
    ...["-master.volumeSizeLimitMB=256", "-volume.max=32", "-volume.preStopSeconds=0"],
    ...["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"],
    ...["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"],
    ...Object.entries(ports).map(([name, port]) => `-${name}=${port}`),
  ];
  const weed = spawn("weed", [`-logdir=${folder}`, ...args], { cwd: folder, stdio: "ignore" });
  process.on("exit", () => weed.kill("SIGKILL"));
  const closed = once(weed, "close");

  const endpoint = `http://127.0.0.1:${ports["s3.port"]}`;
  const signed = [
    "-H",
    "x-amz-content-sha256: UNSIGNED-PAYLOAD",
    "--aws-sigv4",
    "aws:amz:us-east-1:s3",
    "--user",
    `${accessKey}:${secretKey}`,
  ];
  const put = (key: string, body: string) =>
    spawnSync("curl", ["-fsS", "-m10", "-XPUT", "-d", body, ...signed, `${endpoint}/${key}`]);
  await eventually(async () => assert.equal(put("daybit", "").status, 0));
  // It makes a bucket before it has anywhere to keep an object.
  await eventually(async () => assert.equal(String(put("daybit/ready", "ready").stderr), ""));
  return {
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: accessKey,
      AWS_SECRET_ACCESS_KEY: secretKey,
      WORKERD_CLUSTER_BUCKET: "s3://daybit/cluster",
      WORKERD_CLUSTER_KEY: "k".repeat(64),
    },
    async stop() {
      weed.kill("SIGKILL");
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
