/** @import {Child} from "./dom.js" */
/** @import {Entry, GameEvent, RefereeState, Reply, Table} from "./types.js" */
import { commandCard, underTurns } from "./command-cards.js";
import { reporting } from "./dialog.js";
import { button, el } from "./dom.js";
import { commandsOf, sidesOf, wasPlayed } from "./entries.js";
import { commandView } from "./event-view.js";
import { commandNamed } from "./forms.js";
import { icon } from "./icons.js";
import { offersOf, waitingBox } from "./offers.js";
import { pickButtons } from "./picks.js";
import { openSecondThoughts } from "./second-thoughts.js";
import { openWholeLog } from "./whole-log.js";
import { messageOf } from "./words.js";

/**
 * @param {Table} table
 * @param {"redo" | "reroll"} label
 */
function secondThought(table, label) {
  const open = () => openSecondThoughts(table, label);
  return button({ class: "button quiet", "data-key": label }, open, icon("redo"), label === "redo" ? "Redo" : "Reroll");
}

/**
 * The commands under a heading for each turn, newest first.
 * @param {Table} table
 * @returns {Child[]}
 */
export function logSections(table) {
  const state = table.state();
  const sides = sidesOf(state);
  const commands = commandsOf(state);
  const last = commands.find(wasPlayed);
  const offers = offersOf(table, commands);
  const cards = commands.map((entries, index) => {
    const canReroll = entries === last && entries.some((entry) => entry.dice) && commandNamed(state, "reroll");
    const control = index === 0 && state.can_redo ? "redo" : canReroll && "reroll";
    const card = commandCard(entries, sides, offers[index], control && secondThought(table, control));
    card.classList.toggle("newest", index === 0);
    return card;
  });
  const rest = () => reporting(() => openWholeLog(table));
  const end = state.has_earlier && [
    el("p", "help", "These are only the latest events."),
    button({ class: "button wide", "data-key": "whole log" }, rest, icon("log"), "The whole log"),
  ];
  return [...underTurns(commands, cards), end && el("div", "log-end stack", ...end)];
}

/**
 * Those of a reply's events that are not in the log, which a reply to a retry may be far down.
 * @param {GameEvent[]} reply
 * @param {RefereeState} state
 */
export function unlogged(reply, state) {
  const wordsOf = (/** @type {Entry} */ event) => event.text || event.secret;
  const logged = new Set(state.log.map(wordsOf));
  return reply.filter((event) => !logged.has(wordsOf(event)));
}

/**
 * What needs the referee's eye before the log does.
 * @param {Table} table
 * @param {Reply | null} remarks
 */
export function notices(table, remarks) {
  const { events = [], notice } = remarks ?? {};
  const told = commandView(events, sidesOf(table.state())).filter(Boolean);
  return [
    notice && el("p", { class: "notice lines", role: "status" }, messageOf(notice)),
    told.length > 0 && el("div", { class: "card command remarks", role: "status" }, ...told),
    ...pickButtons(table),
    waitingBox(table),
  ];
}
