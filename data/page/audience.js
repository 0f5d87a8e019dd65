// Who hears a note, an effect or a roll. The server has a flag and a side for this, which must not both be given.

/** @import {Args, Control, Field} from "./types.js" */
import { button, el } from "./dom.js";

const NAMES = ["public", "secret", "to"];

/** @param {Field} field */
export function isOfAudience({ name }) {
  return NAMES.includes(name);
}

/**
 * @param {Field[]} fields
 * @param {Args} presets
 * @returns {Control<Args>}
 */
export function audienceControl(fields, presets) {
  const isUsuallySecret = fields.some((field) => field.name === "public");
  const sides = fields.find((field) => field.name === "to")?.choices ?? [];
  /** @type {{label: string, args: Args}[]} */
  const options = [
    { label: "Everyone", args: isUsuallySecret ? { public: true } : {} },
    ...sides.map((side) => ({ label: `${side} only`, args: { to: side } })),
    { label: "Referee only", args: isUsuallySecret ? {} : { secret: true } },
  ];
  const preset = options.findIndex(({ args }) => NAMES.every((name) => args[name] === presets[name]));
  // Presets that make no sense must not make a secret public.
  let chosen = preset < 0 ? options.length - 1 : preset;
  const buttons = options.map(({ label }, index) => button("chip", () => choose(index), label));
  const node = el("fieldset", "field", el("legend", "label", "Who hears it"), el("div", "chips", ...buttons));

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    buttons.forEach((chip, at) => chip.setAttribute("aria-pressed", String(at === chosen)));
    node.dispatchEvent(new Event("input", { bubbles: true }));
  }

  choose(chosen);
  return { node, read: () => options[chosen].args };
}
