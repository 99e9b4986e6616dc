// <language-switch> lists the languages, each under its own name.

import { languages, switchLanguage, tr } from "./words.ts";

class LanguageSwitch extends HTMLElement {
  connectedCallback(): void {
    const list = document.createElement("select");
    for (const { title, hreflang } of languages) {
      list.add(Object.assign(new Option(title, hreflang), { lang: hreflang }));
    }
    const showCurrent = () => {
      list.value = document.documentElement.lang;
      list.ariaLabel = tr("language-switch");
    };
    // If the catalogue cannot be had, the list goes back to the language on screen.
    list.onchange = () => switchLanguage(languages[list.selectedIndex]).then(showCurrent, showCurrent);
    showCurrent();
    this.replaceChildren(list);
  }
}

customElements.define("language-switch", LanguageSwitch);
