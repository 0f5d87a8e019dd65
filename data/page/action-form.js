/** @import {Child} from "./dom.js" */
/** @import {Args, Field, Form, RefereeState, Table} from "./types.js" */
import { audienceControl, isOfAudience } from "./audience.js";
import { Dialog, submitButton } from "./dialog.js";
import { button, el } from "./dom.js";
import { fieldsControl, folded } from "./fields.js";
import { helpFor, isCommand, titleOf } from "./forms.js";
import { habit, keepHabit } from "./habits.js";
import { icon } from "./icons.js";
import { showOdds } from "./odds.js";
import { anyone, withUnits } from "./unit-fields.js";

/**
 * A field that the page adds to the server's.
 * @param {string} name
 * @param {string} help
 * @param {Partial<Field>} [rest]
 * @returns {Field}
 */
function extraField(name, help, rest) {
  const plain = { positional: false, required: false, open: true, list: false, repeat: false };
  return { name, help, type: "text", placeholder: "", separators: "", choices: [], parts: [], ...plain, ...rest };
}

const THROWN = [
  extraField("dice", "As thrown on the table, such as 3 3 6, or total:7."),
  extraField("cards", "As drawn at the table, such as 9C, AS."),
  extraField("ask-for-dice", "Murphy asks for each further die.", { type: "flag" }),
  extraField("ask-for-cards", "Murphy asks for each further card.", { type: "flag" }),
];
const WITHOUT = extraField("murphy.without", "Roll again on rows with these tags.", { list: true });
const FOR = extraField("murphy.for", "The unit or side that it happens to. Left empty, it happens to all.");
const PICKS = extraField("murphy.picks", "Let Murphy pick any units.", { choices: ["random"], open: false });

const DICELESS = [
  "note",
  "effect",
  "undo",
  "redo",
  "when",
  "end",
  "reshuffle",
  "reveal",
  "unit add",
  "unit hide",
  "unit lose",
  "unit return",
  "unit set",
];
const WITH_AUDIENCE = ["note", "effect", "roll", "unit change"];
const USUAL_DICE = ["1d6", "2d6", "3d6", "1d10", "1d20", "1d100"];

/** @typedef {{main: Field[], options: Field[], throws: boolean, hasOdds: boolean}} Layout Options are folded away. */

/** @param {Args} typed */
function thrownFrom(typed) {
  /** @type {(name: string, separator: RegExp) => string[]} */
  const listed = (name, separator) => {
    const items = String(typed[name] ?? "").split(separator);
    return [...items.filter(Boolean), ...(typed[`ask-for-${name}`] ? ["ask"] : [])];
  };
  // A card may be a row of a table, with spaces in its name.
  return { dice: listed("dice", /[\s,]+/), cards: listed("cards", /\s*,\s*/) };
}

/**
 * @param {Form} form
 * @returns {Layout}
 */
