// Inputs for one value each. An input that is left alone reads as "".

/** @import {Attributes} from "./dom.js" */
/** @import {Control, Field, ShownField} from "./types.js" */
import { chip } from "./chips.js";
import { button, el, newId } from "./dom.js";
import { icon } from "./icons.js";

const NO_LIMIT = 1e9;
const MOST_CHIPS = 40;
const MOST_MINOR_CHIPS = 12;
const MOST_FACES = 12;

/** @param {Attributes} attributes */
export function textInput(attributes) {
  return el("input", { type: "text", autocapitalize: "off", spellcheck: "false", ...attributes });
}

/**
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function enter(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {number | undefined} bound */
function limit(bound) {
  return bound !== undefined && Math.abs(bound) < NO_LIMIT ? bound : undefined;
}

/**
 * @param {Field} field
 * @param {Attributes} attributes
 * @param {boolean} isNumber
 */
function typedInput(field, attributes, isNumber) {
  const placeholder = field.default || (field.list ? "With commas between" : undefined);
  if (!isNumber) return textInput({ placeholder, ...attributes });
  const [min, max] = [limit(field.min), limit(field.max)];
  // A phone's number pad has no minus sign.
  const inputmode = min !== undefined && min >= 0 ? "numeric" : undefined;
  return el("input", { type: "number", min, max, inputmode, placeholder, ...attributes });
}

/**
 * @param {HTMLInputElement} input
 * @param {Field} field
 */
function stepper(input, field) {
  const [less, more] = [-1, 1].map((step) => {
    const act = () => {
      const value = (Number(input.value || field.default) || 0) + step;
      enter(input, String(Math.min(field.max ?? Infinity, Math.max(field.min ?? -Infinity, value))));
    };
    // The arrow keys already do this.
    const attributes = { class: "button", tabindex: -1, "aria-label": step < 0 ? "Less" : "More" };
    return button(attributes, act, icon(step < 0 ? "minus" : "plus"));
  });
  return el("div", "stepper", less, input, more);
}

/**
 * A menu beside the input, so that a long list can be chosen from with no keyboard in the way.
 * @param {HTMLInputElement} input
 * @param {HTMLOptionElement[]} options
 */
function withPicker(input, options) {
  const blank = el("option", { value: "" }, "Choose…");
  const picker = el("select", { class: "picker", "aria-label": "Choose from a list" }, blank, ...options);
  picker.addEventListener("change", () => enter(input, picker.value));
  return el("div", "row", input, picker);
}

/** @param {ShownField} field */
function optionsOf({ choices, notes }) {
  return choices.map((value) => el("option", { value }, notes?.get(value) ? `${value} (${notes.get(value)})` : value));
}

/**
 * @param {HTMLInputElement} input
 * @param {ShownField} field
 * @param {boolean} isCompact
 */
function withSuggestions(input, field, isCompact) {
  const { choices, notes } = field;
  const options = optionsOf(field);
  if (isCompact) {
    const list = el("datalist", { id: newId() }, ...options);
    input.setAttribute("list", list.id);
    return el("div", {}, input, list);
  }
  if (choices.length > mostChipsFor(field)) return withPicker(input, options);
  const chips = choices.map((choice) => chip(choice, notes?.get(choice), () => enter(input, choice)));
  const mark = () =>
    chips.forEach((each, at) => each.setAttribute("aria-pressed", String(choices[at] === input.value)));
  input.addEventListener("input", mark);
  mark();
  return el("div", "stack", input, el("div", "chips", ...chips));
}

/**
 * A long list that is usually left alone would only push the others out of sight.
 * @param {ShownField} field
 */
export function mostChipsFor({ isMinor, positional, required }) {
  return isMinor || (positional && !required) ? MOST_MINOR_CHIPS : MOST_CHIPS;
}

/**
 * A button for each face, for a field that takes so many dice as they were thrown.
 * @param {HTMLInputElement} input
 * @param {Field} field
 */
function withFaces(input, { min = 0, max = Infinity, count = 0 }) {
  if (max - min >= MOST_FACES) return input;
  const faces = Array.from({ length: max - min + 1 }, (_, index) => String(min + index));
  const add = (/** @type {string} */ face) => {
    const thrown = input.value.split(/[\s,]+/).filter(Boolean);
    enter(input, [...(thrown.length < count ? thrown : []), face].join(","));
  };
  return el("div", "stack", input, faceButtons(faces, add));
}

/**
 * @param {string[]} faces
 * @param {(face: string) => unknown} take
 */
export function faceButtons(faces, take) {
  return el("div", "faces", ...faces.map((face) => button("button", () => take(face), face)));
}

/**
 * @param {Field} field
 * @param {Attributes} attributes
 * @param {string} value
 * @returns {Control<string>}
 */
function menu(field, attributes, value) {
  const blank = el("option", { value: "" }, field.default || (field.required ? "Choose…" : "–"));
  const node = el("select", attributes, blank, ...optionsOf(field));
  node.value = field.choices.includes(value) ? value : "";
  return { node, read: () => node.value };
}

/**
 * A number that comes with the move, and that nothing can be tapped for; or a chart's ratio.
 * @param {ShownField} field
 */
function mustBeTyped({ type, positional, list, default: usual, choices, needsLeader }) {
  if (needsLeader) return choices.some((choice) => /^\d+ ?: ?\d+/.test(choice));
  return (type === "number" || type === "dice") && positional && !list && !usual && choices.length === 0;
}

/**
 * @param {Field} field
 * @param {Attributes} attributes Those that name and describe the input.
 * @param {string} value
 * @param {boolean} [isCompact] It shares a row with others.
 * @returns {Control<string>}
 */
export function singleInput(field, attributes, value, isCompact = false) {
  const { choices, open, list } = field;
  const hasChoices = choices.length > 0;
  if (hasChoices && !open && !list) return menu(field, attributes, value);
  const isNumber = field.type === "number" && !list && !hasChoices;
  const input = typedInput(field, { ...attributes, value, "data-typed": mustBeTyped(field) }, isNumber);
  const read = () => input.value.trim();
  if (hasChoices) return { node: withSuggestions(input, field, isCompact || list), read };
  if (field.type === "number" && field.count && !isCompact) return { node: withFaces(input, field), read };
  return { node: isNumber && !isCompact ? stepper(input, field) : input, read };
}
