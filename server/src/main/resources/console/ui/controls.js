/** Buttons, fields and forms. */
import { fill, h } from "../lib/dom.js";
import { may } from "../lib/session.js";
import { errorNotice, explain, toast } from "./feedback.js";
import { icon } from "./icons.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {{look?: string, icon?: IconName, scope?: string}} Look a key without the scope finds the button off */

let fieldCount = 0;

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Look} look
 */
export function button(label, act, look = {}) {
  const element = plainButton(label, "button", look);
  element.onclick = () => whileBusy(element, act, (error) => toast(explain(error), "bad"));
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} act
 */
export function iconButton(name, label, act) {
  return Object.assign(button("", act, { look: "quiet", icon: name }), { ariaLabel: label, title: label });
}

/** @type {(label: string, look?: Look) => HTMLButtonElement} */
export const submitButton = (label, look) => plainButton(label, "submit", { look: "primary", ...look });

/**
 * A form that is sent once at a time. What goes wrong is shown in it, above its last child, and all input stays.
 *
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const trouble = h("div", "");
  const element = h("form", "stack", ...children.slice(0, -1), trouble, children.at(-1));
  element.onsubmit = (event) => {
    event.preventDefault();
    fill(trouble);
    whileBusy(element.querySelector("[type=submit]") ?? element, submit, (error) => {
      fill(trouble, errorNotice(error)).scrollIntoView({ block: "nearest" });
    });
  };
  return element;
}

/** @type {(properties?: Partial<HTMLInputElement>) => HTMLInputElement} */
export const input = (properties) => h("input", { autocomplete: "off", spellcheck: false, ...properties });

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  control.id = `field-${++fieldCount}`;
  const help = hint ? h("small", { id: `${control.id}-hint` }, hint) : null;
  if (help) {
    control.setAttribute("aria-describedby", help.id);
  }
  return h("div", "field", h("label", { htmlFor: control.id }, label), control, help);
}

/** @type {(label: string, box: HTMLInputElement, hint?: string) => HTMLElement} */
export const check = (label, box, hint) => h("label", "check", box, h("span", "", label, h("small", "", hint)));

/**
 * @param {string} legend
 * @param {[name: string, hint: string][]} choices
 * @param {string[]} chosen
 */
export function checklist(legend, choices, chosen) {
  const boxes = choices.map(([name]) => input({ type: "checkbox", value: name, checked: chosen.includes(name) }));
  const checks = choices.map(([name, hint], index) => check(name, boxes[index], hint));
  return {
    element: h("fieldset", "", h("legend", "", legend), h("div", "checks", checks)),
    chosen: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

/**
 * @param {string} label
 * @param {"button" | "submit"} type
 * @param {Look} look
 */
function plainButton(label, type, { look = "", icon: name, scope }) {
  const refusal = scope && !may(scope) ? { disabled: true, title: `This needs a key with the scope ${scope}` } : {};
  return h("button", { type, className: `button ${look}`, ...refusal }, name && icon(name), label);
}

/**
 * Marked busy rather than disabled, since a disabled button would lose the keyboard's focus.
 *
 * @param {Element} control
 * @param {() => unknown} act
 * @param {(error: unknown) => void} report
 */
async function whileBusy(control, act, report) {
  if (control.ariaBusy === "true") {
    return;
  }
  control.ariaBusy = "true";
  try {
    await act();
  } catch (error) {
    report(error);
  } finally {
    control.ariaBusy = null;
  }
}
