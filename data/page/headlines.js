// Commands and their results in a few words, with none of the command line's spelling.

/** @import {Entry} from "./types.js" */
import { firstSentence, turnName } from "./words.js";

const QUOTED_OR_OPTION = /(?<quoted>'[^']*'|"(?:[^"\\]|\\.)*")|(?:^| )--(?:murphy\.)?(?<option>[a-z][\w-]*)?=?/g;
const MOST_TITLES = 4;
const UNSAID = [undefined, "log", "command"];

/**
 * A saved game keeps each command as it would be typed: "fire --side Red" becomes "fire · side Red".
 * @param {string} line
 */
export function commandInWords(line) {
  const words = line.replace(QUOTED_OR_OPTION, (whole, quoted, option) => {
    if (quoted) return `“${quoted.slice(1, -1)}”`;
    return UNSAID.includes(option) ? "" : ` · ${option.replaceAll("-", " ")}${whole.endsWith("=") ? " " : ""}`;
  });
  return words.trim();
}

/**
 * @param {Entry} entry
 * @returns {Entry}
 */
export function inPageWords(entry) {
  return entry.remark ? { ...entry, secret: commandInWords(entry.secret ?? "") } : entry;
}

/** @param {Entry} entry */
function inBrief(entry) {
  const { who, title, text, secret } = inPageWords(entry);
  const words = title || firstSentence((text || secret || "").replaceAll("**", ""));
  return who ? `${who}: ${words}` : words;
}

/**
 * A command's result: the turn that it began and the last titles in its news, or else its first sentence.
 * @param {Entry[]} entries
 */
export function headline(entries) {
  const news = entries.filter((entry) => !entry.aside);
  const turn = news.slice(0, 1).filter((first) => first.turn && first.text.startsWith(turnName(first.turn)));
  const titled = news.filter((entry) => entry.title).slice(-MOST_TITLES);
  const told = [...new Set([...turn, ...titled].map(inBrief))];
  return told.length > 0 ? told.join(" · ") : inBrief(news[0] ?? entries[0]);
}
