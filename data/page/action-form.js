/** @import {Child} from "./dom.js" */
/** @import {Args, Form, RefereeState, ShownField, Table} from "./types.js" */
import { audienceControl } from "./audience.js";
import { Dialog, submitButton } from "./dialog.js";
import { button, el } from "./dom.js";
import { fieldsControl, folded } from "./fields.js";
import { layoutOf } from "./form-layout.js";
import { helpFor, isCommand, titleOf } from "./forms.js";
import { icon } from "./icons.js";
import { showOdds } from "./odds.js";
import { ownDiceSwitch, thrownControl } from "./own-dice.js";
import { keepRecent, withRecent } from "./recent.js";
import { withoutWholeRow } from "./table-fields.js";
import { pinnedTo, tiedTo } from "./tie.js";

/**
 * @typedef {object} Opening
 * @property {string} [heading] Stands in for the form's own title.
 * @property {Args} [presets]
 * @property {Args} [settled] Arguments that the heading gives, and that have no field.
 * @property {Child} [subject] Shows what the form will act on.
 * @property {(dialog: Dialog) => Child} [footnote]
 * @property {boolean} [withDice] The fields for typed dice start unfolded.
 */

/** @type {{key: string, args: Args} | null} The form that was last left unplayed, to come back as it was. */
let draft = null;

/**
 * With a mouse there is a keyboard too. On a phone one would cover the form, so it comes only for a number that must
 * be typed before anything else.
 * @param {HTMLElement} fields
 */
function firstToType(fields) {
  if (matchMedia("(pointer: fine)").matches) return fields.querySelector(".field")?.querySelector("input, select");
  const next = [...fields.querySelectorAll("input")].find(
    (input) => input.matches("[data-typed], :required") && !input.value,
  );
  return next?.matches("[data-typed]") ? next : null;
}

/**
 * @param {ShownField[]} options
 * @param {HTMLElement[]} nodes
 * @param {boolean} withDice
 * @param {Args} presets An option that is filled in must not be played unseen.
 */
function extrasOf(options, nodes, withDice, presets) {
  const extras = folded(options.length > 0 ? "Typed dice, and options" : "Typed dice", ...nodes);
  extras.open = withDice || options.some((field) => field.name in presets);
  return extras;
}

/**
 * @param {RefereeState} state
 * @param {Form} form
 * @param {Args} initial
 * @param {Opening} opening
 */
function controlsOf(state, form, initial, { settled = {}, withDice = false }) {
  const { main, options, throws, hasOdds, hasAudience } = layoutOf(state, form);
  const shown = main.map((field) => (field.name in settled ? { ...field, isSettled: true } : field));
  const own = withRecent(state, form, shown, { ...initial, ...settled });
  const general = fieldsControl(options, initial);
  // An argument of the pack's own may be called "dice" too, and its preset is not a throw.
  const thrown = thrownControl();
  const audience = hasAudience ? audienceControl(form.fields, initial) : null;
  // It is first, so that nobody submits the form without having seen it. Only a table's own fields come before.
  const fields = Object.keys(settled).length > 0 ? [own.node, audience?.node] : [audience?.node, own.node];
  const extras = throws ? [ownDiceSwitch(), extrasOf(options, [thrown.node, general.node], withDice, initial)] : [];
  return {
    nodes: [...fields, ...extras],
    focus: firstToType(own.node),
    hasOdds,
    args: () => ({ ...own.read(), ...general.read() }),
    audience: () => audience?.read(),
    luck: () => (throws ? thrown.read() : {}),
  };
}

/**
 * @param {Table} table
 * @param {Form} form
 * @param {Opening} [opening]
 */
export function openForm(table, form, opening = {}) {
  const { heading, presets = {}, settled, subject, footnote } = opening;
  const state = table.state();
  const key = JSON.stringify([state.revision, form.action, presets, settled]);
  const controls = controlsOf(state, form, draft?.key === key ? draft.args : presets, opening);
  const allArgs = () => ({ ...controls.args(), ...controls.audience() });
  const title = heading ?? titleOf(state, form);
  const dialog = new Dialog(title);
  const send = subject ? pinnedTo(table) : tiedTo(table);
  dialog.onSubmit(async () => {
    const isPlayed = await send("play", { action: form.action, args: withoutWholeRow(allArgs()), ...controls.luck() });
    if (isPlayed) keepRecent(state, form, allArgs());
    return isPlayed;
  });
  dialog.closed.then(() => (draft = { key, args: allArgs() }));

  const odds = () => dialog.isValid() && showOdds({ action: form.action, args: withoutWholeRow(controls.args()) });
  const verb = form.label === "roll" && heading ? "Roll" : titleOf(state, form);
  dialog.open(
    [form.help && el("p", "muted", helpFor(state, form)), subject, ...controls.nodes, footnote?.(dialog)],
    [
      controls.hasOdds && button("button", odds, icon("chart"), "Odds"),
      submitButton(isCommand(state, form) ? verb : "Play"),
    ],
    controls.focus,
  );
}
