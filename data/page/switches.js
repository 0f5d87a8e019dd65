// The usual next step's optional fields with few choices, set beside the large button so that no form is needed.

/** @import {Args, Control, Field, Form, RefereeState} from "./types.js" */
import { chips } from "./chips.js";
import { el } from "./dom.js";
import { habit, keepHabit } from "./habits.js";
import { labelOf } from "./words.js";

const MOST_CHOICES = 4;
const MOST_SWITCHES = 2;

/** @param {Field} field */
function suitsSwitch({ choices, open, list, repeat }) {
  return choices.length > 0 && choices.length <= MOST_CHOICES && !open && !list && !repeat;
}

/**
 * A switch stays as it was set. One with nothing chosen gives no argument.
 * @param {() => RefereeState} state
 * @param {Form} form
 * @returns {Control<Args>}
 */
export function switchesControl(state, form) {
  const habitKey = `switches ${form.action}`;
  const kept = habit(state(), habitKey);
  const fields = form.fields.filter(suitsSwitch).slice(0, MOST_SWITCHES);
  const switches = fields.map(({ name, help, choices }) => {
    const named = choices.map((choice) => ({ name: choice, handle: choice }));
    const { node, read } = chips(named, 1, name in kept ? [String(kept[name])] : []);
    const attributes = { class: "switch", role: "group", "aria-label": labelOf(name), title: help };
    return { name, read, node: el("div", attributes, el("span", { "aria-hidden": "true" }, labelOf(name)), node) };
  });
  const read = () => Object.fromEntries(switches.flatMap((each) => each.read().map((value) => [each.name, value])));
  const node = el("div", "switches", ...switches.map((each) => each.node));
  node.addEventListener("input", () => keepHabit(state(), habitKey, read()));
  return { node, read };
}
