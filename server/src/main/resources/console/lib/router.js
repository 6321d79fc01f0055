/** The part of the URL after the #, which says what to show: #/users/ID/sessions?name=value. */
import { withQuery } from "./urls.js";

/**
 * @typedef {object} Route
 * @property {string[]} steps those after the section's own name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left or drawn again
 */

export const REFRESH = "padron:refresh";

export function place() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [section, ...steps] = path.split("/");
  return { section, encodedSteps: steps.filter(Boolean), query: new URLSearchParams(query) };
}

/** @param {string} hash */
export function go(hash) {
  location.hash = hash;
}

/** Draws the present page again, from fresh data. */
export function refresh() {
  dispatchEvent(new Event(REFRESH));
}

/**
 * Notes a form's values in the URL, so that Back and a copied link find them, without drawing the page again.
 *
 * @param {Record<string, string>} values
 */
export function remember(values) {
  history.replaceState(null, "", withQuery(location.hash.split("?")[0], values));
}

/**
 * Runs a step again and again, each after the last has ended, until the page is left.
 *
 * @param {AbortSignal} signal
 * @param {number} millis
 * @param {() => Promise<unknown>} step
 */
export async function repeat(signal, millis, step) {
  while (!signal.aborted) {
    await step();
    await new Promise((resolve) => setTimeout(resolve, millis));
  }
}
