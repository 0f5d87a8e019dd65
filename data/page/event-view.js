/** @import {Child} from "./dom.js" */
/** @import {Audience, Entry} from "./types.js" */
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { prose } from "./prose.js";

const COLOURS = ["blue", "red", "green", "gold"];

/**
 * A side that is called after a colour gets that colour, and the others share what is left.
 * @param {string} who
 * @param {string[]} sides
 */
export function colourOf(who, sides) {
  const names = sides.map((side) => side.toLowerCase());
  const name = who.toLowerCase();
  if (COLOURS.includes(name)) return name;
  const spare = COLOURS.filter((colour) => !names.includes(colour));
  return spare[names.filter((other) => !COLOURS.includes(other)).indexOf(name)];
}

/**
 * @param {string} who
 * @param {string[]} sides
 */
export function whoTag(who, sides) {
  return el("span", { class: "who", "data-colour": colourOf(who, sides) }, who);
}

/** @param {Child[]} children */
export function secretBox(...children) {
  return el("div", "secret", el("p", "secret-label", icon("lock"), "Referee only"), ...children);
}

/**
 * Marks what one side knows and the others do not.
 * @param {string} words
 */
export function keptLabel(words) {
  return el("span", "kept-label", icon("unseen"), words);
}

/**
 * Boxes these, if only one side hears them.
 * @param {Audience} audience
 * @param {string[]} sides
 * @param {Child[]} children
 */
export function keptTo({ to }, sides, ...children) {
  if (!to) return children;
  return [el("div", { class: "kept", "data-colour": colourOf(to, sides) }, keptLabel(`${to} only`), ...children)];
}

/**
 * Boxes words that would give hidden units away.
 * @param {Child[]} children
 */
function unheardBox(...children) {
  return el("div", "secret", el("p", "secret-label", icon("unseen"), "Hidden units: do not read aloud"), ...children);
}

/**
 * With no title to share a line with, the name goes at the start of the text.
 * @param {{who?: string, title?: string}} subject
 * @param {HTMLElement[]} body
 * @param {string[]} sides
 */
export function headed({ who, title }, body, sides) {
  const tag = who && whoTag(who, sides);
  if (tag && !title && body.length > 0 && body[0].localName === "p") body[0].prepend(tag, " ");
  else if (tag || title) return [el("div", "event-head", tag, " ", title && el("h3", "event-title", title)), ...body];
  return body;
}

/**
 * @param {Entry} entry
 * @param {string[]} sides
 */
export function eventView(entry, sides) {
  const told = headed(entry, prose(entry.text), sides);
  const secret = prose(entry.secret || "");
  const dice = entry.dice && el("p", "dice", icon("die"), el("span", {}, entry.dice));
  // It may be there only to carry offers.
  if (told.length + secret.length === 0 && !dice) return null;
  const isAllSecret = entry.hidden || (!entry.text && secret.length > 0);
  const said = entry.unheard ? [unheardBox(...told)] : told;
  const parts = isAllSecret
    ? [secretBox(...told, ...secret, dice)]
    : [...keptTo(entry, sides, ...said), secret.length > 0 && secretBox(...secret), dice];
  return el("div", entry.aside ? "event aside" : "event", ...parts);
}

/**
 * The events of one command: its news, and then its reminders.
 * @param {Entry[]} entries
 * @param {string[]} sides
 */
export function commandView(entries, sides) {
  const inOrder = [...entries.filter((entry) => !entry.aside), ...entries.filter((entry) => entry.aside)];
  return inOrder.map((entry) => eventView(entry, sides));
}
