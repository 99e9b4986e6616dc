// Times a table of features on the usual store and on the large one.
import { elapsed, medians, report } from "../report.ts";
import type { Store } from "./store.ts";

/** Does what a run needs first, and gives the work to time. */
export type Feature = (store: Store, run: number) => Promise<() => Promise<unknown>>;

/** In the table's order, so a feature can use what an earlier one left. */
export async function timeAll(stores: Store[], table: Record<string, Feature>, runs: number): Promise<void> {
  for (const [name, feature] of Object.entries(table)) {
    const timeOn = (store: Store) => async (run: number) => elapsed(await feature(store, run));
    const [usual, large] = await medians(stores.map(timeOn), runs);
    const times = [usual, large].map((ms) => `${ms.toFixed(1).padStart(7)} ms`).join(" ");
    report(name, `${times} ${(large / usual).toFixed(1).padStart(5)} times`);
  }
}
