/** @import {Child} from "./dom.js" */
/** @import {AnyEffect, State} from "./types.js" */
import { el } from "./dom.js";
import { sidesOf } from "./entries.js";
import { headed, keptTo, secretBox } from "./event-view.js";
import { prose, withBold } from "./prose.js";
import { labelOf, listed, sentence, timingOf } from "./words.js";

/** @param {(string | false)[]} texts */
function badges(...texts) {
  const all = texts.flatMap((text) => (text ? [el("span", "badge", text)] : []));
  return all.length > 0 && el("div", "badges", ...all);
}

/** @param {AnyEffect} effect */
function bodyOf({ marks, text }) {
  if (marks.length === 0) return prose(text);
  return marks.map((mark) => el("p", {}, `On ${listed(mark.units)}: `, ...withBold(sentence(mark.text))));
}

/**
 * @param {number | undefined} lastTurn
 * @param {number} turn
 */
function turnsLeft(lastTurn, turn) {
  if (lastTurn === undefined) return "";
  return lastTurn <= turn ? "Last turn" : `${lastTurn - turn} more ${lastTurn - turn === 1 ? "turn" : "turns"}`;
}

/**
 * @param {AnyEffect} effect
 * @param {State} state
 * @param {Child} [controls]
 */
export function effectView(effect, state, controls) {
  const { copies, secret = "", secret_timer: isTimerSecret, triggers = [] } = effect;
  const sides = sidesOf(state);
  // Only the referee's has controls, and only his screen has room to count the turns as well.
  const isCounted = Boolean(controls) && !effect.starts_on;
  const timer = [timingOf(effect), isCounted && turnsLeft(effect.last_turn, state.game ? state.game.turn : 0)];
  const counts = [copies > 1 && `Applies ${copies} times`, effect.to_pick > 0 && "Units yet to be picked"];
  const told = [...headed(effect, bodyOf(effect), sides), badges(...counts, ...(isTimerSecret ? [] : timer))];
  const happenings = triggers.map((name) => labelOf(name));
  const waits = triggers.length > 0 && el("p", {}, `Waits for: ${listed(happenings, "or")}.`);
  const kept = [...prose(secret), waits, isTimerSecret && badges(...timer)].filter(Boolean);
  const parts = effect.hidden
    ? [secretBox(...told, ...kept)]
    : [...keptTo(effect, sides, ...told), kept.length > 0 && secretBox(...kept)];
  return el("div", "event", ...parts, controls);
}
