// Puts the client's view in place of the early one, in one frame, and without losing a press or the focus.

import { forgetEarlyReplies } from "../head-start.ts";

export interface EarlyView {
  /** It is not in the document until there is something to show. */
  root: HTMLElement;
  /**
   * The cards, by position, that were tapped but have sent nothing yet. The client's buttons are pressed for
   * them.
   */
  owedTaps: Set<number>;
  close(): void;
}

/** The client removes the splash as it starts, and reads what was left for it in the same moment. */
export function hasClientStarted(): boolean {
  return !document.getElementById("splash");
}

/** Each program on screen has one card, in the same order in both views. */
function cardsIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll(".hero, .program")];
}

export function placeOfFocus(root: ParentNode): number {
  return cardsIn(root).findIndex((card) => card.querySelector(".tap:focus"));
}

export function buttonAt(root: ParentNode, place: number): HTMLElement | null | undefined {
  return cardsIn(root)[place]?.querySelector<HTMLElement>(".tap");
}

export function handOver(early: EarlyView): void {
  let isPressed = false;
  const swap = () => {
    const isLoading = document.querySelector("body > :not(#early) [aria-busy]");
    if (!hasClientStarted() || (early.root.isConnected && (isLoading || isPressed))) return;
    observer.disconnect();
    const [focused, owed] = [placeOfFocus(early.root), [...early.owedTaps]];
    early.close();
    buttonAt(document, focused)?.focus({ preventScroll: true });
    for (const place of owed) buttonAt(document, place)?.click();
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
