// The fields of Murphy's own forms that name a unit. The referee must see whose each one is, and whether it is hidden.

/** @import {Field, Form, RefereeState, ShownField, Unit} from "./types.js" */

/**
 * A few words for each unit's handle.
 * @param {RefereeState["standing"]["units"]} units
 */
export function unitNotes(units) {
  return new Map(
    units.map(({ handle, side, hidden }) => [handle, [side, hidden && "hidden"].filter(Boolean).join(", ")]),
  );
}

/**
 * What a field can be given, if it takes a side or a target as well as a unit.
 * @param {RefereeState["standing"]} standing
 * @returns {Partial<ShownField>}
 */
export function anyone({ sides, units }) {
  return {
    open: true,
    isMinor: true,
    choices: [...sides, ...units.map((unit) => unit.handle)],
    notes: unitNotes(units),
  };
}

/**
 * A name can still be typed, for an action that is meant for the fallen.
 * @param {Field} field
 * @param {RefereeState["standing"]} standing
 * @returns {Field}
 */
export function withoutTheLost(field, { units, lost }) {
  const isNamed = (/** @type {string} */ name) => (/** @type {Unit} */ unit) => [unit.name, unit.handle].includes(name);
  const choices = field.choices.filter((name) => !lost.some(isNamed(name)) || units.some(isNamed(name)));
  return choices.length > 0 && choices.length < field.choices.length ? { ...field, choices, open: true } : field;
}

/**
 * @param {RefereeState} state
 * @param {Form} form One of Murphy's own.
 * @returns {ShownField[]}
 */
export function withUnits({ standing }, { label, fields }) {
  const takesAnyone = (/** @type {Field} */ { name }) =>
    ["effect on", "roll for", "unit change name"].includes(`${label} ${name}`);
  const notes = unitNotes(label === "unit return" ? standing.lost : standing.units);
  return fields.map((field) => {
    if (takesAnyone(field)) return { ...field, ...anyone(standing) };
    return field.name === "name" && (label.startsWith("unit ") || label === "pick") ? { ...field, notes } : field;
  });
}
