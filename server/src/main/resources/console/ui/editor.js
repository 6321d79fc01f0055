/** Edits a stored document as JSON. */
import { h } from "../lib/dom.js";
import { pretty } from "../lib/json.js";
import { Revision } from "../lib/revision.js";
import { refresh } from "../lib/router.js";
import { may } from "../lib/session.js";
import { badge, card, padded } from "./blocks.js";
import { button, form, submitButton } from "./controls.js";
import { toast } from "./feedback.js";
import { jsonInput, jsonView } from "./json-view.js";

/** @import { Answer } from "../lib/api.js" */

/**
 * Unsaved edits by their target, so that leaving a page loses nothing.
 *
 * @type {Map<string, {text: string, revision: Revision}>}
 */
const drafts = new Map();

export const hasDrafts = () => drafts.size > 0;

/** @type {(target: string) => boolean} */
export const dropDraft = (target) => drafts.delete(target);

/** @param {{title: string, target: string, stored: Answer, scope: string}} subject */
export function editor({ title, target, stored, scope }) {
  if (!may(scope)) {
    return card({ title, note: `To edit this, a key needs the scope ${scope}.` }, padded(jsonView(stored.body)));
  }
  const revision = drafts.get(target)?.revision ?? new Revision(target, stored, { byPatch: true });
  const original = pretty(revision.base.body);
  const { element, input } = jsonInput(`${title} as JSON`, drafts.get(target)?.text ?? original);

  const finish = () => {
    dropDraft(target);
    refresh();
  };
  const save = async () => {
    input.readOnly = true;
    await revision.saveText(input.value).finally(() => {
      input.readOnly = false;
    });
    toast("Saved.");
    finish();
  };
  const buttons = [submitButton("Save"), button("Discard changes", finish)];
  const unsaved = h("span", "", badge("Unsaved changes", "warning"));
  const noteDraft = () => {
    const isChanged = input.value !== original;
    if (isChanged) {
      drafts.set(target, { text: input.value, revision });
    } else {
      dropDraft(target);
    }
    unsaved.hidden = !isChanged;
    for (const each of buttons) {
      each.disabled = !isChanged;
    }
  };
  noteDraft();
  input.addEventListener("input", noteDraft);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      buttons[0].click();
    }
  });
  return card({ title, actions: unsaved }, padded(form(save, element, h("div", "row pinned", buttons))));
}
