// Times runs, sums them up, and prints figures.

export const RUNS = Number(process.env.RUNS || 5);

/** In milliseconds. */
export async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median of each contender. They take turns, so that a slow minute hits all alike, after a run to warm up. */
export async function medians(
  contenders: ((run: number) => Promise<number>)[],
  runs: number = RUNS,
): Promise<number[]> {
  const results: number[][] = contenders.map(() => []);
  for (let run = 0; run <= runs; run++) {
    for (const [index, contender] of contenders.entries()) results[index].push(await contender(run));
  }
  return results.map((all) => median(all.slice(1)));
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function report(what: string, figure: string, target: string = ""): void {
  console.log(`  ${what.padEnd(66)} ${figure.padEnd(34)} ${target && `target: ${target}`}`.trimEnd());
}
