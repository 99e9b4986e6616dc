// Gives each app of a built site one file per language, with only that app's messages.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { Message, Resource, serialize } from "@fluent/syntax";
import { messagesOf, OWN_NAME, type Catalogue } from "./catalogue.ts";
import type { App, Use } from "./uses.ts";

/** The folder of each app's files, and the folders whose index.html starts it. */
const APPS: { app: App; folder: string; entries: string[] }[] = [
  { app: "page", folder: ".", entries: [".", "embed"] },
  { app: "console", folder: "console", entries: ["console"] },
];

export function addLanguages(site: string, catalogues: Catalogue[], uses: Use[]): void {
  for (const { app, folder, entries } of APPS) {
    const ids = new Set(uses.filter(({ apps }) => apps.includes(app)).map(({ id }) => id));
    const files = catalogues.map((catalogue) => {
      const source = sourceOf(catalogue, ids);
      const hash = createHash("sha256").update(source).digest("hex").slice(0, 16);
      // Hosts know that .txt is worth compressing, and few know .ftl.
      const file = path.join(folder, `${app}-${hash}.${catalogue.tag}.txt`);
      writeFileSync(path.join(site, file), source);
      return file;
    });
    for (const entry of entries) {
      const links = catalogues.map((catalogue, at) => linkTo(catalogue, path.relative(entry, files[at])));
      const page = path.join(site, entry, "index.html");
      const html = readFileSync(page, "utf8").replace(/<link class="language"[^>]*>/g, "");
      writeFileSync(
        page,
        html.replace("</head>", (end) => links.join("") + end),
      );
    }
  }
}

/** Without comments, which are for translators. */
function sourceOf(catalogue: Catalogue, ids: Set<string>): string {
  const wanted = messagesOf(catalogue).filter(({ id }) => ids.has(id.name));
  return serialize(new Resource(wanted.map(({ id, value }) => new Message(id, value))), {});
}

function linkTo(catalogue: Catalogue, href: string): string {
  const bundle = new FluentBundle(catalogue.tag);
  bundle.addResource(new FluentResource(sourceOf(catalogue, new Set([OWN_NAME]))));
  const name = bundle.formatPattern(bundle.getMessage(OWN_NAME)?.value ?? catalogue.tag);
  const title = name.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<link class="language" rel="alternate" hreflang="${catalogue.tag}" title="${title}" href="${href}">`;
}
