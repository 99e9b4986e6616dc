// Makes NAME_bg.wasm, which is the argument, and NAME.js compress better.
// wasm-bindgen ends each import's name with a hash, which gzip cannot shrink. A number tells them apart as well.
import { readFileSync, writeFileSync } from "node:fs";

const [wasm] = process.argv.slice(2);
const script = wasm.replace(/_bg\.wasm$/, ".js");
const read = (file: string) => readFileSync(file, "latin1");

const hashes = [...new Set(read(script).match(/(?<=\b__wbg_\w+_)[\da-f]{16}\b/g))];

for (const file of [wasm, script]) {
  // A name keeps its length, which the Wasm records.
  const numbered = hashes.reduce(
    (content, hash, index) => content.replaceAll(hash, String(index).padStart(hash.length, "0")),
    read(file),
  );
  writeFileSync(file, numbered, "latin1");
}
