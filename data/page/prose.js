import { cellsOf } from "./columns.js";
import { el } from "./dom.js";

const PHONE_CHARACTERS = 40;

/** @param {string} text */
export function withBold(text) {
  return text.split(/\*\*(.+?)\*\*/).map((piece, index) => (index % 2 ? el("strong", {}, piece) : piece));
}

/**
 * Splits text into runs of lines that are either all prose or all drawing. A blank line ends a run.
 * @param {string} text
 */
function runsOf(text) {
  /** @type {{drawn: boolean, lines: string[]}[]} */
  const runs = [];
  let isOpen = false;
  for (const line of text.split("\n")) {
    const drawn = line.startsWith(" ");
    const last = runs[runs.length - 1];
    if (line && isOpen && last.drawn === drawn) last.lines.push(line);
    else if (line) runs.push({ drawn, lines: [line] });
    isOpen = line !== "";
  }
  return runs;
}

/** @param {string[][]} cells */
function table(cells) {
  const longestUnbroken = PHONE_CHARACTERS / cells[0].length;
  const cellView = (/** @type {string} */ cell) => el("td", { class: cell.length <= longestUnbroken && "short" }, cell);
  const rows = cells.map((row) => el("tr", {}, ...row.map(cellView)));
  return el("div", "drawing-frame", el("table", "lined-up", ...rows));
}

/** @param {string[]} lines */
function drawing(lines) {
  const cells = cellsOf(lines);
  if (cells) return table(cells);
  const node = el("pre", "drawing", lines.map((line) => line.slice(1)).join("\n"));
  // The style sheet shrinks the type until the longest line fits, within reason.
  node.style.setProperty("--columns", String(lines.reduce((most, line) => Math.max(most, line.length), 1)));
  return el("div", "drawing-frame", node);
}

/**
 * An event's text as paragraphs. Lines that start with a space are a drawing, and keep their columns.
 * @param {string} text
 */
export function prose(text) {
  return runsOf(text).map(({ drawn, lines }) => (drawn ? drawing(lines) : el("p", {}, ...withBold(lines.join("\n")))));
}
