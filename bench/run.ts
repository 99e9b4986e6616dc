// `make bench` runs all of these, and `make bench ONLY="cost memory"` some.
import { availableParallelism, cpus } from "node:os";

const SECTIONS = ["throughput", "history", "scale", "cost", "memory", "import", "page-load"];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SECTIONS;
const unknown = chosen.find((name) => !SECTIONS.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark named ${unknown}. There are: ${SECTIONS.join(", ")}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  const section: { run(): Promise<void> } = await import(`./${name}.ts`);
  await section.run();
}