function ownLayout({ label, fields: all }) {
  const fields = WITH_AUDIENCE.includes(label) ? all.filter((field) => !isOfAudience(field)) : all;
  if (DICELESS.includes(label)) return { main: fields, options: [], throws: false, hasOdds: false };
  const isRoll = label === "roll";
  const withDice = (/** @type {Field} */ field) => ({ ...field, choices: [...USUAL_DICE, ...field.choices] });
  const main = fields.filter((field) => field.positional || field.name === "picks");
  const options = fields.filter((field) => !main.includes(field));
  return { main: isRoll ? main.map(withDice) : main, options, throws: true, hasOdds: isRoll };
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 * @returns {Layout}
 */
function packLayout({ actions, happenings, next, standing }, { action, fields }) {
  const isAction = actions.some((other) => other.action === action);
  const options = standing.units.length > 0 ? [WITHOUT, PICKS] : [WITHOUT];
  const main = askedFirst(fields, next?.action === action ? next.ask : []);
  const whom = { ...FOR, ...anyone(standing) };
  if (whom.choices.length > 0 && happenings.some((other) => other.action === action)) main.push(whom);
  return { main, options: isAction ? options : [], throws: true, hasOdds: isAction };
}

/**
 * @param {Field[]} fields
 * @param {string[]} asked
 */
function askedFirst(fields, asked) {
  const first = asked.flatMap((name) => fields.filter((field) => field.name === name));
  return [...first, ...fields.filter((field) => !first.includes(field))];
}

/**
 * The names among the arguments that the usual next step asks for. Numbers and dice differ every time.
 * @param {RefereeState} state
 * @param {Form} form
 * @param {Args} args
 */
function worthKeeping({ next }, { fields }, args) {
  const names = fields.filter(({ name, type }) => type === "text" && next?.ask.includes(name) && name in args);
  return Object.fromEntries(names.map(({ name }) => [name, args[name]]));
}

/**
 * With a mouse there is a keyboard too. On a phone one would spring up and cover the form.
 * @param {HTMLElement} fields
 */
function firstToType(fields) {
  return matchMedia("(pointer: fine)").matches
    ? (fields.firstElementChild?.querySelector("input, select") ?? null)
    : null;
}

/**
 * @param {Field[]} options
 * @param {HTMLElement[]} nodes
 * @param {boolean} withDice
 * @param {Args} presets An option that is filled in must not be played unseen.
 */
function extrasOf(options, nodes, withDice, presets) {
  const extras = folded(options.length > 0 ? "Your own dice, and options" : "Your own dice", ...nodes);
  extras.open = withDice || options.some((field) => field.name in presets);
  return extras;
}

/**
 * @param {Table} table
 * @param {Form} form
 * @param {object} [options]
 * @param {string} [options.heading] Stands in for the form's own title.
 * @param {Args} [options.presets]
 * @param {Child} [options.subject] Shows what the form will act on.
 * @param {boolean} [options.withDice] The fields for typed dice start unfolded.
 */
export function openForm(table, form, { heading, presets, subject, withDice = false } = {}) {
  const state = table.state();
  const isOwn = isCommand(state, form);
  const { main, options, throws, hasOdds } = isOwn
    ? ownLayout({ ...form, fields: withUnits(state, form) })
    : packLayout(state, form);
  const habitKey = `form ${form.action}`;
  const initial = { ...habit(state, habitKey), ...presets };
  const [own, general] = [main, options].map((fields) => fieldsControl(fields, initial));
  // An argument of the pack's own may be called "dice" too, and its preset is not a throw.
  const thrown = fieldsControl(THROWN);
  const audience = isOwn && WITH_AUDIENCE.includes(form.label) ? audienceControl(form.fields, initial) : null;
  const args = () => ({ ...own.read(), ...general.read() });
  const title = heading ?? titleOf(state, form);
  const dialog = new Dialog(title);
  // What was shown as the subject must be what is acted on, so such a form keeps the revision that it was opened at.
  const pinned = subject ? { revision: state.revision } : {};
  dialog.onSubmit(async () => {
    const given = { ...args(), ...audience?.read() };
    const request = { action: form.action, args: given, ...thrownFrom(thrown.read()), ...pinned };
    const isPlayed = await table.send("play", request);
    if (isPlayed && !isOwn) keepHabit(state, habitKey, worthKeeping(state, form, given));
    return isPlayed;
  });

  const extras = extrasOf(options, [thrown.node, general.node], withDice, initial);
  const odds = () => dialog.isValid() && showOdds({ action: form.action, args: args() });
  dialog.open(
    [
      form.help && el("p", "muted", helpFor(state, form)),
      subject,
      // First, so that nobody submits the form without having seen it.
      audience?.node,
      own.node,
      throws && extras,
    ],
    [hasOdds && button("button", odds, icon("chart"), "Odds"), submitButton(isOwn ? title : "Play")],
    firstToType(own.node),
  );
}
