import { h } from "../lib/dom.js";
import { nameIn, wholeSchema } from "./description.js";

/** @import { Schema } from "./description.js" */

/** Of Markdown, the description uses only code spans. */
export const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? h("code", "", part) : part));

/**
 * @param {Schema} schema
 * @returns {string}
 */
export function typeOf(schema) {
  const { type = "any", format, items, properties = {}, ...whole } = wholeSchema(schema);
  if (schema.$ref && Object.keys(properties).length > 0) {
    return nameIn(schema.$ref);
  }
  /** @param {string} one */
  const spell = (one) =>
    one === "array" && items ? `list of ${typeOf(items)}` : one === "null" ? one : (format ?? one);
  return (whole.enum ?? whole.anyOf?.map(typeOf) ?? [type].flat().map(spell)).join(" | ");
}

/**
 * The fields of an object, or of a list's items. Theirs in turn are folded away.
 *
 * @param {Schema} schema
 * @returns {HTMLElement | null}
 */
export function fieldsOf(schema) {
  const whole = wholeSchema(schema);
  const { properties = {}, required = [] } = whole.items ? wholeSchema(whole.items) : whole;
  const rows = Object.entries(properties).map(([name, inner]) =>
    field(name, inner, required.includes(name) ? "required" : ""),
  );
  return rows.length > 0 ? h("div", "fields", rows) : null;
}

/**
 * @param {string} name
 * @param {Schema} schema
 * @param {string} remark
 */
export function field(name, schema, remark) {
  const line = [
    h("code", "name", name),
    h("span", "muted", typeOf(schema)),
    remark && h("span", "badge plain", remark),
    h("span", "about", prose(wholeSchema(schema).description)),
  ];
  const inner = fieldsOf(schema);
  return inner ? h("details", "", h("summary", "line", line), inner) : h("div", "line", line);
}
