// The referee's view. Which panels are in sight at which width is left to the style sheet.

/** @import {Reply, Table} from "./types.js" */
import { announce } from "./announce.js";
import { reporting } from "./dialog.js";
import { dockButtons } from "./dock.js";
import { button, el, redraw } from "./dom.js";
import { commandsOf, sidesOf } from "./entries.js";
import { openEarlierGames } from "./games.js";
import { identityOf } from "./habits.js";
import { inPageWords } from "./headlines.js";
import { STORE_NOTE } from "./host.js";
import { emblem, icon } from "./icons.js";
import { logSections, notices, unlogged } from "./log-panel.js";
import { openMenu } from "./menu.js";
import { NewsSignal } from "./news-signal.js";
import { openersOf, openersSection } from "./openers.js";
import { actionsPanel, statusPanel, unitsPanel } from "./panels.js";
import { packChooser } from "./setup.js";
import { themeButton } from "./theme.js";
import { capitalised, messageOf, turnName } from "./words.js";

const TABS = /** @type {const} */ ([
  ["log", "log"],
  ["actions", "actions"],
  ["status", "flag"],
  ["units", "units"],
]);

/** @param {string} name */
function panel(name) {
  return el("section", { class: `panel panel-${name}`, "aria-label": capitalised(name) });
}

/** @param {Table} table */
function welcome(table) {
  const { problem } = table.state();
  return [
    problem && el("p", { class: "error", role: "alert" }, messageOf(problem)),
    el("h2", {}, "What are we playing?"),
    el("p", "muted", "Choose a pack, or bring tables of your own. Whatever can go wrong, will."),
    packChooser(table),
    button("button quiet", () => reporting(() => openEarlierGames(table)), icon("undo"), "Earlier games"),
    STORE_NOTE && el("p", "help", STORE_NOTE),
  ];
}

export class Desk {
  #table;
  #showPlayers;
  #title = el("h1", {}, "Murphy");
  #turn = el("p", "turn");
  #welcome = el("div", "welcome");
  #notices = el("div", "notices stack");
  #commands = el("div", "commands");
  #openers = el("div", "openers");
  #panels = { log: panel("log"), actions: panel("actions"), status: panel("status"), units: panel("units") };
  #signal = new NewsSignal(this.#panels.log);
  #dock = el("div", "dock");
  #tabs = TABS.map(([name, picture]) => {
    return button({ "data-tab": name }, () => this.#select(name), icon(picture), capitalised(name));
  });
  /** @type {Reply | null} What the last move had to say that is not in the log. */
  #remarks = null;

  /**
   * @param {Table} table
   * @param {() => void} showPlayers
   */
  constructor(table, showPlayers) {
    this.#table = table;
    this.#showPlayers = showPlayers;
    const { log, actions, status, units } = this.#panels;
    log.append(this.#signal.node, this.#notices, this.#commands, this.#openers);
    log.tabIndex = 0;
    const logo = emblem("logo");
    const menu = button({ class: "round", "aria-label": "Menu" }, () => openMenu(table), icon("menu"));
    const top = el("header", "top", logo, this.#title, this.#turn, themeButton(), menu);
    const tabs = el("nav", { class: "tabs", "aria-label": "Panels" }, ...this.#tabs);
    const standing = el("div", "standing", status, units);
    this.node = el("div", "desk", top, el("main", {}, this.#welcome, this.#dock, tabs, log, actions, standing));
    this.#select("log");
  }

  show() {
    const state = this.#table.state();
    this.node.classList.toggle("playing", state.game !== null);
    this.#title.textContent = state.game?.title ?? "Murphy";
    this.#turn.textContent = turnName(state.game?.turn);
    redraw(this.#welcome, [!state.game, state.packs, state.problem], () => (state.game ? [] : welcome(this.#table)));
    if (state.game) this.#showGame();
  }

  /**
   * Brings the result of the referee's own move into view.
   * @param {Reply} reply
   */
  showReply(reply) {
    const state = this.#table.state();
    this.#remarks = { ...reply, revision: state.revision, events: unlogged(reply.events, state) };
    this.show();
    this.#select("log");
    this.#panels.log.scrollTop = 0;
  }

  #showGame() {
    const table = this.#table;
    const state = table.state();
    const { game, next, actions, happenings, commands } = state;
    const { status, effects, units, picks, waiting, drawn } = state.standing;
    const sides = sidesOf(state);
    const forms = [actions, happenings, commands];
    const remarks = this.#remarks?.revision === state.revision ? this.#remarks : null;
    redraw(this.#notices, [remarks, picks, waiting, sides, forms], () => notices(table, remarks));
    redraw(this.#commands, [state.log, state.marks, state.can_redo, waiting, game, sides, forms], () =>
      logSections(table),
    );
    redraw(this.#openers, openersOf(state), () => [openersSection(table)]);
    redraw(this.#panels.actions, [forms, state.tables], () => actionsPanel(table));
    redraw(this.#panels.status, [status, effects, drawn, game, sides, commands], () => statusPanel(table));
    redraw(this.#panels.units, [units, state.standing.lost, state.acting, status, sides, commands], () =>
      unitsPanel(table, () => this.#select("status")),
    );
    redraw(this.#dock, [next, forms, identityOf(state)], () => dockButtons(table, this.#showPlayers));
    this.#signal.note(state.revision);
    announce((commandsOf(state)[0] ?? []).map(inPageWords), state.revision);
  }

  /** @param {string} name */
  #select(name) {
    this.node.dataset.tab = name;
    for (const tab of this.#tabs) tab.setAttribute("aria-current", String(tab.dataset.tab === name));
  }
}
