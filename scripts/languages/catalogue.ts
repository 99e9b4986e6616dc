// A catalogue is one Fluent file, named after its language's tag.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse, type Message, type Resource } from "@fluent/syntax";

export const WEB = path.join(import.meta.dirname, "../../crates/web");
/** The language that the others translate, and that a user gets if theirs is missing. */
export const ENGLISH = "en";
/** The message that holds a language's name in that language. */
export const OWN_NAME = "language-name";

export interface Catalogue {
  tag: string;
  resource: Resource;
}

/** English comes first. */
export function readCatalogues(folder = path.join(WEB, "languages")): Catalogue[] {
  const tags = readdirSync(folder)
    .filter((name) => name.endsWith(".ftl"))
    .map((name) => path.basename(name, ".ftl"));
  return [...new Set([ENGLISH, ...tags.sort()])].map((tag) => ({
    tag,
    resource: parse(readFileSync(path.join(folder, `${tag}.ftl`), "utf8"), {}),
  }));
}

export function messagesOf({ resource }: Catalogue): Message[] {
  return resource.body.filter((entry) => entry.type === "Message");
}
