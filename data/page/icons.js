import { el } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

// Strokes on a grid of 24 by 24. A stroke of almost no length is a dot.
const PATHS = {
  actions: "M13 3 5 13.5h6L10 21l9-11h-6z",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  chart: "M4 4v16M8 7h8M8 12h12M8 17h5",
  close: "M6 6l12 12M18 6 6 18",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  log: "M5 6h14M5 12h14M5 18h9",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  units: "M3 6h18v12H3zM3 6l18 12M21 6 3 18",
  unseen: "M3 9q4 6 9 6t9-6M6.5 13 4 16.5M12 15v4M17.5 13l2.5 3.5",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

/**
 * Murphy's own picture, which is the page's icon.
 * @param {string} [look]
 */
export function emblem(look) {
  const { href } = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  return el("img", { class: look, src: href, alt: "" });
}
