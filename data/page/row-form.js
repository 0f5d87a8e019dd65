// One row of an event table, as labelled fields.

/** @import {SheetRow} from "./setup-types.js" */
import { Dialog, submitButton } from "./dialog.js";
import { el, newId } from "./dom.js";
import { folded } from "./fields.js";

const LETTERS_TO_A_LINE = 34;
const HAS_STEPS =
  "This row does more than these fields can say. If you change it, it will do only what you write here.";
/** The other fields are folded away, unless the row fills them in. */
const USUAL = ["Copies", "Event", "Description", "Effect", "Target", "Lasts"];

/** @type {Record<string, string>} By heading. */
const HINTS = {
  Description: "The story, which is read out once.",
  Effect: "What it does, which is recalled while it lasts. Murphy rolls dice that are written as [[2d6]].",
  Target: "Whom it falls on. Such as: 1 unit; d3 infantry; each unit on 6; 1 unit, owner picks; each side",
  Lasts: "Empty if it is over at once. Such as: 2 turns; game; until rallied; until 6 on d6",
  Starts: "Empty if it starts at once. Such as: next turn; on turn 4; on 5-6",
  Change: "What it does to a field of the units. Such as: Men -1; lost; VP +2",
  Then: "A table to roll next, or: again",
  "Each turn": "Words to say as each turn starts, while it lasts.",
  Group: "A word such as weather. The row ends the earlier event of its group.",
  Bluff: "Other words, for the players to hear instead.",
  "If none": "Words to say if it falls on nobody.",
  "When over": "Words to say when it ends.",
  "Notes (secret)": "For you alone.",
};

/**
 * @param {string} heading
 * @param {string} value
 */
function cellField(heading, value) {
  const [id, hintId] = [newId(), newId()];
  const rows = 1 + Math.floor(value.length / LETTERS_TO_A_LINE);
  const input = Object.assign(el("textarea", { id, rows, "aria-describedby": hintId }), { value });
  const hint = el("span", { class: "help", id: hintId }, HINTS[heading]);
  const node = el("div", "field", el("label", { class: "label", for: id }, heading), hint, input);
  return { node, input, isShown: USUAL.includes(heading) || value !== "" };
}

/**
 * However it is left, what was typed is kept.
 * @param {string} title
 * @param {string[]} headings
 * @param {SheetRow} row
 * @param {(cells: string[]) => Promise<void>} check It throws what is wrong with them, and then the form stays open.
 */
export async function askForRow(title, headings, { cells, has_steps: hasSteps }, check) {
  const fields = headings.slice(1).map((heading, index) => cellField(heading, cells[index + 1] ?? ""));
  const read = () => [cells[0], ...fields.map(({ input }) => input.value.trim())];
  const [shown, others] = [true, false].map((is) =>
    fields.filter(({ isShown }) => isShown === is).map(({ node }) => node),
  );
  const dialog = new Dialog(title, { isTall: true });
  dialog.onSubmit(() => check(read()).then(() => true));
  const more = others.length > 0 && folded("More fields", ...others);
  dialog.open([hasSteps && el("p", "notice", HAS_STEPS), ...shown, more], [submitButton("Done")]);
  await dialog.closed;
  return read();
}
