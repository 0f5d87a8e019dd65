// Finds forms in the referee's state. Murphy's own commands are known by name, and a pack's never are.

/** @import {Args, Form, RefereeState} from "./types.js" */
import { labelOf, withLabels } from "./words.js";

/** @type {Record<string, string | undefined>} */
const TITLES = {
  turn: "Next turn",
  roll: "Roll dice",
  note: "Write a note",
  pick: "Pick units",
  effect: "Start an effect",
  "unit add": "Add a unit",
  "unit hide": "Hide units",
  "unit lose": "Lose a unit",
  "unit set": "Change a unit",
  "unit change": "Add or subtract",
  "unit return": "Bring back a unit",
  when: "Schedule a table",
};

/**
 * In place of help that is worded for the command line.
 * @type {Record<string, string | undefined>}
 */
const HELP = {
  note: "Write a note in the log, for yourself, one side or everyone.",
  when: "Choose the turns on which Murphy rolls a table by itself. This takes the place of what its file says.",
  "unit change": "Change a number of a unit or a side, such as its men or its points. A missing number is 0.",
};

/**
 * As the server compares the names of actions and arguments.
 * @param {string} one
 * @param {string} other
 */
export function isSameName(one, other) {
  const keyOf = (/** @type {string} */ name) => labelOf(name.toLowerCase());
  return keyOf(one) === keyOf(other);
}

/**
 * @param {RefereeState} state
 * @param {string} label
 */
export function commandNamed(state, label) {
  return state.commands.find((form) => form.label === label);
}

/** @param {RefereeState} state */
export function usualForm({ next, actions, happenings, commands }) {
  return [...actions, ...happenings, ...commands].find((form) => form.action === next?.action);
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 */
export function isCommand({ commands }, { action }) {
  return commands.some((form) => form.action === action);
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 */
export function titleOf(state, form) {
  const isKnown = form.label === "turn" || isCommand(state, form);
  return (isKnown && TITLES[form.label]) || labelOf(form.label, form.help);
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 */
export function helpFor(state, form) {
  return withLabels((isCommand(state, form) && HELP[form.label]) || form.help, form.fields);
}

/**
 * The arguments that give a form's first field this value.
 * @param {Form} form
 * @param {string | string[]} value
 * @returns {Args}
 */
export function withFirst({ fields: [first] }, value) {
  return first ? { [first.name]: value } : {};
}
