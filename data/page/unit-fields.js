// The fields of Murphy's own forms that name a unit. The referee must see whose each one is, and whether it is hidden.

/** @import {Field, Form, RefereeState, ShownField} from "./types.js" */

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
  return { open: true, choices: [...sides, ...units.map((unit) => unit.handle)], notes: unitNotes(units) };
}

/**
 * @param {RefereeState} state
 * @param {Form} form One of Murphy's own.
 * @returns {ShownField[]}
 */
export function withUnits({ standing, lost_units: lost }, { label, fields }) {
  const takesAnyone = (/** @type {Field} */ { name }) =>
    ["effect on", "roll for", "unit change name"].includes(`${label} ${name}`);
  const notes = unitNotes(label === "unit return" ? lost : standing.units);
  return fields.map((field) => {
    if (takesAnyone(field)) return { ...field, ...anyone(standing) };
    return field.name === "name" && (label.startsWith("unit ") || label === "pick") ? { ...field, notes } : field;
  });
}
