// Who the tab is for, and the taps that wait to be sent. The client owns both: this follows its stored keys.

import { storageKey, stored } from "../storage.ts";

export interface Visit {
  token: string;
  program: string;
  /** Whether to open on the overview, if there are several programs. */
  wantsOverview: boolean;
}

export function linkToken(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("token") || null;
}

/** `undefined` where the client will open on something other than the streak, or has more to say first. */
export function visitOfTab(): Visit | "signed-out" | undefined {
  const [linked, ofTab, ofDevice] = [linkToken(), inTab("token"), onDevice("token")];
  const token = linked ?? ofTab ?? ofDevice;
  if (!token) return "signed-out";

  const user = userOf(token);
  const isOnToday = linked || ["", "#/", "#/program"].includes(location.hash);
  const isOnlyUser = [ofTab, ofDevice].every((other) => !other || userOf(other) === user);
  // Another tab may have signed this one out.
  const isSignedIn = linked || ofDevice;
  const hasUnsavedKey = inTab("recovery-key") ?? onDevice("recovery-key");
  if (!user || !isOnToday || !isOnlyUser || !isSignedIn || hasUnsavedKey) return;
  return { token, program: onDevice("program") ?? "daily", wantsOverview: location.hash !== "#/program" };
}

/** Stores a tap for the client, which sends it again, shows what it paid, and only then drops it. */
export function keepPendingTap(user: string, program: string, date: string): void {
  const tap = { user, program, date, time_zone: null, late: false };
  document.documentElement.dataset.tap = JSON.stringify(tap);
  try {
    const taps = JSON.parse(stored("localStorage", "pending", "taps") ?? "[]");
    localStorage.setItem(storageKey("pending", "taps"), JSON.stringify([...taps, tap]));
  } catch {
    // Where storage is blocked, the attribute is enough for as long as the page is open.
  }
}

function userOf(token: string): string | undefined {
  try {
    return JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return undefined;
  }
}

function inTab(key: string): string | null {
  return stored("sessionStorage", "session", key);
}

function onDevice(key: string): string | null {
  return stored("localStorage", "session", key);
}
