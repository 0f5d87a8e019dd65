/** @import {Field, OpenPick} from "./types.js" */

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Adds a full stop to words that do not end as a sentence does.
 * @param {string} text
 */
export function sentence(text) {
  return !text || /[.!?…。]["'’”)*]*$/.test(text) ? text : `${text}.`;
}

/**
 * "A, B and C".
 * @param {string[]} items
 * @param {string} [joiner]
 */
export function listed(items, joiner = "and") {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items[items.length - 1]}` : items.join("");
}

/** @param {{starts_on?: number, last_turn?: number}} effect */
function turnsOf({ starts_on: first, last_turn: last }) {
  if (first === undefined) return last === undefined ? "" : `Through turn ${last}`;
  if (last === undefined) return `Starts on turn ${first}`;
  return first === last ? `Turn ${first} only` : `Turns ${first} to ${last}`;
}

/**
 * When an effect is in force. Empty if nothing is known of that.
 * @param {{starts_on?: number, last_turn?: number, awaits?: string, until?: string}} effect
 */
export function timingOf(effect) {
  const { awaits, until, last_turn: last } = effect;
  const parts = [awaits && `Starts ${awaits}`, turnsOf(effect), until && (last === undefined ? until : `or ${until}`)];
  return capitalised(parts.filter(Boolean).join(", "));
}

/**
 * A name from the command line as a label: "murphy.each-turn" gives "Each turn". A word is taken for initials if it
 * has no vowel, or if the help writes it in capitals.
 * @param {string} name
 * @param {string} [help]
 */
export function labelOf(name, help = "") {
  const inHelp = help.split(/\W+/);
  const isInitials = (/** @type {string} */ word) =>
    /^[b-df-hj-np-tv-xz]{2,3}$/.test(word) || (word.length > 1 && inHelp.includes(word.toUpperCase()));
  const words = name.replace(/^murphy\./, "").split(/[-_]/);
  return capitalised(words.map((word) => (isInitials(word) ? word.toUpperCase() : word)).join(" "));
}

/**
 * Help is written for the command line, where a field is called COVER. Here it is called by its label. Two capitals
 * are more likely to be initials.
 * @param {string} help
 * @param {Field[]} fields
 */
export function withLabels(help, fields) {
  const names = fields.flatMap((field) => [field, ...field.parts]).map((field) => field.name);
  return help.replace(/\b[A-Z][A-Z-]+[A-Z]\b/g, (word) => {
    const name = word.toLowerCase();
    return names.includes(name) ? labelOf(name) : word;
  });
}

/**
 * A stop ends a sentence only before a capital, so "3 in. away" stays whole.
 * @param {string} text
 */
export function firstSentence(text) {
  const [first = ""] = /^.*?(?:[.!?](?= +['"‘“]?\p{Lu})|$)/mu.exec(text.trim()) || [];
  return first;
}

/**
 * Nothing before the first turn, since some games never have one.
 * @param {number} [turn]
 */
export function turnName(turn = 0) {
  return turn > 0 ? `Turn ${turn}` : "";
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * "2 units", or "1 unit (vehicle)".
 * @param {OpenPick} pick
 */
export function wanted({ count, kind }) {
  return `${counted(count, "unit")}${kind ? ` (${kind})` : ""}`;
}

/**
 * A message that starts with a file's name, or with dice, keeps its small letter.
 * @param {unknown} error
 */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return /^\p{L}+[,:]? /u.test(message) ? capitalised(message) : message;
}
