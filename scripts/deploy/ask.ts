import { createInterface } from "node:readline/promises";
import { stop } from "../wrangler.ts";

export const canAsk: boolean = process.stdin.isTTY && process.stdout.isTTY && !process.env.CI;

export function listChoices(choices: Record<string, string>): string {
  const width = Math.max(...Object.keys(choices).map((key) => key.length));
  return Object.entries(choices)
    .map(([key, meaning]) => `  ${key.padEnd(width)}  ${meaning}`)
    .join("\n");
}

/** Asks until the answer is one of the keys. */
export async function ask(question: string, choices: Record<string, string>): Promise<string> {
  console.log(`\n${question}\n\n${listChoices(choices)}\n`);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    for (;;) {
      const answer = (await terminal.question("Type one from the first column: ")).trim();
      if (Object.hasOwn(choices, answer)) return answer;
    }
  } catch {
    stop("nothing was deployed.");
  } finally {
    terminal.close();
  }
}
