// Builds elements. Strings only ever become text, never markup.

export type Child = Node | string | undefined;

/** `tag` may end in classes, as in `p.hint`. */
export function element(tag: string, ...children: Child[]): HTMLElement {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes);
  made.append(...children.filter((child) => child !== undefined));
  return made;
}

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
