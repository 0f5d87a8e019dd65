// The packs, tables and units that the referee gathers for a game, each shown as Murphy reads it.

/** @import {Child} from "./dom.js" */
/** @import {Gathering} from "./house-rules.js" */
/** @import {Gathered, Material, Preview} from "./setup-types.js" */
/** @import {RefereeState} from "./types.js" */
import { button, el, fill } from "./dom.js";
import { secretBox } from "./event-view.js";
import { dropIdleSchedules, tablesRequest, unitsRequest } from "./gathered.js";
import { changeMenu, houseRulesField } from "./house-rules.js";
import { icon } from "./icons.js";
import { askForPaste } from "./paste.js";
import { card, faultViews, fileViews, sideInput, sideViews } from "./preview-view.js";
import { post } from "./server.js";
import { menuOf } from "./settings.js";
import { fileButton, uploadOf } from "./upload.js";
import { messageOf } from "./words.js";

export class Materials {
  #gathered;
  #state;
  #joins;
  #onPreview;
  #asked = 0;
  /** @type {Preview | null} */
  #preview = null;
  #tableCards = el("div", "stack");
  #unitCards = el("div", "stack");
  #ruleCards = el("div", "stack");
  houseRules = houseRulesField(this.#ruleCards);
  /** What is kept secret, and what is wrong with the whole. */
  verdict = el("div", { class: "stack verdict", role: "status" });
  /** Whether what has been gathered can be played, once Murphy has read it. */
  isReady = Promise.resolve(false);

  /**
   * @param {Gathered} gathered It is changed in place.
   * @param {RefereeState} state
   * @param {boolean} joins They are for the game in play.
   * @param {(preview: Preview) => void} [onPreview]
   */
  constructor(gathered, state, joins, onPreview) {
    this.#gathered = gathered;
    this.#state = state;
    this.#joins = joins;
    this.#onPreview = onPreview;
  }

  tablesField() {
    const { packs } = this.#gathered;
    const others = this.#state.packs.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
    const menu = menuOf([["", "Add a pack…"], ...others], "");
    menu.setAttribute("aria-label", "Add a pack");
    menu.addEventListener("change", () => {
      if (menu.value && !packs.includes(menu.value)) packs.push(menu.value);
      menu.value = "";
      this.read();
    });
    const help = "Charts and event tables, from a spreadsheet or your notes.";
    return this.#field("tables", "Tables", help, [], this.#tableCards, menu);
  }

  /**
   * @param {object} request
   * @returns {Promise<Preview>}
   */
  async #previewOf(request) {
    const { standing } = this.#state;
    const units = this.#joins ? { same_units: standing.units.length > 0 } : unitsRequest(this.#gathered);
    return /** @type {Preview} */ (await post("page/preview", { ...request, ...units, joins: this.#joins }));
  }

  /** @returns {Gathering} */
  #gathering() {
    const { tables } = this.#gathered;
    return {
      tables,
      isTaken: this.#isTaken("tables"),
      rowsOf: ({ handle }) => this.#previewOf({ ...tablesRequest(this.#gathered), rows_of: handle }),
      faultsOf: async (rule) => {
        const { files, problem } = await this.#previewOf(
          tablesRequest({ ...this.#gathered, tables: [...tables.filter(({ sheet }) => !sheet), rule] }),
        );
        return problem ? [{ severity: "error", text: problem }] : (files.at(-1)?.faults ?? []);
      },
      take: (rule) => this.#add("tables", rule, rule.name),
    };
  }

  unitsField() {
    const { units, lost } = this.#state.standing;
    const box = el("input", { type: "checkbox", checked: this.#gathered.sameUnits });
    box.addEventListener("change", () => {
      this.#gathered.sameUnits = box.checked;
      this.read();
    });
    const same = units.length + lost.length > 0 && el("label", "flag", box, "Go on with this game's units");
    return this.#field(
      "units",
      "Units",
      "Optional, and it names the sides too. To type a list, tap Paste.",
      [same],
      this.#unitCards,
    );
  }

  read() {
    this.verdict.dispatchEvent(new Event("mended", { bubbles: true }));
    return (this.isReady = this.#read(++this.#asked));
  }

  /**
   * @param {number} ticket
   * @returns {Promise<boolean>}
   */
  async #read(ticket) {
    try {
      const preview = await this.#previewOf(tablesRequest(this.#gathered));
      if (ticket !== this.#asked) return this.isReady;
      if (dropIdleSchedules(this.#gathered, preview)) return this.read();
      this.#preview = preview;
      this.#show(preview.problem);
      this.#onPreview?.(preview);
      return preview.ready;
    } catch (error) {
      if (ticket === this.#asked) this.#show(error);
      return false;
    }
  }

  /** @param {unknown} problem */
  #show(problem) {
    const { packs, tables, units, schedules, sameUnits } = this.#gathered;
    const { files = [], rosters = [], units: listed = [], roles = [], changeable = [], secret } = this.#preview ?? {};
    const changed = () => this.read();
    /** @type {(index: number, material?: Material) => Child[]} */
    const views = (index, material) =>
      files[index]
        ? (material?.sheet?.views(files[index].faults) ?? fileViews(files[index], material, schedules, roles, changed))
        : [];
    const packCards = packs.map((name, index) => {
      const title = files[index]?.title || name;
      return (
        (this.#joins || index > 0 || files[0]?.faults.some(({ severity }) => severity === "error")) &&
        card(title, [this.#remover(packs, name, title)], views(index))
      );
    });
    const tableCards = tables.map((each, index) => this.#card("tables", each, views(packs.length + index, each)));
    const unitCards = units.map((each, index) => {
      const { faults = [], needs_side: needsSide } = rosters[index + Number(sameUnits)] ?? {};
      return this.#card("units", each, [...faultViews(faults), (needsSide || each.side) && sideInput(each, changed)]);
    });
    const changer = changeMenu(changeable, this.#gathering(), (error) => this.#show(error));
    fill(this.#tableCards, ...packCards, ...tableCards.filter((_, index) => !tables[index].sheet));
    fill(this.#ruleCards, ...tableCards.filter((_, index) => tables[index].sheet), changer);
    this.houseRules.hidden = !this.#ruleCards.hasChildNodes();
    fill(this.#unitCards, ...faultViews((sameUnits && rosters[0]?.faults) || []), ...unitCards, ...sideViews(listed));
    const error = Boolean(problem) && el("p", "error", messageOf(problem));
    fill(this.verdict, secret && secretBox(el("p", {}, secret)), error);
    if (error) error.scrollIntoView({ block: "nearest" });
  }

  /**
   * @template T
   * @param {T[]} list
   * @param {T} item
   * @param {string} title
   */
  #remover(list, item, title) {
    const remove = () => {
      if (list.includes(item)) list.splice(list.indexOf(item), 1);
      this.read();
    };
    return button({ class: "round", "aria-label": `Remove ${title}` }, remove, icon("close"));
  }

  /**
   * @param {"tables" | "units"} kind
   * @param {Material} material
   * @param {Child[]} body
   */
  #card(kind, material, body) {
    const edit = material.text && button("button quiet", () => this.#paste(kind, material), "Edit");
    return card(material.name, [edit, this.#remover(this.#gathered[kind], material, material.name)], body);
  }

  /**
   * @param {"tables" | "units"} kind
   * @param {string} label
   * @param {string} help
   * @param {Child[]} before
   * @param {HTMLElement} cards
   * @param {Child} [after]
   */
  #field(kind, label, help, before, cards, after) {
    const take = async (/** @type {File} */ file) => {
      try {
        this.#add(kind, { ...(await uploadOf(file)), reading: {} }, file.name);
      } catch (error) {
        this.#show(error);
      }
    };
    const adders = [
      fileButton("button", take, icon("upload"), "Upload"),
      button("button", () => this.#paste(kind), "Paste"),
    ];
    const body = el("div", "stack", ...before, cards, el("div", "pair", ...adders), after);
    return el("fieldset", "field", el("legend", "label", label), el("span", "help", help), body);
  }

  /**
   * @param {"tables" | "units"} kind
   * @param {Material} [but]
   */
  #isTaken(kind, but) {
    const parts = this.#joins ? this.#state.parts : [];
    return (/** @type {string} */ name) =>
      parts.includes(name.toLowerCase().replaceAll(" ", "-")) ||
      this.#gathered[kind].some((each) => each !== but && each.name === name);
  }

  /**
   * @param {"tables" | "units"} kind
   * @param {Material} [before]
   */
  async #paste(kind, before) {
    if (before?.sheet) return before.sheet.open(this.#gathering());
    const pasted = await askForPaste(kind, before, this.#isTaken(kind, before));
    if (pasted) this.#add(kind, { ...pasted, side: before?.side }, before?.name);
  }

  /**
   * @param {"tables" | "units"} kind
   * @param {Material} material
   * @param {string} [replaced] The name of one whose place it takes, as a mended file does.
   */
  #add(kind, material, replaced) {
    const list = this.#gathered[kind];
    const index = list.findIndex(({ name }) => name === replaced);
    list[index < 0 ? list.length : index] = material;
    this.read();
  }
}
