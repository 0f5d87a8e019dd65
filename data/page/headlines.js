// Commands and their results in a few words, with none of the command line's spelling.

/** @import {Entry} from "./types.js" */
import { firstSentence } from "./words.js";

const QUOTED_OR_OPTION = /(?<quoted>'[^']*'|"(?:[^"\\]|\\.)*")|(?:^| )--(?:murphy\.)?(?<option>[a-z][\w-]*)?=?/g;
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

/**
 * A command's result: the first title in its news, or else the first sentence.
 * @param {Entry[]} entries
 */
export function headline(entries) {
  const news = entries.filter((entry) => !entry.aside);
  const { who, title, text, secret } = inPageWords(news.find((entry) => entry.title) ?? news[0] ?? entries[0]);
  const words = title || firstSentence((text || secret || "").replaceAll("**", ""));
  return who ? `${who}: ${words}` : words;
}
