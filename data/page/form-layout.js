// Which of a form's fields the referee is shown first, which are folded away, and what the page adds to them.

/** @import {Field, Form, RefereeState, ShownField} from "./types.js" */
import { isOfAudience } from "./audience.js";
import { extraField } from "./fields.js";
import { isCommand, isSameName } from "./forms.js";
import { columnFields, rowField, SCHEDULES } from "./table-fields.js";
import { anyone, withoutTheLost, withUnits } from "./unit-fields.js";

/**
 * @typedef {object} Layout
 * @property {ShownField[]} main
 * @property {ShownField[]} options These are folded away.
 * @property {boolean} [throws]
 * @property {boolean} [hasOdds]
 * @property {boolean} [hasAudience]
 */

const WITHOUT = extraField("murphy.without", "Roll again on rows with these tags.", { list: true });
const FOR = extraField("murphy.for", "The unit or side that it happens to. Left empty, it happens to all.");
const PICKS = extraField("murphy.picks", "Let Murphy pick any units.", { choices: ["random"], open: false });

const THROWING = ["turn", "roll", "reroll", "draw", "pick", "unit change"];
const WITH_AUDIENCE = ["note", "effect", "roll", "unit change"];
const USUAL_DICE = ["1d6", "2d6", "3d6", "1d10", "1d20", "1d100"];

/** @type {Record<string, Partial<ShownField> | undefined>} By form and field. */
const TOUCHES = {
  "roll mod": { label: "Modifier", help: "Added to the table's dice." },
  "roll row": { label: "Choose the row", help: "To make one happen, with no dice.", isMinor: true },
  "roll for": { help: "A side or a unit, or words such as “each side”.", isMinor: true },
  "effect turns": { help: "How many, counting the first, as a number or dice. Left empty, it lasts until you end it." },
  "effect every": { help: "Recall it only once in so many turns." },
  "when schedule": { open: true, choices: SCHEDULES, help: "Tap one, or say it in your own words." },
  "unit change amount": { open: true, choices: ["-1", "-2", "-3", "+1", "+2", "+3"] },
};

/**
 * @param {RefereeState} state
 * @param {ShownField[]} fields
 * @returns {Layout}
 */
function rollLayout(state, [what, ...rest]) {
  const named = (/** @type {string[]} */ ...names) => rest.filter((field) => names.includes(field.name));
  const main = [
    { ...what, choices: [...USUAL_DICE, ...what.choices] },
    ...columnFields(state, what.name, named("column", "shift")),
    ...named("mod"),
    ...named("for").filter((field) => field.choices.length > 0),
    ...named("row").map((row) => rowField(state, what.name, row)),
  ];
  const options = rest.filter((field) => !main.some(({ name }) => name === field.name));
  return { main, options, throws: true, hasOdds: true, hasAudience: true };
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 * @returns {Layout}
 */
function ownLayout(state, form) {
  const { label } = form;
  const hasAudience = WITH_AUDIENCE.includes(label);
  const fields = withUnits(state, form)
    .filter((field) => !hasAudience || !isOfAudience(field))
    .map((field) => ({ ...field, ...TOUCHES[`${label} ${field.name}`] }));
  if (label === "roll") return rollLayout(state, fields);
  if (!THROWING.includes(label)) return { main: fields, options: [], hasAudience };
  const main = fields.filter((field) => field.positional || field.name === "picks");
  return { main, options: fields.filter((field) => !main.includes(field)), throws: true, hasAudience };
}

/**
 * What the usual next step asks for comes first, and then what is remembered with it.
 * @param {Field[]} fields
 * @param {string[]} asked
 */
function askedFirst(fields, asked) {
  const first = asked.flatMap((name) => fields.filter((field) => field.name === name));
  if (first.length > 0) first.push(...fields.filter((field) => isOneOfFew(field) && !first.includes(field)));
  return [...first, ...fields.filter((field) => !first.includes(field))];
}

/**
 * Such as a side.
 * @param {Field} field
 */
export function isOneOfFew({ type, choices, open, list, repeat }) {
  return type === "text" && choices.length > 0 && !open && !list && !repeat;
}

/**
 * The units under an event that waits for it. A pack's own effects go by other names, so then it is all under any effect.
 * @param {string} happening
 * @param {RefereeState["standing"]} standing
 */
function mayWaitFor(happening, { units, waiting }) {
  const names = waiting.flatMap(({ effect, triggers }) =>
    triggers.some((name) => isSameName(name, happening)) ? effect : [],
  );
  const named = units.filter(({ effects }) => effects.some(({ title }) => title && names.includes(title)));
  return named.length > 0 ? named : units.filter(({ effects }) => effects.length > 0);
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 * @returns {Layout}
 */
function packLayout({ actions, happenings, next, standing }, { action, label, fields }) {
  const isAction = actions.some((other) => other.action === action);
  const options = standing.units.length > 0 ? [WITHOUT, PICKS] : [WITHOUT];
  const living = fields.map((field) => withoutTheLost(field, standing));
  const main = askedFirst(living, next?.action === action ? next.ask : []);
  const whom = { ...FOR, ...anyone({ ...standing, units: mayWaitFor(label, standing) }) };
  if (whom.choices.length > 0 && happenings.some((other) => other.action === action)) main.push(whom);
  return { main, options: isAction ? options : [], throws: true, hasOdds: isAction };
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 */
export function layoutOf(state, form) {
  return isCommand(state, form) ? ownLayout(state, form) : packLayout(state, form);
}
