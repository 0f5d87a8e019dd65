// The referee's log, a card for each command.

/** @import {Child} from "./dom.js" */
/** @import {Entry} from "./types.js" */
import { el, section } from "./dom.js";
import { commandView } from "./event-view.js";
import { commandInWords, inPageWords } from "./headlines.js";
import { turnName } from "./words.js";

/**
 * The heading above it says as much.
 * @param {Entry} entry
 */
function onlyNamesTurn({ who, title, text, turn }) {
  return !who && !title && text === `${turnName(turn)}.`;
}

/**
 * @param {Entry[]} entries
 * @param {string[]} sides
 * @param {Child} [offers]
 * @param {Child} [control]
 */
export function commandCard(entries, sides, offers, control) {
  const told = entries.map((entry) => (onlyNamesTurn(entry) ? { ...entry, text: "" } : inPageWords(entry)));
  const hasNews = told.some((entry) => !entry.aside && (entry.title || entry.text || entry.secret));
  const opening = !hasNews && entries.some(onlyNamesTurn) && el("p", "muted", "The turn begins.");
  // What gets the game ready says all that it did in its events.
  const caption = entries[0].preparation ? "" : commandInWords(entries[0].command ?? "");
  const foot = (caption || control) && el("footer", "command-foot", el("span", {}, caption), control);
  return el("article", "card command", opening, ...commandView(told, sides), offers, foot);
}

/**
 * @param {Entry[][]} commands
 * @param {HTMLElement[]} cards That of each command, at the same index.
 */
export function underTurns(commands, cards) {
  /** @type {{turn: number, cards: HTMLElement[]}[]} */
  const turns = [];
  for (const [index, entries] of commands.entries()) {
    const turn = entries.at(-1)?.turn ?? 0;
    if (turns.at(-1)?.turn !== turn) turns.push({ turn, cards: [] });
    turns[turns.length - 1].cards.push(cards[index]);
  }
  if (turns.every(({ turn }) => turn === 0)) return turns.map((each) => el("div", "stack", ...each.cards));
  return turns.map((each) => section(turnName(each.turn) || "Before turn 1", "stack", each.cards));
}
