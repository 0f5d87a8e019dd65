// Controls that take effect as soon as they are changed.

import { el } from "./dom.js";

/**
 * @param {[string, string][]} choices Each value, and its label.
 * @param {string} value
 */
export function menuOf(choices, value) {
  const node = el("select", {}, ...choices.map(([each, label]) => el("option", { value: each }, label)));
  node.value = value;
  return node;
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {(value: string) => void} take
 */
export function setting(label, input, take) {
  input.setAttribute("aria-label", label);
  input.addEventListener("change", () => take(input.value.trim()));
  // Enter would start the game before its preview had been seen.
  input.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
    event.preventDefault();
    input.blur();
  });
  return el("label", "part", el("span", {}, label), input);
}
