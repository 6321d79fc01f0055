/** The definitions of roles. */
import { call, create, pagesOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, splitNames } from "../lib/format.js";
import { Revision } from "../lib/revision.js";
import { url, withQuery } from "../lib/urls.js";
import { badges, card, link, muted, page, row } from "../ui/blocks.js";
import { button, checklist, field, input } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { pagedTable } from "../ui/tables.js";

const MAX_CHOICES = 1_000;

export function rolesPage() {
  const actions = button("New role", () => askForRole(), { look: "primary", icon: "plus", scope: "admin" });
  const holders = (/** @type {string} */ name) => withQuery("#/users", { filter: `roles eq ${JSON.stringify(name)}` });
  const buttons = (/** @type {string} */ name) =>
    row(
      button("Edit", () => askForRole(name), { look: "small", scope: "admin" }),
      button("Delete", () => askToDelete(name), { look: "small", scope: "admin" }),
    );
  const roles = pagedTable({
    load: pagesOf("/v1/roles"),
    columns: [
      { title: "Role", cell: ({ name }) => link(holders(name), name) },
      { title: "Permissions", cell: ({ permissions }) => badges(permissions) },
      { title: "Includes", cell: ({ includes }) => badges(includes), minor: true },
      { title: "", cell: ({ name }) => buttons(name) },
    ],
    empty: { icon: "shield", title: "No roles yet", note: "A role names a set of permissions, such as posts:write." },
  });
  const note = "Sets of permissions to grant. A role's name leads to the users who hold it.";
  return page({ title: "Roles", note, actions }, card(null, roles));
}

/**
 * A box for each role. A chosen one is always among them, so that saving can't drop it unseen.
 *
 * @param {string} legend
 * @param {string[]} chosen
 * @param {string} [except]
 */
export async function roleChoices(legend, chosen, except) {
  const { items } = await pagesOf("/v1/roles", { limit: MAX_CHOICES })();
  const hints = new Map([
    ...chosen.map((name) => /** @type {const} */ ([name, ""])),
    ...items.map((role) => /** @type {const} */ ([role.name, counted(role.permissions.length, "permission")])),
  ]);
  hints.delete(except);
  const choices = checklist(legend, [...hints], chosen);
  choices.element.append(hints.size === 0 ? muted("There are no roles to choose from.") : "");
  return choices;
}

/** @param {string} [existing] */
async function askForRole(existing) {
  const target = () => url`/v1/roles/${name.value.trim()}`;
  const name = input({ required: true, value: existing ?? "" });
  const stored = existing ? await call("GET", target()) : null;
  const revision = stored && new Revision(target(), stored, { listsAreSets: true });
  const permissions = h("textarea", { className: "mono", rows: 6, value: stored?.body.permissions.join("\n") ?? "" });
  const includes = await roleChoices("Includes all that these have", stored?.body.includes ?? [], existing);
  const role = () => ({
    name: name.value.trim(),
    permissions: splitNames(permissions.value, "\n"),
    includes: includes.chosen(),
  });
  ask(
    {
      title: existing ? `Edit ${existing}` : "New role",
      action: existing ? "Save" : "Create role",
      submit: () => revision?.save(role()) ?? create(target(), { body: role() }),
      done: "Saved.",
    },
    !existing && field("Name", name),
    field("Permissions", permissions, "One on each line."),
    includes.element,
  );
}

/** @param {string} name */
function askToDelete(name) {
  ask({
    title: `Delete the role ${name}?`,
    note: "Whoever holds it loses its permissions at once.",
    action: "Delete role",
    danger: true,
    submit: () => call("DELETE", url`/v1/roles/${name}`),
    done: "The role was deleted.",
  });
}
