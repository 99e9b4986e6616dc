// Removes from a client's Wasm, which is the argument, what the linker has to keep and no user can ever see.
// It needs the functions' names, and leaves it to wasm-opt to drop all that only the emptied ones called.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** In a browser a panic prints nothing and ends in a trap. So these, which word its message, trap at once. */
const PANICS =
  /^(core|alloc|std)\b.*::(panic(_fmt|_display|_bounds_check|_const_\w+|_already_\w+|_access_error|_with_hook)?|\w+_fail(ed|ed_inner|_rt)?)$/;
const ONLY_IN_MESSAGES = /^<(char|wasm_bindgen::JsValue) as core\S*::fmt::Debug>::fmt$/;
/** Leptos links in the streams of its server functions, which export themselves. Nothing else makes a promise so. */
const STREAMS = /^(__wbg_)?intounderlying|^js_sys::futures::future_to_promise::/;

// The package's types lack this method, and put `Function` on a module.
interface Module extends binaryen.Module {
  getDataSegmentInfo(segment: binaryen.DataSegmentRef): { offset: number; data: ArrayBuffer };
}

const functions = (binaryen as unknown as binaryen.Module).Function;

const [file] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(file)) as Module;

const emptied = new Set<RegExp>();
for (let index = 0; index < module.getNumFunctions(); index++) {
  const func = module.getFunctionByIndex(index);
  const { name, body } = binaryen.getFunctionInfo(func);
  const kind = [PANICS, ONLY_IN_MESSAGES, STREAMS].find((names) => names.test(plain(name)));
  if (!body || !kind) continue;
  functions.setBody(func, module.unreachable());
  emptied.add(kind);
}
if (!emptied.has(PANICS)) throw new Error(`${file} has no function names, or they have changed their form.`);

binaryen.setDebugInfo(true);
const wasm = Buffer.from(module.emitBinary());
const constants = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
const start = wasm.indexOf(Buffer.from(constants.data));
blankSourceLocations(wasm.subarray(start, start + constants.data.byteLength), constants.offset);
writeFileSync(file, wasm);

/** Without the hash, or the number that tells namesakes apart. */
function plain(name: string): string {
  return name.replace(/(::h[\da-f]{16}|::<.*>)?(_\d+)?$/, "");
}

/** Only a panic reads them. Each is four words: a file name's address and length, a line and a column. */
function blankSourceLocations(data: Buffer, address: number): void {
  const ranges: [number, number][] = [];
  for (let at = -address & 3; at + 16 <= data.length; at += 4) {
    const from = data.readUInt32LE(at) - address;
    const to = from + data.readUInt32LE(at + 4);
    const isPlace = from >= 0 && to < data.length && data[to] === 0;
    if (isPlace && data.toString("latin1", Math.max(from, to - 3), to) === ".rs") {
      ranges.push([at, at + 16], [from, to]);
    }
  }
  for (const [from, to] of ranges) data.fill(0, from, to);
}
