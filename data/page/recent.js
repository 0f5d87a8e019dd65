// Names that the usual next step has been given before. Each set is kept whole, so a leader comes back with his side.

/** @import {Args, Control, Form, RefereeState, ShownField} from "./types.js" */
import { button, el, fill } from "./dom.js";
import { fieldsControl } from "./fields.js";
import { isOneOfFew } from "./form-layout.js";
import { habit, keepHabit } from "./habits.js";

const MOST_KEPT = 6;

/**
 * Numbers and dice differ every time.
 * @param {RefereeState} state
 * @param {Form} form
 */
function keptFields({ next }, { action, fields }) {
  const names = fields.filter(
    ({ name, type }) => type === "text" && next?.action === action && next.ask.includes(name),
  );
  return { names, all: names.length > 0 ? [...new Set([...names, ...fields.filter(isOneOfFew)])] : [] };
}

/**
 * @param {Args} args
 * @param {{name: string}[]} fields
 * @returns {Args}
 */
function only(args, fields) {
  return Object.fromEntries(fields.filter(({ name }) => name in args).map(({ name }) => [name, args[name]]));
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 * @returns {Args[]} The newest first. It is empty if the last move named nobody.
 */
function setsFor(state, form) {
  return /** @type {string[]} */ (habit(state, `form ${form.action}`).sets ?? []).map((set) => JSON.parse(set));
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 * @param {Args} args
 */
export function keepRecent(state, form, args) {
  const { names, all } = keptFields(state, form);
  if (names.length === 0) return;
  const newest = names.some(({ name }) => name in args) ? only(args, all) : {};
  const sets = new Set([newest, ...setsFor(state, form)].map((set) => JSON.stringify(set)));
  keepHabit(state, `form ${form.action}`, { sets: [...sets].slice(0, MOST_KEPT) });
}

/**
 * "Lt, woods · Soviet".
 * @param {Args} set
 * @param {ShownField[]} fields
 */
function wordsFor(set, fields) {
  const values = fields.flatMap(({ name, separators }) => {
    const spelt = (/** @type {unknown} */ value) => [...String(value)].map((c) => (separators.includes(c) ? ", " : c));
    return name in set ? [set[name]].flat().map((value) => spelt(value).join("")) : [];
  });
  return values.join(" · ");
}

/**
 * A form's fields, which start as the last move left them, under a button for each earlier set.
 * @param {RefereeState} state
 * @param {Form} form
 * @param {ShownField[]} fields
 * @param {Args} presets
 * @returns {Control<Args>}
 */
export function withRecent(state, form, fields, presets) {
  const { all } = keptFields(state, form);
  const sets = setsFor(state, form);
  const isPreset = all.some(({ name }) => name in presets);
  let control = fieldsControl(fields, { ...(isPreset ? {} : sets[0]), ...presets });
  const named = sets.filter((set) => Object.keys(set).length > 0);
  if (named.length === 0) return control;

  const place = el("div", {}, control.node);
  const isShown = (/** @type {Args} */ set) => JSON.stringify(only(control.read(), all)) === JSON.stringify(set);
  const mark = () => buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(isShown(named[index]))));
  const buttons = named.map((set) => {
    const choose = () => {
      const others = fields.filter((field) => !all.some(({ name }) => name === field.name));
      control = fieldsControl(fields, { ...only(control.read(), others), ...(isShown(set) ? {} : set) });
      fill(place, control.node);
      mark();
    };
    return button("chip", choose, wordsFor(set, all));
  });
  place.addEventListener("input", mark);
  mark();
  const recent = el("fieldset", "field", el("legend", "label", "As before"), el("div", "chips", ...buttons));
  return { node: el("div", "fields", recent, place), read: () => control.read() };
}
