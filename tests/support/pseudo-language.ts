// A made-up language that shows what a real one would break: English in Greek letters, with each vowel doubled.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { serialize, Visitor, type Message, type TextElement } from "@fluent/syntax";
import type { Page } from "playwright-core";
import { OWN_NAME, readCatalogues, WEB } from "../../scripts/languages/catalogue.ts";
import { faultsIn } from "../../scripts/languages/check.ts";
import { addLanguages } from "../../scripts/languages/site.ts";
import { findUses } from "../../scripts/languages/uses.ts";
import { hostDist, type StaticHost } from "./static-host.ts";
import { ROOT } from "./worker-options.ts";

/** Under a Greek tag dates are not in Latin letters either, so any that remain were never translated. */
export const PSEUDO = { tag: "el-XA", name: "Ψευδο" };

const GREEK = "αβςδεφγηιξκλμνοπθρστυνωχψζ";

export function pseudo(english: string): string {
  return english.replace(/[a-z]/gi, (letter) => {
    const greek = GREEK[letter.toLowerCase().charCodeAt(0) - 97];
    return (letter < "a" ? greek.toUpperCase() : greek) + (/[aeiou]/i.test(letter) ? greek : "");
  });
}

class Translator extends Visitor {
  visitMessage(message: Message): void {
    if (message.id.name === OWN_NAME) (message.value!.elements[0] as TextElement).value = PSEUDO.name;
    // That one is an option of Intl, and no text.
    else if (message.id.name !== "calendar-weekday-width") this.genericVisit(message);
  }

  visitTextElement(text: TextElement): void {
    text.value = pseudo(text.value);
  }
}

/** Adds one file to a copy of the catalogues, takes the build's step for them, and serves the result. */
export async function hostWithPseudoLanguage(apiUrl: string): Promise<StaticHost> {
  const scratch = mkdtempSync(path.join(tmpdir(), "daybit-"));
  const [folder, site] = [path.join(scratch, "languages"), path.join(scratch, "site")];
  try {
    cpSync(path.join(WEB, "languages"), folder, { recursive: true });
    cpSync(path.join(ROOT, "dist"), site, { recursive: true });
    const [{ resource }] = readCatalogues();
    new Translator().visit(resource);
    writeFileSync(path.join(folder, `${PSEUDO.tag}.ftl`), serialize(resource, {}));

    const [catalogues, uses] = [readCatalogues(folder), findUses()];
    const faults = faultsIn(catalogues, uses);
    if (faults.length > 0) throw new Error(faults.join("\n"));
    addLanguages(site, catalogues, uses);
    writeFileSync(path.join(site, "config.json"), JSON.stringify({ api_url: apiUrl }));
    return await hostDist("", site);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** What is wrong with the text on screen. `names` are the Latin words that are data, such as ids. */
export function faultsInText(page: Page, names: string[]): Promise<string[]> {
  return page.evaluate((names) => {
    const faults = new Set<string>();
    const checkLatin = (text: string) => {
      const words = text.match(/[A-Za-z]{3,}/g)?.filter((word) => !names.includes(word));
      if (words?.length) faults.add(`not translated: ${text}`);
    };
    for (const labelled of document.querySelectorAll("[aria-label]")) checkLatin(labelled.ariaLabel!);
    if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");

    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const [node, parent] = [walker.currentNode, walker.currentNode.parentElement!];
      const text = node.textContent!;
      if (!text.trim() || parent.closest("code, pre, option, .id") || !parent.checkVisibility()) continue;
      checkLatin(text);
      // Bare digits are as long in any language.
      if (parent.closest(".unseen, .icon-only") || /^\d+$/.test(text)) continue;

      const range = document.createRange();
      range.selectNodeContents(node);
      const ink = range.getBoundingClientRect();
      for (let box: Element | null = parent; box; box = box.parentElement) {
        const { display, overflowX, position } = getComputedStyle(box);
        if (overflowX === "auto") break;
        if (display === "inline" || display === "contents" || box instanceof SVGElement) continue;
        const { left, right, top, bottom } = box.getBoundingClientRect();
        // A font's own box is taller than a tight line.
        const slack = parseFloat(getComputedStyle(parent).fontSize) / 3;
        const isOut = ink.left < left - 1 || ink.right > right + 1;
        if (isOut || ink.top < top - slack || ink.bottom > bottom + slack) faults.add(`sticks out: ${text}`);
        // Such a box is placed without regard to those around it.
        if (position === "fixed" || position === "absolute") break;
      }
      for (const { 0: word, index } of text.matchAll(/[\p{L}\d]+/gu)) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) faults.add(`broken inside a word: ${text}`);
      }
    }
    return [...faults];
  }, names);
}
