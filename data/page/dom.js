// Every node is built here, and strings only ever become text nodes, so nothing that a user writes is parsed as HTML.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...present(children));
  return node;
}

/**
 * @param {Attributes | string} attributes
 * @param {() => unknown} act
 * @param {Child[]} children
 */
export function button(attributes, act, ...children) {
  const node = el("button", attributes, ...children);
  node.type = "button";
  node.addEventListener("click", () => act());
  return node;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.textContent = "";
  parent.append(...present(children));
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}

let idsGiven = 0;

export function newId() {
  return `id-${++idsGiven}`;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds a part of the page only if its data has changed, and gives the focus back to the control with the same
 * `data-key`. Otherwise every move would lose a keyboard user's place.
 * @param {HTMLElement} parent
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function redraw(parent, data, build) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  const focused = parent.querySelector(":focus");
  const key = focused && focused.getAttribute("data-key");
  fill(parent, ...build());
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * A heading and what is under it, or nothing if there is nothing to put there.
 * @param {string} heading
 * @param {string} className
 * @param {Child[]} children
 */
export function section(heading, className, children) {
  if (present(children).length === 0) return null;
  return el("section", "section", el("h2", "heading", heading), el("div", className, ...children));
}
