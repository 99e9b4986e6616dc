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
