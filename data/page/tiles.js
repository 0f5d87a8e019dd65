// The tiles that open forms.

/** @import {Form, Table} from "./types.js" */
import { openForm } from "./action-form.js";
import { button, el } from "./dom.js";
import { commandNamed, helpFor, titleOf, withFirst } from "./forms.js";
import { firstSentence, labelOf } from "./words.js";

/**
 * @param {Table} table
 * @param {Form} form
 */
export function formTile(table, form) {
  const help = firstSentence(helpFor(table.state(), form));
  const parts = [el("strong", {}, titleOf(table.state(), form)), " ", el("span", "help", help)];
  return button({ class: "tile", "data-key": form.action }, () => openForm(table, form), ...parts);
}

/**
 * One for each table, in a game of one's own tables. Only such a game has Murphy's `draw`.
 * @param {Table} table
 */
export function tableTiles(table) {
  const roll = commandNamed(table.state(), "roll");
  if (!roll || !commandNamed(table.state(), "draw")) return [];
  return roll.fields[0].choices.map((name) => {
    const open = () => openForm(table, roll, { heading: `Roll ${labelOf(name)}`, presets: withFirst(roll, name) });
    return button({ class: "tile", "data-key": `roll ${name}` }, open, el("strong", {}, labelOf(name)));
  });
}
