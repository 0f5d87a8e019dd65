// Nobody can scroll a television. So each column takes the largest type in which it fits, and what does not fit in the
// smallest is cut into pages, which turn by themselves. A column that grows with its content, as on a
// phone, always fits.

/** @import {Child} from "./dom.js" */
import { el } from "./dom.js";

// Each is tried in turn. Its brevity is what is shown of a unit that has nothing wrong.
const STYLES = [
  ...[1.6, 1.45, 1.3, 1.15, 1].map((scale) => ({ scale, brevity: "all" })),
  ...[1.15, 1].map((scale) => ({ scale, brevity: "numbers" })),
  ...[1.15, 1].map((scale) => ({ scale, brevity: "names" })),
];
const WIDE_STYLES = [2.2, 1.9].map((scale) => ({ scale, brevity: "all" }));
const PAGE_MS = 12000;

/** @type {Map<string | null, number>} By its label, so that a column that is drawn afresh goes on from where it was. */
const pageShown = new Map();

/**
 * @param {string} name
 * @param {string} label
 * @param {Child} [head] Stays in view on every page.
 */
export function column(name, label, head) {
  const attributes = { class: `column column-${name}`, role: "group", "aria-label": label };
  return el("div", attributes, head, el("div", "leaf", el("div", "flow")), el("p", { class: "folio", hidden: true }));
}

/**
 * Where a column's content goes.
 * @param {Element} node
 */
export function flowOf(node) {
  return /** @type {HTMLElement} */ (node.querySelector(".flow"));
}

/** @param {Element} node */
function folioOf(node) {
  return /** @type {HTMLElement} */ (node.querySelector(".folio"));
}

/** @param {Element} node */
function roomIn(node) {
  return /** @type {HTMLElement} */ (node.querySelector(".leaf")).clientHeight;
}

/** @param {Element} node */
function fits(node) {
  return flowOf(node).scrollHeight <= roomIn(node);
}

/**
 * What a page must not end in the middle of, from the top of the flow: each line, and whatever is kept together.
 * @param {HTMLElement} flow
 * @param {number} room
 */
function unbreakables(flow, room) {
  const boxes = Array.from(flow.querySelectorAll(".unit, .event, .who, tr"), (each) => each.getBoundingClientRect());
  const walker = document.createTreeWalker(flow, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    range.selectNode(walker.currentNode);
    boxes.push(...Array.from(range.getClientRects()));
  }
  const origin = flow.getBoundingClientRect().top - flow.scrollTop;
  return boxes
    .filter(({ height }) => height > 0 && height < room / 2)
    .map(({ top, bottom }) => ({ top: top - origin, bottom: bottom - origin }))
    .sort((one, other) => other.top - one.top);
}

/**
 * Where each page starts, and then where the last ends.
 * @param {Element} node
 */
function cutsOf(node) {
  const [flow, room] = [flowOf(node), roomIn(node)];
  const boxes = fits(node) ? [] : unbreakables(flow, room);
  const cuts = [0];
  for (let start = 0; room > 0 && start + room < flow.scrollHeight; cuts.push(start)) {
    // They come from the bottom up, so each that is in the way moves the cut above itself.
    const cut = boxes.reduce((end, { top, bottom }) => (top < end && end < bottom - 1 ? top : end), start + room);
    start = cut > start + room / 4 ? Math.floor(cut) : start + room;
  }
  return [...cuts, flow.scrollHeight];
}

/**
 * @param {Element} node
 * @param {number} onwards By how many pages.
 */
function showPage(node, onwards) {
  const flow = flowOf(node);
  const cuts = cutsOf(node);
  const pages = cuts.length - 1;
  const page = ((pageShown.get(node.getAttribute("aria-label")) || 0) + onwards) % pages;
  pageShown.set(node.getAttribute("aria-label"), page);
  flow.style.height = pages > 1 ? `${cuts[page + 1] - cuts[page]}px` : "";
  flow.scrollTop = cuts[page];
  folioOf(node).textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
}

/**
 * What is marked "spare" is shown only as far as there is room for it.
 * @param {Element} node
 */
function useSpareRoom(node) {
  for (const spare of Array.from(node.querySelectorAll(".spare"))) {
    spare.classList.remove("no-room");
    if (fits(node)) continue;
    spare.classList.add("no-room");
    break;
  }
  node.classList.toggle("nothing-spare", !node.querySelector(".spare:not(.no-room)"));
}

/**
 * These all get one size of type.
 * @param {HTMLElement[]} nodes
 */
export function fitColumns(nodes) {
  for (const node of nodes) {
    folioOf(node).hidden = true;
    flowOf(node).style.height = "";
    node.classList.add("nothing-spare");
    node.querySelectorAll(".spare").forEach((spare) => spare.classList.add("no-room"));
  }
  const width = Math.min(...nodes.map((node) => node.getBoundingClientRect().width || innerWidth));
  for (const { scale, brevity } of width > innerWidth / 2 ? [...WIDE_STYLES, ...STYLES] : STYLES) {
    for (const node of nodes) {
      node.style.setProperty("--scale", String(scale));
      node.dataset.brevity = brevity;
    }
    if (nodes.every(fits)) break;
  }
  for (const node of nodes) {
    folioOf(node).hidden = fits(node);
    if (fits(node)) {
      node.classList.remove("nothing-spare");
      useSpareRoom(node);
    }
    showPage(node, 0);
  }
}

/** @param {Element} node */
export function backToFirstPage(node) {
  pageShown.delete(node.getAttribute("aria-label"));
}

/** @param {HTMLElement} board */
export function keepTurningPages(board) {
  setInterval(() => board.querySelectorAll(".column").forEach((node) => showPage(node, 1)), PAGE_MS);
}
