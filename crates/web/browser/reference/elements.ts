// The elements that the reference is made of.

import { element, type Child } from "../element.ts";

export function link(href: string, ...children: Child[]): HTMLElement {
  return Object.assign(element("a", ...children), { href });
}

export function withId(id: string, target: HTMLElement): HTMLElement {
  return Object.assign(target, { id });
}

/** A description, whose only Markdown is paragraphs and backticks. */
export function prose(text: string | undefined): HTMLElement | undefined {
  const spans = (paragraph: string): Child[] =>
    paragraph.split("`").map((part, at) => (at % 2 === 1 ? element("code", part) : part));
  const paragraphs = text?.split("\n\n").map((paragraph) => element("p", ...spans(paragraph)));
  return paragraphs && element("div.prose", ...paragraphs);
}

/** Terms beside what they mean. */
export function definitions(rows: [term: Child[], meaning: Child[]][]): HTMLElement {
  const row = ([term, meaning]: Child[][]): HTMLElement =>
    element("div", element("dt", ...term), element("dd", ...meaning));
  return element("dl", ...rows.map(row));
}
