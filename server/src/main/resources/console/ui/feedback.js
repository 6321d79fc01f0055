/** Tells the person how an act went. */
import { h } from "../lib/dom.js";
import { capitalized } from "../lib/format.js";
import { Stale } from "../lib/revision.js";
import { notice } from "./blocks.js";
import { changeList } from "./json-view.js";

const TOAST_MILLIS = { good: 4_000, bad: 10_000 };

export const toasts = h("div", { className: "toasts", ariaLive: "polite" });

/**
 * @param {string} text
 * @param {"good" | "bad"} tone
 */
export function toast(text, tone = "good") {
  const shown = notice(tone, h("p", "", text));
  toasts.append(shown);
  setTimeout(() => shown.remove(), TOAST_MILLIS[tone]);
}

/**
 * A detail that starts with a field's name keeps that name's spelling.
 *
 * @param {unknown} error
 */
export function explain(error) {
  const detail = error instanceof Error ? error.message : String(error);
  const sentence = /^(a|an|the|this|there|no|too) /.test(detail) ? capitalized(detail) : detail;
  return /[.?]$/.test(sentence) ? sentence : `${sentence}.`;
}

/** @param {unknown} error */
export function errorNotice(error) {
  if (!(error instanceof Stale)) {
    return notice("bad", h("p", "", explain(error)));
  }
  return notice(
    "warning",
    h("strong", "", error.message),
    h("p", "", "Nothing was overwritten, and your edit is still here. The newer version changed:"),
    changeList(error.theirs),
    error.clashes.length > 0 && [
      h("p", "", "You changed these too, and yours would stand:"),
      changeList(error.clashes),
    ],
    h("p", "", "Save again to apply your changes on top of it."),
  );
}
