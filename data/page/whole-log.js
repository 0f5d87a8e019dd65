// All of the referee's log, back to the start, with a way to find things in it.

/** @import {Entry, Table, WholeLog} from "./types.js" */
import { chips } from "./chips.js";
import { commandCard, underTurns } from "./command-cards.js";
import { Dialog } from "./dialog.js";
import { button, el, fill } from "./dom.js";
import { commandsOf, sidesOf } from "./entries.js";
import { get } from "./server.js";

const AT_A_TIME = 100;

/** @type {Record<string, (entries: Entry[]) => boolean>} */
const KINDS = {
  Notes: ([first]) => Boolean(first.note),
  Secrets: (entries) => entries.some(({ hidden, secret, to, remark }) => !remark && (hidden || secret || to)),
};

/** @param {Entry[]} entries */
function wordsIn(entries) {
  const texts = entries.flatMap(({ who, title, text, secret }) => [who, title, text, secret]);
  return texts.join(" ").toLowerCase();
}

/** @param {Table} table */
export async function openWholeLog(table) {
  const commands = commandsOf(/** @type {WholeLog} */ (await table.inPrivate(get("page/log"))));
  const sides = sidesOf(table.state());
  const search = el("input", { type: "search", "aria-label": "Find", placeholder: "Find…" });
  const named = Object.keys(KINDS).map((name) => ({ name, handle: name }));
  const kind = chips(named, 1);
  const [tally, results] = [el("p", { class: "help", role: "status" }), el("div", "stack")];
  let isOldestFirst = false;
  const flip = button("button quiet", () => show(AT_A_TIME, !isOldestFirst));

  function show(most = AT_A_TIME, oldestFirst = isOldestFirst) {
    isOldestFirst = oldestFirst;
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = commands.filter((entries) => {
      const words = wordsIn(entries);
      return kind.read().every((name) => KINDS[name](entries)) && wanted.every((word) => words.includes(word));
    });
    const shown = (isOldestFirst ? found.reverse() : found).slice(0, most);
    const cards = shown.map((entries) => commandCard(entries, sides));
    const more = found.length > most && button("button wide", () => show(most + AT_A_TIME), "Show more");
    tally.textContent = `${found.length} of ${commands.length} entries.`;
    flip.textContent = isOldestFirst ? "Newest first" : "Oldest first";
    fill(results, ...underTurns(shown, cards), more);
  }

  const filters = el("div", "stack", search, el("div", "chips", kind.node, flip), tally);
  filters.addEventListener("input", () => show());
  show();
  new Dialog("The whole log", { isTall: true }).open([filters, results]);
}
