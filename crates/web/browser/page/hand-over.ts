// Puts the client's view in place of the early one, in one frame, and without losing a press or the focus.

import { forgetEarlyReplies } from "../head-start.ts";

export interface EarlyView {
  /** It is not in the document until there is something to show. */
  root: HTMLElement;
  /** Whether the user has tapped, and it is left to the client to send that. */
  owesTap: boolean;
  close(): void;
}

/** The client removes the splash as it starts, and reads what was left for it in the same moment. */
export function hasClientStarted(): boolean {
  return !document.getElementById("splash");
}

export function handOver(early: EarlyView): void {
  let isPressed = false;
  const swap = () => {
    const isLoading = document.querySelector("body > :not(#early) [aria-busy]");
    if (!hasClientStarted() || (early.root.isConnected && (isLoading || isPressed))) return;
    observer.disconnect();
    const [hadFocus, owesTap] = [early.root.querySelector(".tap:focus"), early.owesTap];
    early.close();
    const button = document.querySelector<HTMLElement>(".tap");
    if (hadFocus) button?.focus({ preventScroll: true });
    if (owesTap) button?.click();
    setTimeout(forgetEarlyReplies);
  };
  const observer = new MutationObserver(swap);
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });

  early.root.addEventListener("pointerdown", () => (isPressed = true));
  const release = () => {
    if (!isPressed) return;
    // The click comes after the pointer is up, and on a touch screen in a task of its own.
    setTimeout(() => {
      isPressed = false;
      if (early.root.isConnected) swap();
    }, 100);
  };
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release);
}
