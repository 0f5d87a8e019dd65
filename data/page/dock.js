/** @import {Args, Form, Table} from "./types.js" */
import { openForm } from "./action-form.js";
import { reporting } from "./dialog.js";
import { button, el } from "./dom.js";
import { commandNamed, titleOf, usualForm } from "./forms.js";
import { icon } from "./icons.js";
import { furtherDice } from "./own-dice.js";
import { openSecondThoughts } from "./second-thoughts.js";
import { isRefusal } from "./server.js";
import { switchesControl } from "./switches.js";
import { pinnedTo } from "./tie.js";

/**
 * @param {Table} table
 * @param {string} action
 * @param {Args} args
 */
function playAtOnce(table, action, args) {
  const send = pinnedTo(table);
  return reporting(async () => {
    try {
      await send("play", { action, args, dice: furtherDice() });
    } catch (error) {
      if (!isRefusal(error, 409)) throw error;
      table.tell("This page was behind, so nothing was played. It has caught up: look at the log, and then go on.");
    }
  });
}

/**
 * @param {Table} table
 * @param {Form} form
 * @returns {{step: HTMLElement, switches?: HTMLElement}}
 */
function usualStep(table, form) {
  const state = table.state();
  const title = titleOf(state, form);
  const big = { class: "button primary big", "data-key": "usual" };
  if (state.next?.ask.length || form.fields.some((field) => field.required)) {
    const opener = button(big, () => openForm(table, form), `${title}…`);
    return { step: el("div", "usual", opener) };
  }
  const switches = switchesControl(table.state, form);
  const play = () => playAtOnce(table, form.action, switches.read());
  const label = "With your own dice, or options";
  const attributes = { class: "button primary", "data-key": "dice", "aria-label": label, title: label };
  const withDice = () => openForm(table, form, { withDice: true, presets: switches.read() });
  const step = el("div", "usual", button(big, play, title), button(attributes, withDice, icon("die")));
  return { step, switches: switches.node };
}

/**
 * The controls that are always under the referee's thumb.
 * @param {Table} table
 * @param {() => void} showPlayers
 */
export function dockButtons(table, showPlayers) {
  const undo = { class: "side", "data-key": "undo", disabled: !commandNamed(table.state(), "undo") };
  const show = { class: "side", "data-key": "show", "aria-label": "Show the players" };
  const form = usualForm(table.state());
  const usual = form && usualStep(table, form);
  return [
    usual?.switches,
    button(undo, () => openSecondThoughts(table, "undo"), icon("undo"), "Undo"),
    usual?.step ?? el("div", "usual"),
    button(show, showPlayers, icon("eye"), "Show"),
  ];
}
