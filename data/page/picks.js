// The sheet on which units are picked. The opponent may be looking at it, so until the referee asks for the hidden units
// it looks the same whether or not there are any. If it is handed over, it lies over the players' board, so that no
// way out of it leads to the desk.

/** @import {Control, Form, OpenPick, PlayersState, Table} from "./types.js" */
import { chips } from "./chips.js";
import { confirmed, Dialog, reporting, submitButton } from "./dialog.js";
import { button, el, fill } from "./dom.js";
import { sidesOf } from "./entries.js";
import { headed, secretBox, whoTag } from "./event-view.js";
import { commandNamed, withFirst } from "./forms.js";
import { icon } from "./icons.js";
import { furtherDice } from "./own-dice.js";
import { prose } from "./prose.js";
import { get } from "./server.js";
import { listed, wanted } from "./words.js";

/**
 * @param {OpenPick} pick
 * @returns {OpenPick} As far as the opponent knows it, and with no text.
 */
function inSight(pick) {
  const choices = pick.choices.filter((choice) => !choice.hidden);
  return { ...pick, text: "", choices, count: Math.min(pick.count, choices.length) };
}

/**
 * The pick's words as all the players have heard them. They only help, so the sheet can do without.
 * @param {OpenPick} pick
 */
async function publicText({ side, title }) {
  const state = /** @type {PlayersState | null} */ (await get("page/players-state").catch(() => null));
  return state?.standing.picks.find((other) => other.side === side && other.title === title)?.text ?? "";
}

/**
 * @param {OpenPick["choices"]} choices
 * @param {OpenPick} pick How many may be picked, and of what kind.
 * @param {string[]} initial
 * @returns {Control<string[]>}
 */
function unitChips(choices, pick, initial) {
  const named = choices.map(({ name, handle, hidden }) => ({ name: hidden ? `${name} (hidden)` : name, handle }));
  const { node, read } = chips(named, pick.count, initial);
  node.classList.add("ordered");
  const legend = el("legend", "label", `Tap ${wanted(pick)}${pick.count > 1 ? ", in the order of picking" : ""}`);
  return { node: el("fieldset", "field", choices.length > 0 && legend, node), read };
}

/**
 * The whole pick, once the opponent has had his share. That share is fixed, so no hidden unit can slip into it.
 * @param {OpenPick} pick
 * @param {string[]} picked
 * @returns {Control<string[]>}
 */
function restOf(pick, picked) {
  const { text, choices, count, to_name: toName, by_opponent: byOpponent } = pick;
  const fixed = picked.slice(0, byOpponent);
  const names = fixed.flatMap((handle) => choices.find((choice) => choice.handle === handle)?.name ?? []);
  const others = choices.filter(({ handle }) => !fixed.includes(handle));
  const rest = unitChips(others, { ...pick, count: count - byOpponent }, picked.slice(byOpponent));
  const node = secretBox(
    ...prose(text),
    byOpponent > 0 && el("p", {}, `The opponent has picked ${listed(names)}.`),
    toName < count && el("p", {}, `It falls on ${count} in all. Dice choose any hidden units that are not picked.`),
    rest.node,
  );
  return { node, read: () => [...fixed, ...rest.read()] };
}

class PickSheet {
  #pick;
  #known;
  #isHandedOver;
  #units;
  #isUnveiled = false;
  #words = el("div", "event");
  #place = el("div", "stack");
  #done = submitButton();
  #unveiler = button("button quiet", () => this.#unveil(), icon("lock"), "Referee: any hidden units");

