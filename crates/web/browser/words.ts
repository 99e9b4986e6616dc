// The user's language: which it is, its catalogue, and the messages for the scripts and for the Wasm.

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import { isStoredForAnyApi, storageKey, stored } from "./storage.ts";

/** scripts/languages.ts writes one link for each catalogue, with English first. */
export const languages = [...document.querySelectorAll<HTMLLinkElement>("link.language")];

let bundle: FluentBundle | undefined;
let wanted: HTMLLinkElement | undefined;

/** A message of the catalogue. The build checks these calls, so the id must be a literal. */
export function tr(id: string, variables?: Record<string, FluentVariable>): string {
  const pattern = bundle?.getMessage(id)?.value;
  if (!bundle || !pattern) throw new Error(`The catalogue has no message ${id}.`);
  return bundle.formatPattern(pattern, variables);
}

Object.assign(window, { words: { say: tr, locale: () => bundle?.locales[0] } });

/** Loads the language that is `asked` for, or else the user's own choice, or else the browser's. */
export function loadPreferredLanguage(asked?: string | null): Promise<void> {
  const tags = [asked, stored("localStorage", "preferences", "language"), ...navigator.languages];
  return load(tags.map((tag) => tag && closestTo(tag)).find(Boolean) || languages[0]);
}

export function mayHaveChosenLanguage(): boolean {
  return isStoredForAnyApi("preferences", "language");
}

export async function switchLanguage(language: HTMLLinkElement): Promise<void> {
  await load(language);
  dispatchEvent(new Event("daybit:language"));
  localStorage.setItem(storageKey("preferences", "language"), document.documentElement.lang);
}

async function load(language: HTMLLinkElement): Promise<void> {
  wanted = language;
  const reply = await fetch(language.href);
  const source = await reply.text();
  // After a release the old name is gone, and a single-page host answers for it with the page.
  if (!reply.ok || source.startsWith("<")) throw new Error(`${language.href} is missing.`);
  if (wanted !== language) return;
  bundle = new FluentBundle(localeFor(language.hreflang), { useIsolating: false });
  bundle.addResource(new FluentResource(source));
  document.documentElement.lang = language.hreflang;
}

function closestTo(tag: string): HTMLLinkElement | undefined {
  return (
    languages.find(({ hreflang }) => hreflang.toLowerCase() === tag.toLowerCase()) ??
    languages.find(({ hreflang }) => withoutRegion(hreflang) === withoutRegion(tag))
  );
}

/** A catalogue for no one region follows the browser's, which decides between 13:00 and 1 PM. */
function localeFor(language: string): string {
  // Some systems report a POSIX name such as `en-US@posix`, which Intl refuses.
  const regional = new RegExp(`^${language}-[A-Z]{2}$`);
  return navigator.languages.find((tag) => regional.test(tag)) ?? language;
}

function withoutRegion(tag: string): string {
  return tag.split(/[-_]/)[0].toLowerCase();
}
