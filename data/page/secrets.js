// Hiding and revealing. Undo cannot make the players forget, so nothing is told with a single tap.

/** @import {Effect, LastSecret, Table, Unit} from "./types.js" */
import { confirmed } from "./dialog.js";
import { el } from "./dom.js";
import { sidesOf } from "./entries.js";
import { commandView } from "./event-view.js";
import { commandNamed } from "./forms.js";
import { get } from "./server.js";
import { pinnedTo } from "./tie.js";

/**
 * @param {Table} table
 * @param {Table["send"]} send
 * @param {Unit} unit
 */
export function hideOrReveal(table, send, { side, name, hidden }) {
  const action = commandNamed(table.state(), hidden ? "reveal" : "unit hide")?.action;
  // With its side, the name cannot be taken for an effect's.
  return send("play", { action, args: { name: `${side}:${name}` } });
}

/**
 * @param {Table} table
 * @param {Effect} effect
 * @param {string} title
 */
export async function revealEffect(table, { name }, title) {
  const send = pinnedTo(table);
  if (!(await confirmed(`Reveal ${title}?`, "All the players will be told of it.", "Reveal it"))) return;
  await send("play", { action: commandNamed(table.state(), "reveal")?.action, args: { name, effect: true } });
}

/** @param {Table} table */
export async function tellLastSecret(table) {
  const state = table.state();
  const { revision, events } = /** @type {LastSecret} */ (await table.inPrivate(get("page/last-secret")));
  const quote = el("div", "card command", ...commandView(events, sidesOf(state)));
  if (
    !(await confirmed("Tell the last secret?", "All the players, of every side, will hear this:", "Tell them", quote))
  )
    return;
  // A secret that came while the referee was deciding is not the one that he meant.
  await table.send("play", { action: commandNamed(state, "reveal")?.action, revision });
}
