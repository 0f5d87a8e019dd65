/** @import {Control} from "./types.js" */
import { button, el } from "./dom.js";

/**
 * @param {string} name
 * @param {string | undefined} note
 * @param {() => void} act
 */
export function chip(name, note, act) {
  return button("chip", act, name, note && " ", note && el("small", {}, `(${note})`));
}

/**
 * Choices to tap on and off. It reads as their values in the order in which they were tapped, and shows that order
 * as `data-order`. With room for one, a tap replaces the choice; with room for more, a tap past the limit does nothing.
 * @param {{name: string, handle: string, note?: string}[]} choices
 * @param {number} most
 * @param {string[]} [initial]
 * @returns {Control<string[]>}
 */
export function chips(choices, most, initial = []) {
  let chosen = initial.filter((handle) => choices.some((choice) => choice.handle === handle));
  const buttons = choices.map(({ name, handle, note }) => chip(name, note, () => toggle(handle)));
  const node = el("div", "chips", ...buttons);

  function show() {
    buttons.forEach((each, index) => {
      const place = chosen.indexOf(choices[index].handle) + 1;
      each.setAttribute("aria-pressed", String(place > 0));
      each.dataset.order = place > 0 ? String(place) : "";
    });
  }

  /** @param {string} handle */
  function toggle(handle) {
    if (chosen.includes(handle)) chosen = chosen.filter((other) => other !== handle);
    else if (most === 1) chosen = [handle];
    else if (chosen.length < most) chosen = [...chosen, handle];
    show();
    node.dispatchEvent(new Event("input", { bubbles: true }));
  }

  show();
  return { node, read: () => chosen };
}
