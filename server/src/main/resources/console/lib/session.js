/** Who is signed in. The key is kept for this tab alone, and goes when the tab closes. */

/** @typedef {{secret: string, actor: string, keyId: string, keyName: string, scopes: string[]}} Session */

const SLOT = "padron.session";

/** Sent to the window when the server no longer takes the key. */
export const KEY_REFUSED = "padron:key-refused";

/** @returns {Session | null} */
export function session() {
  return JSON.parse(sessionStorage.getItem(SLOT) ?? "null");
}

/** @param {Session} started */
export function startSession(started) {
  sessionStorage.setItem(SLOT, JSON.stringify(started));
}

export function endSession() {
  sessionStorage.removeItem(SLOT);
}

/**
 * Whether the key has any of the scopes. This only shapes the pages: the server decides.
 *
 * @param {...string} scopes
 */
export function may(...scopes) {
  return session()?.scopes.some((held) => held === "admin" || scopes.includes(held)) ?? false;
}
