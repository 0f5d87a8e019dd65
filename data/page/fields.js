// Turns the server's description of a field into a labelled input, and reads it back as the server wants it.

/** @import {Args, Control, Field, ShownField, Value} from "./types.js" */
import { chips } from "./chips.js";
import { el, newId } from "./dom.js";
import { MOST_CHIPS, singleInput } from "./inputs.js";
import { rows } from "./rows.js";
import { capitalised, labelOf, withLabels } from "./words.js";

/** @typedef {Control<Value | undefined>} FieldControl Reads as undefined if there is nothing to send. */

/** @param {Field} field */
function helpOf(field) {
  return field.help ? el("span", { class: "help", id: newId() }, capitalised(withLabels(field.help, [field]))) : null;
}

/** @param {Field} field */
function nameOf({ name, required }) {
  return [labelOf(name), required && el("span", { class: "needed", "aria-hidden": "true" }, "needed")];
}

/**
 * @param {Field} field
 * @param {boolean} isOn
 * @returns {FieldControl}
 */
function flagField(field, isOn) {
  const help = helpOf(field);
  const name = el("span", { class: "label", id: newId() }, labelOf(field.name));
  const naming = { "aria-labelledby": name.id, "aria-describedby": help?.id };
  const box = el("input", { type: "checkbox", checked: isOn, ...naming });
  return { node: el("label", "flag", box, el("span", {}, name, help)), read: () => box.checked || undefined };
}

/**
 * @param {Field} field
 * @param {string} value
 * @returns {FieldControl}
 */
function plainField(field, value) {
  const help = helpOf(field);
  const attributes = { id: newId(), required: field.required, "aria-describedby": help?.id };
  const { node, read } = singleInput(field, attributes, value);
  const label = el("label", { class: "label", for: attributes.id }, ...nameOf(field));
  return { node: el("div", "field", label, help, node), read: () => read() || undefined };
}

/**
 * A default that was left alone is not sent, since the server may know better: a file of units gives the sides.
 * @param {Field} field
 * @param {Control<string[]>} control
 * @returns {FieldControl}
 */
function groupField(field, { node, read }) {
  const help = helpOf(field);
  const legend = el("legend", "label", ...nameOf(field));
  const valueOf = () => {
    const values = read();
    if (values.length === 0 || values.join(",") === field.default) return undefined;
    return field.repeat ? values : values.join(",");
  };
  return { node: el("fieldset", { class: "field", "aria-describedby": help?.id }, legend, help, node), read: valueOf };
}

/** @param {Field} field */
function usualValues({ default: usual, list }) {
  if (!usual) return [];
  return list ? usual.split(",") : [usual];
}

/** @param {Field} field */
function suitsChips({ choices, open, list, repeat }) {
  return choices.length > 0 && !open && (list || repeat || choices.length <= MOST_CHIPS);
}

/**
 * @param {ShownField} field
 * @param {string[]} initial
 */
function chipsFor({ choices, notes, list, repeat }, initial) {
  const named = choices.map((name) => ({ name, handle: name, note: notes?.get(name) }));
  return chips(named, list || repeat ? Infinity : 1, initial);
}

/**
 * @param {Field} field
 * @param {Value} [preset]
 * @returns {FieldControl}
 */
function fieldControl(field, preset) {
  if (field.type === "flag") return flagField(field, preset === true);
  const given = preset === undefined || preset === true ? [] : [preset].flat();
  const items = field.list && !field.repeat ? given.flatMap((value) => value.split(",")) : given;
  const initial = items.length > 0 ? items : usualValues(field);
  if (field.parts.length) return groupField(field, rows(field, initial));
  if (suitsChips(field)) return groupField(field, chipsFor(field, initial));
  return field.repeat ? groupField(field, rows(field, initial)) : plainField(field, given.join(","));
}

/**
 * @param {Field[]} fields
 * @param {Args} [presets]
 * @returns {Control<Args>}
 */
export function fieldsControl(fields, presets = {}) {
  const controls = fields.map((field) => ({ name: field.name, ...fieldControl(field, presets[field.name]) }));
  const read = () => {
    /** @type {Args} */
    const args = {};
    for (const control of controls) {
      const value = control.read();
      if (value !== undefined) args[control.name] = value;
    }
    return args;
  };
  return { node: el("div", "fields", ...controls.map((control) => control.node)), read };
}

/**
 * Fields that are seldom wanted, folded away.
 * @param {string} summary
 * @param {HTMLElement[]} nodes
 */
export function folded(summary, ...nodes) {
  const details = el("details", "folded", el("summary", {}, summary), el("div", "fields", ...nodes));
  // The browser cannot point at a mistake in a field that it is not showing.
  details.addEventListener("invalid", () => (details.open = true), true);
  return details;
}
