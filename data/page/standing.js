// How things stand: the pack's own status, the effects in force and the units.

/** @import {Child} from "./dom.js" */
/** @import {State, Unit} from "./types.js" */
import { button, el, section } from "./dom.js";
import { effectView } from "./effect-view.js";
import { sidesOf } from "./entries.js";
import { colourOf, eventView, whoTag } from "./event-view.js";
import { fieldText, unitLook, unitParts } from "./unit-view.js";

/** @param {State} state */
export function statusSection(state) {
  const sides = sidesOf(state);
  const rows = state.standing.status.map((event) => eventView(event, sides));
  const scores = state.standing.side_fields.map(({ side, fields }) =>
    el("div", "event", el("p", {}, side && whoTag(side, sides), " ", fields.map(fieldText).join(" · "))),
  );
  return section("How things stand", "card rows", [...rows, ...scores]);
}

/**
 * @param {State} state
 * @param {Child[]} [controls] Those of each effect, at the same index.
 */
export function effectsSection(state, controls = []) {
  const rows = state.standing.effects.map((effect, index) => effectView(effect, state, controls[index]));
  return section("In force", "card rows", rows);
}

/**
 * @param {Unit} unit
 * @param {string | undefined} acting
 * @param {(unit: Unit) => void} open
 */
function unitRow(unit, acting, open) {
  const attributes = { class: unitLook(unit, acting), "data-key": `${unit.side}:${unit.name}` };
  return button(attributes, () => open(unit), ...unitParts(unit, acting));
}

/**
 * @param {State} state
 * @param {(unit: Unit) => void} open What a tap on a unit does.
 */
export function unitsSection(state, open) {
  const sides = sidesOf(state);
  const { units } = state.standing;
  const forces = [...new Set(units.map((unit) => unit.side))].map((side) => {
    const rows = units.filter((unit) => unit.side === side).map((unit) => unitRow(unit, state.acting, open));
    const attributes = { class: "card force", "data-colour": colourOf(side, sides) };
    return el("div", attributes, side && el("h3", {}, whoTag(side, sides)), ...rows);
  });
  return section("Units", "stack", forces);
}
