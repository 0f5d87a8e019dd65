/** @import {Entry} from "./types.js" */
import { byId, el, fill } from "./dom.js";

/** @type {string | null} */
let last = null;

/** @param {Entry} entry */
function spoken({ who, title, text, secret, hidden, unheard, to }) {
  const parts = [
    hidden && "Referee only",
    unheard && "Do not read aloud",
    to && `${to} only`,
    who,
    title,
    text,
    secret && (hidden ? secret : `Referee only: ${secret}`),
  ];
  return parts.filter(Boolean).join(": ").replace(/\*\*/g, "");
}

/**
 * Has a screen reader read out the newest command, unless it was already there when the view opened. The log itself
 * is no live region, because it is rebuilt whole.
 * @param {Entry[]} entries
 * @param {number} revision
 */
export function announce(entries, revision) {
  const key = JSON.stringify([revision, entries]);
  if (last !== null && key !== last) fill(byId("announcer"), ...entries.map((entry) => el("p", {}, spoken(entry))));
  last = key;
}

export function forgetAnnouncements() {
  last = null;
  fill(byId("announcer"));
}
