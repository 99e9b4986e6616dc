// `make bench` runs all of these, and `make bench ONLY="cost writes/always"` those that begin so.
import { availableParallelism, cpus } from "node:os";
import * as batches from "./batches.ts";
import { cost } from "./cost.ts";
import * as events from "./events.ts";
import * as features from "./features/index.ts";
import * as history from "./history.ts";
import * as command from "./import.ts";
import * as memory from "./memory.ts";
import * as page from "./page-load.ts";
import * as rows from "./rows.ts";
import * as scale from "./scale.ts";
import * as server from "./server.ts";
import { lostWrites, reads, writes } from "./throughput.ts";

const PARTS: Record<string, () => Promise<void>> = {
  "writes/always/new": () => writes("always", "new"),
  "writes/always/returning": () => writes("always", "returning"),
  "writes/on-demand/new": () => writes("on-demand", "new"),
  "writes/on-demand/returning": () => writes("on-demand", "returning"),
  "writes/lost": lostWrites,
  "batches/new": () => batches.run("new"),
  "batches/returning": () => batches.run("returning"),
  reads,
  "cost/always": () => cost("always"),
  "cost/on-demand": () => cost("on-demand"),
  "rows/leaderboards": rows.leaderboards,
  "rows/ledger": rows.ledger,
  "rows/marks": rows.marks,
  "rows/imports": rows.imports,
  server: server.run,
  history: history.run,
  scale: scale.run,
  events: events.run,
  memory: memory.run,
  import: command.run,
  "page-load": page.run,
  features: features.run,
};

const names = Object.keys(PARTS);
const chosen = process.argv.slice(2);
const picks = (choice: string, name: string): boolean => `${name}/`.startsWith(`${choice}/`);
const unknown = chosen.find((choice) => !names.some((name) => picks(choice, name)));
if (unknown !== undefined) {
  console.error(`There is no benchmark named ${unknown}. There are: ${names.join(", ")}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of names.filter(
  (name) => chosen.length === 0 || chosen.some((choice) => picks(choice, name)),
)) {
  console.log(`\n${name}`);
  await PARTS[name]();
}
