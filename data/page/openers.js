// A pack lists its actions in the order of play, so those before the usual next step may be wanted first.

/** @import {RefereeState, Table} from "./types.js" */
import { section } from "./dom.js";
import { formTile } from "./tiles.js";

/** @param {RefereeState} state */
export function openersOf({ actions, next, game, marks }) {
  const hasBegun = game?.turn || marks.some(({ command, preparation }) => command && !preparation);
  const usual = actions.findIndex((form) => form.action === next?.action);
  if (hasBegun || usual < 0) return [];
  return actions.slice(0, usual).filter((form) => !form.played_by_new && !form.fields.some((field) => field.required));
}

/** @param {Table} table */
export function openersSection(table) {
  const tiles = openersOf(table.state()).map((form) => formTile(table, form));
  return section("You might start with", "stack", tiles);
}
