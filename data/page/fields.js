// Turns the server's description of a field into a labelled input, and reads it back as the server wants it.

/** @import {Args, Control, Field, ShownField, Value} from "./types.js" */
import { chips } from "./chips.js";
import { el, fill, newId } from "./dom.js";
import { isSameName } from "./forms.js";
import { mostChipsFor, singleInput } from "./inputs.js";
import { rows } from "./rows.js";
import { capitalised, labelOf, withLabels } from "./words.js";

/** @typedef {Control<Value | undefined>} FieldControl Reads as undefined if there is nothing to send. */

/**
 * A field that the page adds to the server's.
 * @param {string} name
 * @param {string} help
 * @param {Partial<Field>} [rest]
 * @returns {Field}
 */
export function extraField(name, help, rest) {
  const plain = { positional: false, required: false, open: true, list: false, repeat: false };
  return { name, help, type: "text", placeholder: "", separators: "", choices: [], parts: [], ...plain, ...rest };
}

/** @param {Field} field */
function helpOf(field) {
  return field.help ? el("span", { class: "help", id: newId() }, capitalised(withLabels(field.help, [field]))) : null;
}

/** @param {ShownField} field */
function nameOf({ name, label, required }) {
  return [label ?? labelOf(name), required && el("span", { class: "needed", "aria-hidden": "true" }, "needed")];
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
function suitsChips(field) {
  const { choices, open, list, repeat } = field;
  return choices.length > 0 && !open && (list || repeat || choices.length <= mostChipsFor(field));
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
 * The field as it is when its leader has that value. Null if there is then no call for it.
 * @param {ShownField} field
 * @param {Value | undefined} value
 * @returns {ShownField | null}
 */
function ledBy(field, value = "") {
  const led = field.follows?.choices.find(({ after }) => isSameName(after, String(value)));
  if (field.needsLeader) return led ? { ...field, choices: led.choices } : null;
  return led?.choices.length ? { ...field, choices: led.choices } : field;
}

/**
 * A field that is made afresh whenever its leader changes what it can be.
 * @param {ShownField} field
 * @param {Value | undefined} preset
 * @param {FieldControl} leader
 * @returns {FieldControl}
 */
function followerControl(field, preset, leader) {
  const node = el("div", "follower");
  /** @type {FieldControl | null} */
  let control = null;
  let shown = "";
  const follow = () => {
    const now = ledBy(field, leader.read());
    if (JSON.stringify(now) === shown) return;
    shown = JSON.stringify(now);
    control = now && fieldControl(now, control ? control.read() : preset);
    fill(node, control?.node);
  };
  leader.node.addEventListener("input", follow);
  follow();
  return { node, read: () => control?.read() };
}

/**
 * @param {ShownField[]} fields
 * @param {Args} [presets]
 * @returns {Control<Args>}
 */
export function fieldsControl(fields, presets = {}) {
  /** @type {(FieldControl & {name: string})[]} */
  const controls = [];
  for (const field of fields) {
    const { name, follows, isSettled } = field;
    const leader = controls.find((other) => other.name === follows?.field);
    const made = () => (leader ? followerControl(field, presets[name], leader) : fieldControl(field, presets[name]));
    const control = isSettled ? { node: el("div", { hidden: true }), read: () => presets[name] } : made();
    control.node.dataset.field = name.replace(/^murphy\./, "");
    controls.push({ name, ...control });
  }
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
