/** @import {Entry, State} from "./types.js" */

/**
 * The log as commands, newest first, each with its entries in the order in which they happened.
 * @param {Pick<State, "log" | "marks">} state
 */
export function commandsOf({ log, marks }) {
  /** @type {Entry[][]} */
  const commands = [];
  log.forEach((event, index) => {
    if (marks[index].first || commands.length === 0) commands.push([]);
    commands[commands.length - 1].push({ ...event, ...marks[index] });
  });
  return commands.reverse();
}

/**
 * What an undo leaves in the log has no command, and is no part of the game.
 * @param {Entry[]} entries
 */
export function wasPlayed([first]) {
  return Boolean(first.command);
}

/**
 * Whoever gets a colour: the sides, and then anyone else of whom the pack's status speaks.
 * @param {State} state
 */
export function sidesOf({ standing: { sides, status } }) {
  return [...new Set([...sides, ...status.flatMap((event) => event.who || [])])];
}
