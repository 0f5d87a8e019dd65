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
  const details = [capitalised(kind), ...fields.filter((field) => !field.secret).map(fieldText)].filter(Boolean);
  const secrets = [
    ...fields.filter((field) => field.secret).map((field) => el("span", "unit-field", fieldText(field))),
    ...effects.filter((burden) => burden.hidden).map((burden) => burdenView(burden, unit)),
  ];
  return {
    mark: unit.hidden && keptLabel("Hidden"),
    details: details.length > 0 && el("span", "unit-details", details.join(" · ")),
    lines: [
      ...effects.filter((burden) => !burden.hidden).map((burden) => burdenView(burden, unit)),
      secrets.length > 0 && secretBox(...secrets),
    ],
  };
}

/** @param {Unit} unit */
export function unitParts(unit) {
  const { mark, details, lines } = unitFacts(unit);
  return [el("span", "unit-head", el("span", {}, el("strong", {}, unit.name), " ", mark), " ", details), ...lines];
}