  /**
   * @param {OpenPick} pick
   * @param {boolean} isHandedOver
   */
  constructor(pick, isHandedOver) {
    this.#pick = pick;
    this.#isHandedOver = isHandedOver;
    this.#known = inSight(pick);
    this.#units = unitChips(this.#known.choices, this.#known, []);
    // How many he picks would count the hidden units.
    const opponent = pick.side ? `The opponent of ${pick.side}` : "The opponent";
    const whose = pick.by_opponent > 0 && el("p", "muted", `${opponent} picks first.`);
    fill(this.#place, this.#words, whose, this.#units.node, this.#unveiler);
    this.#place.addEventListener("input", () => this.#showProgress());
    this.#showProgress();
  }

  /**
   * @param {Table} table
   * @param {Form} form
   */
  async open(table, form) {
    const state = table.state();
    const { side: who, title } = this.#known;
    const dialog = new Dialog("Pick units", { facesPlayers: this.#isHandedOver });
    // If the game has moved on, the server's reasons for refusing these units might name hidden ones.
    const request = { action: form.action, revision: state.revision };
    dialog.onSubmit(() => {
      const whole = { ...request, args: withFirst(form, this.#units.read()), dice: furtherDice() };
      return this.#isHandedOver ? table.playInSight(whole) : table.send("play", whole);
    });
    if (this.#isHandedOver) table.showPlayers();
    dialog.open([...headed({ who, title }, [], sidesOf(state)), this.#place], [this.#done]);
    fill(this.#words, ...prose(await publicText(this.#pick)));
  }

  #showProgress() {
    const picked = this.#units.read().length;
    const needed = Math.max(this.#pick.to_name, 1);
    const left = (this.#isUnveiled ? needed : this.#known.count) - picked;
    this.#done.disabled = picked < needed;
    if (left > 0) this.#done.textContent = `${left} more to pick`;
    else this.#done.textContent = picked < needed ? "Over to the referee" : "Pick these";
    this.#unveiler.disabled = picked < this.#pick.by_opponent;
  }

  async #unveil() {
    const warning = "The next screen shows any hidden units.";
    if (this.#isHandedOver && !(await confirmed("Are you the referee?", warning, "Show them"))) return;
    const { choices, count, by_opponent: byOpponent } = this.#pick;
    if (count === byOpponent || !choices.some((choice) => choice.hidden)) {
      this.#unveiler.replaceWith(el("p", { class: "notice", role: "status" }, "No hidden unit can be picked."));
      return;
    }
    this.#isUnveiled = true;
    this.#units = restOf(this.#pick, this.#units.read());
    fill(this.#place, this.#units.node);
    this.#place.querySelector("button")?.focus();
    this.#showProgress();
  }
}

/**
 * Answers a pick that must take every unit. The opponent's share comes first, and cannot be hidden units.
 * @param {Table} table
 * @param {Form} form
 * @param {OpenPick} pick
 */
function allButton(table, form, { side, choices }) {
  const handles = [...choices].sort((a, b) => Number(a.hidden) - Number(b.hidden)).map(({ handle }) => handle);
  const send = () => reporting(() => table.send("play", { action: form.action, args: withFirst(form, handles) }));
  const label = choices.length === 1 && !choices[0].hidden ? `Pick ${choices[0].name}` : "Pick them all";
  return button({ class: "button primary", "data-key": `pick all ${side}` }, send, label);
}

/**
 * Buttons for each side with units to pick. They open the oldest pick, which is the only one that can be answered.
 * @param {Table} table
 */
export function pickButtons(table) {
  const state = table.state();
  const { picks } = state.standing;
  const form = commandNamed(state, "pick");
  if (!form) return [];
  return [...new Set(picks.map((pick) => pick.side))].map((side) => {
    const [pick, ...later] = picks.filter((other) => other.side === side);
    const more = later.length > 0 && el("span", "muted", ` and ${later.length} more`);
    const what = el("span", {}, side && whoTag(side, sidesOf(state)), " ", el("strong", {}, pick.title), more);
    const open = (/** @type {boolean} */ isHandedOver) => () => new PickSheet(pick, isHandedOver).open(table, form);
    const buttons = [
      pick.count < pick.choices.length
        ? button({ class: "button primary", "data-key": `pick ${side}` }, open(false), `Pick ${pick.count}`)
        : allButton(table, form, pick),
      button({ class: "button", "data-key": `hand ${side}` }, open(true), "Hand to a player"),
    ];
    return el("div", "pick stack", what, el("div", "pair", ...buttons));
  });
}
