// A form plays only in the game as it stood when the form was shown.

/** @import {RefereeState, Table} from "./types.js" */
import { commandsOf } from "./entries.js";
import { identityOf } from "./habits.js";
import { headline } from "./headlines.js";
import { isRefusal, Refusal } from "./server.js";
import { sentence } from "./words.js";

const MOST_TOLD = 3;

/**
 * @param {RefereeState} before
 * @param {RefereeState} now
 */
function newsSince(before, now) {
  const count = now.revision - before.revision;
  const latest = commandsOf(now).slice(0, Math.max(Math.min(count, MOST_TOLD), 1));
  const lines = latest.reverse().map((entries) => `• ${sentence(headline(entries))}`);
  return [count > MOST_TOLD ? "The latest:" : "Since then:", ...lines].join("\n");
}

/**
 * A way to send that holds to the present revision. If the game has moved on, it tells the referee what has happened,
 * and then holds to that.
 * @param {Table} table
 * @returns {Table["send"]}
 */
export function tiedTo(table) {
  let shown = table.state();
  return async (route, request) => {
    try {
      return await table.send(route, { ...request, revision: shown.revision });
    } catch (error) {
      const now = table.state();
      if (!isRefusal(error, 409) || now.revision === shown.revision || identityOf(now) !== identityOf(shown))
        throw error;
      const news = newsSince(shown, now);
      shown = now;
      throw new Refusal(`Not played: the game has moved on. ${news}\nIf you still want this, tap again.`, 409);
    }
  };
}

/**
 * The same, for what makes no sense once the game has moved on, such as to end the effect that was shown.
 * @param {Table} table
 * @param {number} [revision]
 * @returns {Table["send"]}
 */
export function pinnedTo(table, revision = table.state().revision) {
  return (route, request) => table.send(route, { ...request, revision });
}
