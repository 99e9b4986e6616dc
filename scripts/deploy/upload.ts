// `wrangler deploy`, and what came of it. Its exit status is 0 even when its question was declined.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { stop } from "../wrangler.ts";
import type { Target } from "./target.ts";

export type Upload = { outcome: "deployed"; url?: string } | { outcome: "declined" } | { outcome: "failed" };

/** A line of the file that wrangler writes for programs. */
interface OutputRecord {
  type: string;
  version_id?: string | null;
  targets?: string[];
  message?: string;
}

function deploy(target: Target, secretsFile: string | undefined): { ok: boolean; records: OutputRecord[] } {
  const scratch = mkdtempSync(path.join(tmpdir(), "daybit-deploy-"));
  const output = path.join(scratch, "output.jsonl");
  writeFileSync(output, "");
  const args = ["deploy", ...(secretsFile ? ["--secrets-file", secretsFile] : [])];
  const ok = target.run(args, { WRANGLER_OUTPUT_FILE_PATH: output });
  const lines = readFileSync(output, "utf8").split("\n").filter(Boolean);
  rmSync(scratch, { recursive: true });
  return { ok, records: lines.map((line) => JSON.parse(line)) };
}

/** A first deploy that fails may leave its KV namespace behind, which wrangler then refuses to create again. */
function adoptLeftNamespace(target: Target, records: OutputRecord[]): boolean {
  const failure = records.find((record) => record.type === "command-failed")?.message ?? "";
  const [, binding, id] = failure.match(/binding "(\w+)".*Existing resource ID: `(\w+)`/s) ?? [];
  const namespace = target.config.kv_namespaces?.find((kv) => kv.binding === binding && !kv.id);
  if (!namespace) return false;

  // Values from an earlier Worker of this name would be served as this one's.
  const keys = target.read(["kv", "key", "list", "--remote", "--namespace-id", id]);
  if (keys.status !== 0 || JSON.parse(keys.stdout).length > 0) {
    stop(
      `the KV namespace ${id} has this Worker's name, and may hold another's data. Delete it, or use --name.`,
    );
  }
  console.log(`daybit: trying again with the empty KV namespace ${id}, which an earlier attempt left.`);
  namespace.id = id;
  return true;
}

export function upload(target: Target, secretsFile: string | undefined): Upload {
  const { ok, records } = deploy(target, secretsFile);
  if (!ok) return adoptLeftNamespace(target, records) ? upload(target, secretsFile) : { outcome: "failed" };
  const deployed = records.find((record) => record.type === "deploy");
  if (deployed === undefined || deployed.version_id === null) return { outcome: "declined" };
  return { outcome: "deployed", url: deployed.targets?.find((url) => url.startsWith("https://")) };
}
