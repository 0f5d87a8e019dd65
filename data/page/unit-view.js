/** @import {Burden, Unit} from "./types.js" */
import { el } from "./dom.js";
import { keptLabel, secretBox } from "./event-view.js";
import { withBold } from "./prose.js";
import { capitalised, sentence, timingOf } from "./words.js";

/** @param {Unit["fields"][number]} field */
export function fieldText({ name, value }) {
  return `${name}: ${value}`;
}

/**
 * @param {Burden} burden
 * @param {Unit} unit
 */
function burdenView(burden, unit) {
  const words = [burden.title && `${burden.title}:`, sentence(burden.text), sentence(timingOf(burden))];
  // All that is on a hidden unit is its side's alone, and the unit's own mark says so.
  const label = burden.to && !unit.hidden && keptLabel(`${burden.to} only`);
  return el("span", "unit-effect", label, label && " ", ...withBold(words.filter(Boolean).join(" ")));
}

/**
 * All that this viewer knows of a unit, but for its name.
 * @param {Unit} unit
 */
export function unitFacts(unit) {
  const { kind, fields, effects } = unit;
  const known = fields.filter((field) => !field.secret);
  // Where room is short, the board keeps the numbers, which are what changes.
  const facts = [
    ...(kind ? [el("span", "unit-word", capitalised(kind))] : []),
    ...known.map((field) => el("span", /\d/.test(field.value) ? "unit-number" : "unit-word", fieldText(field))),
  ];
  const details = facts.flatMap((fact, index) => (index > 0 ? [el("span", "unit-dot", " · "), fact] : [fact]));
  const secrets = [
    ...fields.filter((field) => field.secret).map((field) => el("span", "unit-field", fieldText(field))),
    ...effects.filter((burden) => burden.hidden).map((burden) => burdenView(burden, unit)),
  ];
  return {
    mark: unit.hidden && keptLabel("Hidden"),
    details: details.length > 0 && el("span", "unit-details", ...details),
    lines: [
      ...effects.filter((burden) => !burden.hidden).map((burden) => burdenView(burden, unit)),
      secrets.length > 0 && secretBox(...secrets),
    ],
  };
}

/**
 * A field such as "7/10" tells that some of it is gone.
 * @param {Unit} unit
 */
function isHurt({ fields }) {
  return fields.some(({ value }) => {
    const [, left, full] = /^(-?\d+) ?(?:\/|of) ?(\d+)$/.exec(value) || [];
    return Number(left) < Number(full);
  });
}

/** @param {Unit} unit */
export function isSound(unit) {
  return unit.effects.length === 0 && !unit.hidden && !isHurt(unit);
}

/**
 * @param {Unit} unit
 * @param {string} [acting] The name of the unit whose go it is.
 */
export function unitLook(unit, acting) {
  const looks = [unit.hidden && "unit-hidden", isHurt(unit) && "unit-hurt", unit.name === acting && "unit-acting"];
  return ["unit", ...looks].filter(Boolean).join(" ");
}

/**
 * @param {Unit} unit
 * @param {string} [acting]
 */
export function unitParts(unit, acting) {
  const { mark, details, lines } = unitFacts(unit);
  const go = unit.name === acting && el("span", "acts-now", "Acts now");
  return [el("span", "unit-head", el("span", {}, el("strong", {}, unit.name), " ", go, mark), " ", details), ...lines];
}
