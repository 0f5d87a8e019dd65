// Values that are made of parts, such as NAME[:COVER[:USED]], and fields that take several values.

/** @import {Control, Field} from "./types.js" */
import { button, el } from "./dom.js";
import { icon } from "./icons.js";
import { singleInput } from "./inputs.js";
import { labelOf } from "./words.js";

/**
 * @param {string} value
 * @param {string} separators
 */
function split(value, separators) {
  const pieces = [value];
  for (const separator of separators) {
    const [head, ...tail] = (pieces.pop() ?? "").split(separator);
    pieces.push(head, tail.join(separator));
  }
  return pieces;
}

/**
 * A gap before a later part is filled with that part's default.
 * @param {string[]} pieces
 * @param {Field} field
 */
function joined(pieces, { parts, separators }) {
  const given = pieces.slice(0, pieces.map(Boolean).lastIndexOf(true) + 1);
  return given.map((piece, index) => (separators[index - 1] ?? "") + (piece || parts[index].default || "")).join("");
}

/**
 * The server would read the pieces as one value, and could only say how that is typed.
 * @param {string[]} pieces
 * @param {number} index
 * @param {Field} field
 */
function complaintAbout(pieces, index, { parts, separators, list }) {
  const mark = [...separators, ...(list ? "," : "")].find((each) => pieces[index].includes(each));
  if (mark) return `This cannot have “${mark}” in it.`;
  const isNeeded = (index === 0 || parts[index].required) && pieces.some(Boolean);
  return isNeeded && !pieces[index] ? "Fill this in too, or empty the row." : "";
}

/**
 * @param {Field} field
 * @param {string} value
 * @returns {Control<string>}
 */
function row(field, value) {
  if (!field.parts.length) return singleInput(field, { "aria-label": labelOf(field.name) }, value, true);
  const initial = split(value, field.separators);
  const controls = field.parts.map((part, index) => {
    const name = labelOf(part.name);
    const { node, read } = singleInput(part, { "aria-label": name }, initial[index] ?? "", true);
    const look = part.type === "number" && !part.choices.length ? "part narrow" : "part";
    return { node: el("label", look, el("span", { "aria-hidden": "true" }, name), node), read };
  });
  const pieceOf = (/** @type {Control<string>} */ control) => control.read();
  const node = el("div", "parts", ...controls.map((control) => control.node));
  const check = () => {
    const pieces = controls.map(pieceOf);
    node.querySelectorAll("label").forEach((label, index) => {
      const input = /** @type {HTMLInputElement} */ (label.control);
      input.setCustomValidity(complaintAbout(pieces, index, field));
    });
  };
  node.addEventListener("input", check);
  return { node, read: () => joined(controls.map(pieceOf), field) };
}

/**
 * @param {Field} field
 * @param {string[]} initial
 * @returns {Control<string[]>}
 */
export function rows(field, initial) {
  const isSeveral = field.list || field.repeat;
  /** @type {Set<Control<string>>} */
  const controls = new Set();
  const list = el("div", "stack");
  const adder = button("button quiet", () => add("").querySelector("input")?.focus(), icon("plus"), "Add another");

  /** @param {string} value */
  function add(value) {
    const control = row(field, value);
    const remove = () => {
      controls.delete(control);
      line.remove();
      adder.focus();
    };
    const remover = isSeveral && button({ class: "round", "aria-label": "Remove this row" }, remove, icon("close"));
    const line = el("div", "row", control.node, remover);
    controls.add(control);
    return list.appendChild(line);
  }

  (initial.length > 0 ? initial : [""]).forEach(add);
  const read = () => [...controls].map((control) => control.read()).filter(Boolean);
  return { node: el("div", {}, list, isSeveral && adder), read };
}
