// Dice and cards from the table, in place of Murphy's.

/** @import {Control} from "./types.js" */
import { el } from "./dom.js";
import { extraField, fieldsControl } from "./fields.js";
import { recall, remember } from "./memory.js";

const THROWN = [
  extraField("dice", "As thrown on the table, such as 3 3 6, or total:7."),
  extraField("cards", "As drawn at the table, such as 9C, AS."),
  extraField("ask-for-cards", "Murphy asks for each further card.", { type: "flag" }),
];

let throwsOwn = recall("localStorage", "own-dice") === "yes";

/** What a request ends its dice with. */
export function furtherDice() {
  return throwsOwn ? ["ask"] : [];
}

/** It holds for every form, and for the large button. */
export function ownDiceSwitch() {
  const box = el("input", { type: "checkbox", checked: throwsOwn });
  box.addEventListener("change", () => {
    throwsOwn = box.checked;
    remember("localStorage", "own-dice", throwsOwn ? "yes" : "");
  });
  return el("label", "flag", box, el("span", "label", "I throw my own dice"));
}

/** @returns {Control<{dice: string[], cards: string[]}>} */
export function thrownControl() {
  const { node, read } = fieldsControl(THROWN);
  const readAll = () => {
    const { dice = "", cards = "", "ask-for-cards": asksForCards } = read();
    // A card may be a row of a table, with spaces in its name.
    const [faces, drawn] = [String(dice).split(/[\s,]+/), String(cards).split(/\s*,\s*/)];
    return {
      dice: [...faces, ...furtherDice()].filter(Boolean),
      cards: [...drawn, asksForCards ? "ask" : ""].filter(Boolean),
    };
  };
  return { node, read: readAll };
}
