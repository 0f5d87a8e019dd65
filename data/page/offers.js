// What the referee may want to do next, as buttons that open a form with its arguments filled in.

/** @import {Args, Entry, Field, Form, Json, Offer, RefereeState, Table, Value} from "./types.js" */
import { openForm } from "./action-form.js";
import { button, el } from "./dom.js";
import { wasPlayed } from "./entries.js";
import { secretBox } from "./event-view.js";
import { commandNamed, isSameName, titleOf } from "./forms.js";
import { capitalised, labelOf } from "./words.js";

/** @typedef {{form: Form, presets: Args, why: string}} Opening */

/**
 * Where names clash, the order is the server's.
 * @param {RefereeState} state
 * @param {Offer} offer
 */
function formFor({ actions, commands, happenings }, { action, args }) {
  /** @type {(forms: Form[], name: string) => Form | undefined} */
  const among = (forms, name) => forms.find((form) => isSameName(form.action, name) || isSameName(form.label, name));
  if (action === "trigger") return among(happenings, String(args.happening));
  if (action.startsWith("murphy.")) return among(commands, action);
  return among([...actions, ...commands, ...happenings], action);
}

/**
 * @param {Json} given
 * @param {string[]} choices
 * @returns {Value | undefined}
 */
function presetOf(given, choices) {
  if (typeof given === "boolean" || given === null) return given || undefined;
  /** @param {Json} item */
  const spelt = (item) => choices.find((choice) => choice.toLowerCase() === String(item).toLowerCase()) ?? String(item);
  return Array.isArray(given) ? given.map(spelt) : spelt(given);
}

/**
 * @param {Form} form
 * @param {Offer} offer
 */
function presetsOf({ fields }, { action, args }) {
  /** @type {Args} */
  const presets = {};
  for (const [name, given] of Object.entries(args)) {
    if (action === "trigger" && name === "happening") continue;
    const field = fields.find((each) => isSameName(each.name, name));
    const value = presetOf(given, field?.choices ?? []);
    // What the action itself does not take is one of Murphy's options for any action.
    if (value !== undefined) presets[field?.name ?? `murphy.${name.replace(/^murphy\./, "")}`] = value;
  }
  return presets;
}

/**
 * The server takes more spellings than it lists, and a list would drop those in silence.
 * @param {Field} field
 * @param {Args} presets
 * @returns {Field}
 */
function withRoomFor(field, presets) {
  const preset = presets[field.name];
  if (field.open || preset === undefined || preset === true) return field;
  const given = [preset].flat().flatMap((value) => (field.list ? value.split(",") : value));
  return { ...field, choices: [...new Set([...field.choices, ...given])] };
}

/**
 * @param {RefereeState} state
 * @param {Form} happening
 */
function isAwaited({ standing }, { label }) {
  return standing.waiting.some(({ triggers }) => triggers.some((name) => isSameName(name, label)));
}

/**
 * @param {RefereeState} state
 * @param {Entry} entry
 * @returns {Opening[]}
 */
function openingsOf(state, { offers = [], why = [], aside }) {
  return offers.flatMap((offer, index) => {
    const form = formFor(state, offer);
    // A reminder's triggers have buttons above the log, for just as long as the effect waits.
    if (!form || (offer.action === "trigger" && (aside || !isAwaited(state, form)))) return [];
    const presets = presetsOf(form, offer);
    const isOver = form === commandNamed(state, "end") && !form.fields[0].choices.includes(String(presets.effect));
    const fields = form.fields.map((field) => withRoomFor(field, presets));
    return isOver ? [] : [{ form: { ...form, fields }, presets, why: why[index] }];
  });
}

/**
 * @param {Table} table
 * @param {Opening} opening
 */
function offerButton(table, { form, presets, why }) {
  const given = Object.entries(presets).flatMap(([name, value]) => (value === true ? labelOf(name) : value));
  const title = [titleOf(table.state(), form), given.join(", ")].filter(Boolean).join(": ");
  const parts = [why && el("span", "help", capitalised(why)), " ", el("strong", {}, title)];
  return button({ class: "offer", "data-key": `offer ${title}` }, () => openForm(table, form, { presets }), ...parts);
}

/**
 * The buttons of each command, at the same index. Nothing says whether an offer was taken, so a command keeps its offers
 * until there have been as many moves since as it made offers, or the turn is over. Notes and changes to units are not
 * counted.
 * @param {Table} table
 * @param {Entry[][]} commands Newest first.
 */
export function offersOf(table, commands) {
  const state = table.state();
  let movesSince = 0;
  return commands.map((entries) => {
    if (!wasPlayed(entries) || entries.at(-1)?.turn !== state.game?.turn) return null;
    const openings = entries.flatMap((entry) => openingsOf(state, entry));
    const buttons = movesSince < openings.length ? openings.map((opening) => offerButton(table, opening)) : [];
    if (!entries[0].preparation) movesSince++;
    return buttons.length > 0 ? el("div", "offers", ...buttons) : null;
  });
}

/**
 * A button for each happening that an effect waits for.
 * @param {Table} table
 */
export function waitingBox(table) {
  const state = table.state();
  const rows = state.standing.waiting.map(({ effect, triggers }) => {
    const forms = state.happenings.filter((form) => triggers.some((name) => isSameName(name, form.label)));
    const buttons = forms.map((form) => {
      const attributes = { class: "chip", "data-key": `${effect} ${form.action}` };
      return button(attributes, () => openForm(table, form), titleOf(state, form));
    });
    return el("div", "chips", el("span", {}, `${effect ? labelOf(effect) : "An effect"} waits for`), ...buttons);
  });
  return rows.length > 0 && el("div", "triggers", secretBox(...rows));
}
