// Makes the embedded card look and fit like a part of its host. See docs/embedding.md.

import { hasClientStarted } from "./hand-over.ts";

export const isEmbedded = "embedded" in document.documentElement.dataset;

export function cardOption(name: string): string | null {
  return new URLSearchParams(location.search).get(name);
}

/** Takes the host's tokens until the client does, and leaves it the latest. Each is told as a `daybit:token` event. */
function listenToHost(): void {
  const { dataset } = document.documentElement;
  addEventListener("message", ({ source, data }) => {
    const isToken = data?.type === "daybit:token" && typeof data.token === "string";
    if (source !== parent || !isToken || hasClientStarted()) return;
    dataset.token = data.token;
    dispatchEvent(new Event("daybit:token"));
  });
  dataset.ready = "";
  parent.postMessage({ type: "daybit:ready" }, "*");
}

export function prepareCard(): void {
  // The host fetches its token while the card finds the API.
  listenToHost();
  const { style } = document.documentElement;

  const theme = cardOption("theme");
  if (theme === "light" || theme === "dark") style.colorScheme = theme;

  const accent = /^#?([\da-f]{6})$/i.exec(cardOption("accent") ?? "")?.[1];
  if (accent) {
    style.setProperty("--accent", `#${accent}`);
    style.setProperty("--on-accent", textColourOn(accent));
  }

  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height > 0) parent.postMessage({ type: "daybit:resize", height }, "*");
  }).observe(document.body);
}

/** Black or white, whichever has more contrast by the WCAG formula. */
function textColourOn(hex: string): string {
  const linear = (at: number) => {
    const value = parseInt(hex.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  const luminance = 0.2126 * linear(0) + 0.7152 * linear(2) + 0.0722 * linear(4);
  return luminance > 0.179 ? "#000" : "#fff";
}
