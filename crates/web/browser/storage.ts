// Reads what the client keeps between visits. src/store.rs has the same keys.

export function storageKey(group: string, key: string): string {
  return `daybit ${document.documentElement.dataset.deployment} ${group} ${key}`;
}

/** Where storage is blocked, even naming it throws. */
export function stored(area: "localStorage" | "sessionStorage", group: string, key: string): string | null {
  try {
    return window[area].getItem(storageKey(group, key));
  } catch {
    return null;
  }
}

export function isStoredForAnyApi(group: string, key: string): boolean {
  try {
    return Object.keys(localStorage).some((name) => name.endsWith(` ${group} ${key}`));
  } catch {
    return false;
  }
}
