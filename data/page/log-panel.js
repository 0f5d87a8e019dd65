/** @import {Entry, GameEvent, RefereeState, Reply, Table} from "./types.js" */
import { openForm } from "./action-form.js";
import { button, el, section } from "./dom.js";
import { commandsOf, sidesOf, wasPlayed } from "./entries.js";
import { commandView } from "./event-view.js";
import { commandNamed } from "./forms.js";
import { icon } from "./icons.js";
import { offersOf, waitingBox } from "./offers.js";
import { pickButtons } from "./picks.js";
import { firstSentence, messageOf, turnName } from "./words.js";

/**
 * A command's result in a few words: the first title in its news, or else the first sentence.
 * @param {Entry[]} entries
 */
function headline(entries) {
  const news = entries.filter((entry) => !entry.aside);
  const { who, title, text, secret } = news.find((entry) => entry.title) ?? news[0] ?? entries[0];
  const words = title || firstSentence((text || secret || "").replaceAll("**", ""));
  return who ? `${who}: ${words}` : words;
}

/** @param {Entry[]} entries */
function lossNotice(entries) {
  const lines = [el("strong", {}, headline(entries)), el("code", "muted", entries[0].command)];
  return el("div", "notice stack", el("span", "help", "This will be lost"), ...lines);
}

/**
 * Asks before taking back or rerolling the last command, and shows what it brought.
 * @param {Table} table
 * @param {"undo" | "reroll"} label
 */
export function openSecondThoughts(table, label) {
  const state = table.state();
  const form = commandNamed(state, label);
  const last = commandsOf(state).find(wasPlayed);
  if (form) openForm(table, { ...form, help: "" }, { subject: last && lossNotice(last) });
}

/**
 * @param {Entry[]} entries
 * @param {string[]} sides
 * @param {HTMLElement | null} offers
 * @param {HTMLElement | false | undefined} control
 */
function commandCard(entries, sides, offers, control) {
  const foot = entries[0].command && el("footer", "command-foot", el("code", {}, entries[0].command), control);
  return el("article", "card command", ...commandView(entries, sides), offers, foot);
}

/**
 * The commands under a heading for each turn, newest first.
 * @param {Table} table
 */
export function logSections(table) {
  const state = table.state();
  const sides = sidesOf(state);
  const reroll = () => openSecondThoughts(table, "reroll");
  const control =
    commandNamed(state, "reroll") &&
    button({ class: "button quiet", "data-key": "reroll" }, reroll, icon("redo"), "Reroll");
  /** @type {{turn: number, cards: HTMLElement[]}[]} */
  const turns = [];
  const commands = commandsOf(state);
  const last = commands.find(wasPlayed);
  const offers = offersOf(table, commands);
  for (const [index, entries] of commands.entries()) {
    const turn = entries.at(-1)?.turn ?? 0;
    const card = commandCard(
      entries,
      sides,
      offers[index],
      entries === last && entries.some((entry) => entry.dice) && control,
    );
    card.classList.toggle("newest", turns.length === 0);
    if (turns.at(-1)?.turn !== turn) turns.push({ turn, cards: [] });
    turns[turns.length - 1].cards.push(card);
  }
  if (turns.every(({ turn }) => turn === 0)) return turns.map(({ cards }) => el("div", "stack", ...cards));
  return turns.map(({ turn, cards }) => section(turnName(turn) || "Before turn 1", "stack", cards));
}

/**
 * Those of a reply's events that are not in the newest command of the log, such as what was undone.
 * @param {GameEvent[]} reply
 * @param {RefereeState} state
 */
export function unlogged(reply, state) {
  const wordsOf = (/** @type {Entry} */ event) => event.text || event.secret;
  const logged = new Set(commandsOf(state)[0]?.map(wordsOf));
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
