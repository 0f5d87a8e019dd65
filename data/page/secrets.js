// Hiding and revealing. Undo cannot make the players forget, so nothing is told with a single tap.

/** @import {Effect, Table, Unit} from "./types.js" */
import { confirmed } from "./dialog.js";
import { commandNamed } from "./forms.js";

/**
 * @param {Table} table
 * @param {Unit} unit
 */
export function hideOrReveal(table, { side, name, hidden }) {
  const action = commandNamed(table.state(), hidden ? "reveal" : "unit hide")?.action;
  // With its side, the name cannot be taken for an effect's.
  return table.send("play", { action, args: { name: `${side}:${name}` } });
}

/**
 * @param {Table} table
 * @param {Effect} effect
 * @param {string} title
 */
export async function revealEffect(table, { name }, title) {
  if (!(await confirmed(`Reveal ${title}?`, "All the players will be told of it.", "Reveal it"))) return;
  await table.send("play", { action: commandNamed(table.state(), "reveal")?.action, args: { name, effect: true } });
}

/** @param {Table} table */
export async function tellLastSecret(table) {
  const state = table.state();
  const warning = "All the players will be told the secret of the last command that had one.";
  if (!(await confirmed("Tell the last secret?", warning, "Tell them"))) return;
  // A secret that came while the referee was deciding is not the one that he meant.
  await table.send("play", { action: commandNamed(state, "reveal")?.action, revision: state.revision });
}
