// What the runtime loads. The entry that workers-rs offers makes a class instance and two proxies for each request,
// which slows a read from KV by a tenth.
import * as built from "daybit-worker";
import module from "./index_bg.wasm";
import { outlivingPanics } from "./panics.ts";

// A panic's own frames would fill the usual ten.
Object.assign(Error, { stackTraceLimit: 100 });
// workerd's `queueMicrotask` makes a function for each callback. Without it, Rust's tasks use a promise, which is faster.
Object.assign(globalThis, { queueMicrotask: undefined });
built.initSync({ module });

export const Shard = outlivingPanics(built.Shard);
export const Catalog = outlivingPanics(built.Catalog);
export const Leaderboard = outlivingPanics(built.Leaderboard);
export default { fetch: built.fetch };
