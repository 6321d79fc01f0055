export const KINDS_WITH_PAGES = ["users", "organizations"];

/**
 * A template tag that encodes each value as one step of a path, and a list as several.
 *
 * @param {TemplateStringsArray} literals
 * @param {...(string | string[])} values
 */
export function url(literals, ...values) {
  return String.raw(literals, ...values.map((value) => [value].flat().map(encodeStep).join("/")));
}

/**
 * Adds the parameters that have a value.
 *
 * @param {string} path
 * @param {Record<string, string | number | false | null | undefined>} parameters
 */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

/**
 * The page that shows what is stored at a path.
 *
 * @param {string} path
 */
export function pageOf(path) {
  const steps = path.split("/");
  const hasOwnPage = steps.length === 2 && KINDS_WITH_PAGES.includes(steps[0]);
  return hasOwnPage ? url`#/${steps}` : url`#/documents/${steps}`;
}

/**
 * A browser would resolve dots, and so call another route than the one that was meant.
 *
 * @param {string} step
 */
function encodeStep(step) {
  if (step === "." || step === "..") {
    throw new Error("A name can't be . or ..");
  }
  return encodeURIComponent(step);
}
