/** Content that takes a call to fetch, and what is shown when it can't be had. */
import { Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { may, session } from "../lib/session.js";
import { code, state } from "./blocks.js";
import { button } from "./controls.js";
import { explain } from "./feedback.js";

/** @import { Child } from "../lib/dom.js" */

export const spinner = () => h("div", { className: "spinner", role: "progressbar", ariaLabel: "Loading" });

/**
 * @param {() => Promise<Child>} load
 * @param {string} [scope] one that the load needs
 */
export function later(load, scope) {
  if (scope && !may(scope)) {
    return lacksScope([scope]);
  }
  const slot = h("div", "", spinner());
  const attempt = async () => {
    fill(slot, await load().catch((error) => failure(error, attempt)));
  };
  attempt();
  return slot;
}

/** @param {string[]} scopes any of which would do */
export function lacksScope(scopes) {
  const named = scopes.flatMap((scope, index) => [index > 0 && " or ", code(scope)]);
  return state({
    icon: "lock",
    title: "Your key can't see this",
    note: [
      "It needs the scope ",
      ...named,
      `, which “${session()?.keyName}” lacks. An admin can make a key that has it.`,
    ],
  });
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  const note = explain(error);
  switch (error instanceof Problem ? error.code : "") {
    case "not-found":
      return state({ icon: "search", title: "Not found", note });
    case "forbidden":
      return state({ icon: "lock", title: "Your key can't see this", note });
    case "invalid":
    case "malformed":
    case "too-large":
      return state({ icon: "alert", tone: "warning", title: "That can't be answered", note });
    default:
      return state({
        icon: "alert",
        tone: "bad",
        title: "Couldn't load this",
        note,
        actions: button("Try again", retry),
      });
  }
}
