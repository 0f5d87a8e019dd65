// Reading a table of the game, and making a house rule of the rows that the referee changes.

/** @import {Fault, Material, Preview, Sheet, SheetRow} from "./setup-types.js" */
import { Dialog, submitButton } from "./dialog.js";
import { button, el, fill } from "./dom.js";
import { freeName, pastedAs } from "./paste.js";
import { faultViews } from "./preview-view.js";
import { askForRow } from "./row-form.js";
import { menuOf } from "./settings.js";
import { tile } from "./tiles.js";
import { capitalised, sentence } from "./words.js";

const NOT_FOR_A_NAME = /[^\p{L}\p{N}]+/gu;
const CHANGE = "Tap a row to change it.";
const KEEP = "To keep the row as it is, tap Done again.";
const ADD = "An added row gives the table's die one more side, which Murphy can roll for you.";
const NO_ROOM = "Every result has a row already, so a new event takes the place of one that you can spare.";

/** @typedef {NonNullable<Preview["changeable"]>[number]} Changeable */

/**
 * @typedef {object} Gathering The form in which house rules are made.
 * @property {Material[]} tables A table has only one house rule among these that was made here.
 * @property {(name: string) => boolean} isTaken
 * @property {(table: Changeable) => Promise<Preview>} rowsOf
 * @property {(rule: Material) => Promise<Fault[]>} faultsOf
 * @property {(rule: Material) => void} take
 */

