// The tiles that open forms.

/** @import {Dialog} from "./dialog.js" */
/** @import {IconName} from "./icons.js" */
/** @import {Args, Form, GameTable, Table} from "./types.js" */
import { openForm } from "./action-form.js";
import { button, el } from "./dom.js";
import { commandNamed, helpFor, titleOf, withFirst } from "./forms.js";
import { icon } from "./icons.js";
import { tableTitle } from "./table-fields.js";
import { capitalised, firstSentence } from "./words.js";

/**
 * @param {string} title
 * @param {string} help
 * @param {() => unknown} act
 * @param {IconName} [picture]
 */
export function tile(title, help, act, picture) {
  const parts = [el("strong", {}, picture && icon(picture), title), " ", el("span", "help", help)];
  return button({ class: "tile", "data-key": `tile ${title}` }, act, ...parts);
}

/**
 * @param {Table} table
 * @param {Form} form
 */
export function formTile(table, form) {
  return tile(titleOf(table.state(), form), firstSentence(helpFor(table.state(), form)), () => openForm(table, form));
}

/**
 * @param {Table} table
 * @param {GameTable} rolled
 * @param {Args} [presets]
 */
export function openTable(table, rolled, presets) {
  const [roll, when] = ["roll", "when"].map((label) => commandNamed(table.state(), label));
  if (!roll || !when) return;
  const schedule = () => {
    const given = { settled: withFirst(when, rolled.name), presets: { schedule: rolled.when } };
    openForm(table, when, { heading: `When to roll ${tableTitle(rolled)}`, ...given });
  };
  /** @param {Dialog} dialog */
  const footnote = (dialog) => button("button quiet", () => dialog.giveWayTo(schedule), "Change when it is rolled");
  const opening = { heading: tableTitle(rolled), settled: withFirst(roll, rolled.name), presets, footnote };
  openForm(table, { ...roll, help: "" }, opening);
}

/**
 * One for each table that the referee has brought, or that has a schedule. A pack's others are rolled by its actions.
 * @param {Table} table
 */
export function tableTiles(table) {
  const tables = table.state().tables.filter((each) => each.own || !["", "never"].includes(each.when));
  return tables.map((each) => {
    const facts = [each.dice, each.when !== "never" && capitalised(each.when), each.secret && "Secret"];
    return tile(tableTitle(each), facts.filter(Boolean).join(" · "), () => openTable(table, each));
  });
}
