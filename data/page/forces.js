// What the players' board shows of each side: its score, which is always in view, and its units.

/** @import {Entry, State, Unit} from "./types.js" */
import { el, fill } from "./dom.js";
import { sidesOf } from "./entries.js";
import { colourOf, eventView, whoTag } from "./event-view.js";
import { column, flowOf } from "./pager.js";
import { withBold } from "./prose.js";
import { fieldText, isSound, unitLook, unitParts } from "./unit-view.js";

const LONGEST_SCORE = 120;
const MOST_SCORES = 8;
const MOST_COLUMNS = 6;

/**
 * The lines of the pack's status that are brief enough to stay at the top.
 * @param {State} state
 */
function briefStatus({ standing }) {
  const isBrief = (/** @type {Entry} */ { title, text, to }) =>
    !title && !to && text.length <= LONGEST_SCORE && !text.includes("\n");
  return standing.status.filter(isBrief).slice(0, MOST_SCORES);
}

/** @param {State} state */
export function scoreLines(state) {
  const sides = sidesOf(state);
  const lines = [
    ...state.standing.side_fields.map(({ side, fields }) => ({ who: side, text: fields.map(fieldText).join(" · ") })),
    ...briefStatus(state).map(({ who = "", text }) => ({ who, text })),
  ];
  return [...sides, ""].map((who) => {
    const texts = lines.filter((line) => line.who === who).map((line) => line.text);
    return (
      texts.length > 0 &&
      el("p", {}, who && whoTag(who, sides), " ", ...withBold(texts.join(" · ").replace(/\. · /g, ". ")))
    );
  });
}

/**
 * The rest of the pack's status, as far as it is about this side; or else about none.
 * @param {State} state
 * @param {string} [side]
 */
export function otherStatus(state, side) {
  const brief = briefStatus(state);
  const ownerOf = (/** @type {Entry} */ { who }) => (who && state.standing.sides.includes(who) ? who : undefined);
  return state.standing.status.filter((event) => !brief.includes(event) && ownerOf(event) === side);
}

/**
 * @param {string} look
 * @param {HTMLElement[]} items
 */
function run(look, items) {
  return items.length > 0 && el("div", look, ...items.flatMap((item) => [item, " "]));
}

/**
 * Those that need a look come first, and then the others in a run, unless the pack's status lists them.
 * @param {State} state
 * @param {string} side
 */
function forceParts(state, side) {
  const { acting } = state;
  const isOwn = (/** @type {Unit} */ unit) => unit.side === side;
  const view = (/** @type {Unit} */ unit) => el("div", unitLook(unit, acting), ...unitParts(unit, acting));
  const actor = state.standing.units.filter((unit) => isOwn(unit) && unit.name === acting);
  const units = state.standing.units.filter((unit) => isOwn(unit) && unit.name !== acting);
  const lost = state.standing.lost.filter(isOwn).map(({ name }) => el("s", "lost-unit", name));
  const [status, sound] = [otherStatus(state, side), units.filter(isSound)];
  const isInStatus = (/** @type {Unit} */ { name }) => status.some(({ text }) => text.includes(name));
  return [
    run("troubled", [...actor, ...units.filter((unit) => !isSound(unit))].map(view)),
    ...status.map((event) => eventView({ ...event, who: undefined }, [])),
    run("sound", sound.every(isInStatus) ? [] : sound.map(view)),
    run("fallen", lost.length > 0 ? [el("span", "heading", "Lost"), ...lost] : []),
  ].filter(Boolean);
}

/**
 * A column for each side that has anything to show, or one for them all if they are too many.
 * @param {State} state
 */
export function forceColumns(state) {
  const { sides: seated, units, lost } = state.standing;
  const sides = sidesOf(state);
  const forces = Array.from(new Set([...seated, ...[...units, ...lost].map((unit) => unit.side)]))
    .map((side) => ({
      side,
      parts: forceParts(state, side),
      head: side && el("h2", "force-head", whoTag(side, sides)),
    }))
    .filter(({ parts }) => parts.length > 0);
  if (forces.length > MOST_COLUMNS) {
    const all = column("force", "Units");
    fill(flowOf(all), ...forces.flatMap(({ head, parts }) => [head, ...parts]));
    return [all];
  }
  return forces.map(({ side, head, parts }) => {
    const node = column("force", `Units of ${side}`, head);
    node.dataset.colour = colourOf(side, sides) || "";
    fill(flowOf(node), ...parts);
    return node;
  });
}
