// What the referee has gathered for a game, and the members of a request that bring it.

/** @import {Gathered, Preview} from "./setup-types.js" */
import { correctionLines } from "./corrections.js";

/** @returns {Gathered} */
export function nothingGathered() {
  return { packs: [], tables: [], units: [], schedules: new Map(), sameUnits: false, sameRules: false, args: {} };
}

/** @param {Gathered} gathered */
export function tablesRequest({ packs, tables, schedules, sameRules }) {
  if (sameRules) return { same_rules: true };
  const file = tables.map((each) => ({
    name: each.name,
    data: each.data,
    reading: { ...each.reading, corrections: correctionLines(each) },
  }));
  return { pack: packs, file, when: [...schedules].map(([table, schedule]) => ({ table, schedule })) };
}

/** @param {Gathered} gathered */
export function unitsRequest({ units, sameUnits }) {
  return { units: units.map(({ name, data, side }) => ({ name, data, side })), same_units: sameUnits };
}

/**
 * A table may have gone with its file, or with a change to it.
 * @param {Gathered} gathered
 * @param {Preview} preview
 * @returns {boolean} Whether any was dropped.
 */
export function dropIdleSchedules({ schedules }, { files }) {
  const handles = files.flatMap((file) => file.tables.map((table) => table.handle));
  return [...schedules.keys()].filter((handle) => !handles.includes(handle) && schedules.delete(handle)).length > 0;
}