/** @param {string[]} cells */
function csvLine(cells) {
  return cells.map((cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(",");
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
function areSame(one, other) {
  return one.every((cell, column) => cell === (other[column] ?? "").trim());
}

/** @param {Fault[]} faults */
function wordsOf(faults) {
  return faults.map(({ text }) => sentence(capitalised(text))).join("\n");
}

export class TableSheet {
  table;
  #name;
  #headings;
  #rows;
  #gathering;
  /** @type {Map<number, string[]>} The cells of the rows that are changed or added, by their places. */
  #changed = new Map();
  #list = el("div", "stack");

  /**
   * @param {Changeable} table
   * @param {Sheet} sheet
   * @param {Gathering} gathering
   */
  constructor(table, { headings, rows }, gathering) {
    this.table = table;
    this.#name = freeName(`House rule for ${table.title.replace(NOT_FOR_A_NAME, " ").trim()}`, gathering.isTaken);
    this.#headings = headings;
    this.#rows = rows;
    this.#gathering = gathering;
    this.#show();
  }

  /**
   * The house rule is taken with the changes of earlier visits, unless there are none.
   * @param {Gathering} gathering
   */
  async open(gathering) {
    this.#gathering = gathering;
    const dialog = new Dialog(capitalised(this.table.title), { isTall: true });
    dialog.onSubmit(() => true);
    const adder = this.#sides() > 0 && button("button", () => this.#add(), "Add a row");
    dialog.open([el("p", "muted", `${CHANGE} ${adder ? ADD : NO_ROOM}`), this.#list], [adder, submitButton("Done")]);
    await dialog.closed;
    if (this.#changed.size > 0) gathering.take(await this.#ruleOf(this.#headings[0], [...this.#changed.values()]));
  }

  /**
   * What the rule does, in place of how its file was read.
   * @param {Fault[]} faults
   */
  views(faults) {
    const lines = [...this.#changed].map(([index, cells]) => {
      const [before, now] = [this.#rows[index].cells, cells].map((each) => this.#filled(each)[0] ?? "");
      const how = before === now ? "is changed" : before ? `takes the place of ${before}` : "is added";
      return el("p", {}, `${cells[0]}. `, el("strong", {}, now), ` ${sentence(how)}`);
    });
    const plain = faults
      .filter(({ severity }) => severity !== "note")
      .map(({ severity, text }) => ({ severity, text }));
    return [...faultViews(plain), ...lines];
  }

  /**
   * Those that are filled in, without its roll or its card. The first serves as its title.
   * @param {string[]} cells
   */
  #filled(cells) {
    return cells.slice(this.#headings.indexOf("Event")).filter(Boolean);
  }

  /**
   * It has only the columns that it needs.
   * @param {string} dice
   * @param {string[][]} rows
   * @returns {Promise<Material>}
   */
  async #ruleOf(dice, rows) {
    const last = this.#headings.indexOf("Effect");
    const isNeeded = this.#headings.map((_, column) => column <= last || rows.some((cells) => cells[column]));
    const table = [[dice, ...this.#headings.slice(1)], ...rows].map((cells) => cells.filter((_, at) => isNeeded[at]));
    const text = [[`Replaces: ${this.table.handle}`], ...table].map(csvLine).join("\n");
    return { ...(await pastedAs(this.#name, text)), reading: { from: "csv" }, sheet: this };
  }

  /** 0 unless it is rolled on one die, which can be given one more side. */
  #sides() {
    const sides = /^1?d(\d+)$/.exec(this.#headings[0])?.[1];
    return sides && sides !== "66" ? Number(sides) : 0;
  }

  #show() {
    const tiles = this.#rows.map((row, index) => {
      const cells = this.#changed.get(index) ?? row.cells;
      const firstRule = this.#headings.indexOf("Effect") + 1;
      const labelled = cells.map((cell, at) => (cell && at >= firstRule ? `${this.#headings[at]}: ${cell}` : cell));
      const [title, ...rest] = this.#filled(labelled);
      const mark = this.#changed.has(index) ? (row.cells.length > 1 ? " (changed)" : " (added)") : "";
      return tile(`${cells[0]}. ${title ?? ""}${mark}`, rest.join(" · "), () => this.#change(index));
    });
    fill(this.#list, ...tiles);
  }

  /**
   * @param {string} title
   * @param {SheetRow} row
   * @param {string} dice
   * @returns {Promise<string[] | null>} Null if it is left as it was.
   */
  async #ask(title, row, dice) {
    let doubted = "";
    const check = async (/** @type {string[]} */ cells) => {
      const faults = areSame(cells, row.cells) ? [] : await this.#gathering.faultsOf(await this.#ruleOf(dice, [cells]));
      const [errors, doubts] = ["error", "warning"].map((wanted) =>
        wordsOf(faults.filter(({ severity }) => severity === wanted)),
      );
      if (errors) throw new Error(errors);
      if (!doubts || doubts === doubted) return;
      doubted = doubts;
      throw new Error(`${doubts}\n${KEEP}`);
    };
    const cells = await askForRow(title, this.#headings, row, check);
    return areSame(cells, row.cells) ? null : cells;
  }

  /** @param {number} index */
  async #change(index) {
    const earlier = this.#changed.get(index);
    const row = earlier ? { cells: earlier } : this.#rows[index];
    const cells = await this.#ask(`Row ${row.cells[0]}`, row, this.#headings[0]);
    if (cells) this.#changed.set(index, cells);
    this.#show();
  }

  async #add() {
    const sides = String(this.#sides() + 1);
    const row = { cells: [sides] };
    const cells = await this.#ask(`A new row, number ${sides}`, row, `d${sides}`);
    if (!cells) return;
    this.#headings[0] = `d${sides}`;
    this.#changed.set(this.#rows.push(row) - 1, cells);
    this.#show();
    this.#list.lastElementChild?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Changeable[]} tables
 * @param {Gathering} gathering
 * @param {(error: unknown) => void} complain
 */
export function changeMenu(tables, gathering, complain) {
  const sheetFor = async (/** @type {Changeable} */ table) => {
    const { sheet, problem } = await gathering.rowsOf(table);
    if (!sheet) throw new Error(problem);
    return new TableSheet(table, sheet, gathering);
  };
  const change = async (/** @type {Changeable} */ table) => {
    const earlier = gathering.tables.find(({ sheet }) => sheet?.table.handle === table.handle);
    await (earlier?.sheet ?? (await sheetFor(table))).open(gathering);
  };
  const choices = tables.map(({ handle, title }) => /** @type {[string, string]} */ ([handle, capitalised(title)]));
  const menu = menuOf([["", "See or change a table…"], ...choices], "");
  menu.setAttribute("aria-label", "See or change a table");
  menu.addEventListener("change", () => {
    const table = tables.find(({ handle }) => handle === menu.value);
    menu.value = "";
    if (table) change(table).catch(complain);
  });
  return tables.length > 0 && menu;
}

/** @param {HTMLElement} cards */
export function houseRulesField(cards) {
  const help = el("span", "help", "Read a table, change one of its events, or add one of your own.");
  return el("fieldset", "field", el("legend", "label", "House rules"), help, cards);
}
