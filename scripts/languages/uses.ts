// Finds the messages that the code asks for: `tr!("id", a, b = 1)` in Rust, `tr("id", { a, b: 1 })` in scripts.
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { WEB } from "./catalogue.ts";

export type App = "page" | "console";

export interface Use {
  id: string;
  variables: string[];
  /** The file and the line. */
  place: string;
  apps: App[];
}

export function findUses(): Use[] {
  const files = globSync(["src/**/*.rs", "browser/**/*.ts"], { cwd: WEB }).sort();
  return files.flatMap((file) => usesIn(file, readFileSync(path.join(WEB, file), "utf8")));
}

export function usesIn(file: string, source: string): Use[] {
  const code = source.replace(/^ *\/\/.*$/gm, "");
  // What is under the name of neither app is shared by both.
  const owner = /^(?:src\/bin|browser)\/(page|console)\b/.exec(file)?.[1] as App | undefined;
  return [...code.matchAll(/\btr!?\(\s*"([^"]*)"/g)].map(({ 0: start, 1: id, index }) => ({
    id,
    variables: namesOfArguments(code.slice(index + start.length)),
    place: `${file}:${code.slice(0, index).split("\n").length}`,
    apps: owner ? [owner] : ["page", "console"],
  }));
}

/** Reads up to the end of the call. A name is the word after a comma that is in no inner bracket. */
function namesOfArguments(rest: string): string[] {
  const names = [];
  let depth = 0;
  for (const [token, name] of rest
    .replace(/^,\s*\{/, ",")
    .matchAll(/"(?:\\.|[^"\\])*"|,\s*(\w+)|[()[\]{}]/g)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token) && --depth < 0) break;
    else if (name && depth === 0) names.push(name);
  }
  return names;
}
