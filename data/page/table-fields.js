// What forms need to know of a game's tables.

/** @import {Args, GameTable, RefereeState, ShownField} from "./types.js" */
import { labelOf } from "./words.js";

export const SCHEDULES = [
  "each turn",
  "each turn, each side",
  "each turn, on 6",
  "each turn, each side, on 5-6",
  "every 2 turns",
  "at the start",
  "never",
];

const WHOLE_ROW = "The whole row";

/** @param {{name: string, title: string}} table */
export function tableTitle({ name, title }) {
  return title || labelOf(name.slice(name.indexOf(":") + 1));
}

/**
 * Each way in which the referee may name it.
 * @param {GameTable} table
 */
function namesOf({ name, title }) {
  return [name, name.slice(name.indexOf(":") + 1), title].filter(Boolean);
}

/**
 * They are there only for a table with columns, and then one must be chosen, so that a whole row is never logged unasked.
 * @param {RefereeState} state
 * @param {string} leader The field that names the table.
 * @param {ShownField[]} fields Its column and its shift.
 * @returns {ShownField[]}
 */
export function columnFields({ tables }, leader, [column, shift]) {
  const charts = tables.filter((table) => table.columns.length > 0);
  /** @param {(table: GameTable) => string[]} choicesOf */
  const following = (choicesOf) => {
    const choices = charts.flatMap((table) => namesOf(table).map((after) => ({ after, choices: choicesOf(table) })));
    return { follows: { field: leader, choices }, needsLeader: true };
  };
  const headings = following((table) => (table.needs_column ? table.columns : [...table.columns, WHOLE_ROW]));
  return [
    { ...column, ...headings, required: true, help: "Tap one, or type a ratio such as 14:5, or a number." },
    { ...shift, ...following(() => []), help: "Columns to the right, or with a minus to the left." },
  ];
}

/**
 * A menu, for a table whose rows have titles.
 * @param {RefereeState} state
 * @param {string} leader
 * @param {ShownField} row
 * @returns {ShownField}
 */
export function rowField({ tables }, leader, row) {
  const choices = tables.flatMap((table) => namesOf(table).map((after) => ({ after, choices: table.titles ?? [] })));
  return { ...row, open: false, follows: { field: leader, choices } };
}

/**
 * As the server takes them.
 * @param {Args} args
 */
export function withoutWholeRow(args) {
  return Object.fromEntries(Object.entries(args).filter(([name, value]) => name !== "column" || value !== WHOLE_ROW));
}
