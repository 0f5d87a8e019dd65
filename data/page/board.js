// The players' view. It is their whole page, and what the referee's page turns into for them.

/** @import {Child} from "./dom.js" */
/** @import {Entry, PlayersState} from "./types.js" */
import { announce } from "./announce.js";
import { el, fill, redraw, section } from "./dom.js";
import { commandsOf, sidesOf } from "./entries.js";
import { colourOf, commandView, eventView, whoTag } from "./event-view.js";
import { forceColumns, otherStatus, scoreLines } from "./forces.js";
import { emblem, icon } from "./icons.js";
import { NewsSignal } from "./news-signal.js";
import { backToFirstPage, column, fitColumns, flowOf, keepTurningPages } from "./pager.js";
import { effectsSection } from "./standing.js";
import { themeButton } from "./theme.js";
import { turnName, wanted } from "./words.js";

const EARLIER_SHOWN = 30;
const MOST_ABREAST = 3;

/**
 * @param {string} heading
 * @param {string} text
 */
function placard(heading, text) {
  return el("div", "waiting", emblem(), el("h2", {}, heading), el("p", "muted", text));
}

/**
 * @param {PlayersState} state
 * @param {boolean} isHalted
 */
function waitingNotice({ game }, isHalted) {
  if (game) return placard("All quiet, so far", "Events will appear here as they happen.");
  if (isHalted) return placard("The referee is needed", "The game will be back as soon as it is put right.");
  return placard("No game yet", "It will appear here as soon as the referee starts it.");
}

/** @param {PlayersState} state */
function ownerNotice(state) {
  if (!state.side) return null;
  const words = el("span", {}, el("strong", {}, `For ${state.side} only.`), " Let nobody else see.");
  return el("p", { class: "owner", "data-colour": colourOf(state.side, sidesOf(state)) }, icon("unseen"), words);
}

/** @param {PlayersState} state */
function picksSection(state) {
  const sides = sidesOf(state);
  const rows = state.standing.picks.map((pick) => {
    const head = el("div", "event-head", whoTag(pick.side, sides), " ", el("h3", "event-title", pick.title));
    const names = pick.choices.map(({ name, hidden }) => (hidden ? `${name} (hidden)` : name)).join(", ");
    return el("div", "event", head, el("p", {}, el("strong", {}, wanted(pick)), ` from ${names}.`));
  });
  return section("To be picked", "card rows urgent", rows);
}

/**
 * @param {Entry[][]} commands
 * @param {string[]} sides
 */
function earlierSection(commands, sides) {
  const cards = commands.map((entries) => el("article", "card command spare", ...commandView(entries, sides)));
  return section("Earlier", "past-commands", cards);
}

export class Board {
  /** @param {Child} [control] Goes at the foot. */
  constructor(control) {
    const [title, turn, owner, score] = [el("h1"), el("p", "turn"), el("div"), el("div", "score")];
    const [latest, earlier, forces] = [el("div", "latest"), el("div", "earlier"), el("div", "forces")];
    const [news, status] = [column("news", "News"), column("status", "In force")];
    /** @private */
    this.parts = { title, turn, owner, score, latest, earlier, forces, news, status };
    flowOf(news).append(latest, earlier);
    const logo = emblem("logo");
    const top = el("header", "top", logo, title, turn, themeButton());
    const scroller = el("main", { class: "stage", tabindex: 0 }, score, el("div", "columns", news, status, forces));
    /** @private */
    this.signal = new NewsSignal(scroller);
    this.node = el("div", "board", top, owner, this.signal.node, scroller, control);
    new ResizeObserver(() => this.fit()).observe(this.node);
    keepTurningPages(this.node);
    this.clear();
  }

  /** Until the next state is shown. */
  clear() {
    const { title, turn, owner, score, latest, earlier, forces, status } = this.parts;
    title.textContent = "Murphy";
    fill(turn);
    for (const part of [owner, score, earlier, forces, flowOf(status)]) redraw(part, null, () => []);
    redraw(latest, null, () => [placard("One moment", "Fetching the game…")]);
    status.hidden = true;
    this.signal.reset();
  }

  /**
   * @param {PlayersState} state
   * @param {boolean} isHalted The saved game cannot be read.
   */
  show(state, isHalted) {
    const { title, turn, owner, score, latest, earlier, forces, status } = this.parts;
    const { game, standing } = state;
    const [newest, ...older] = commandsOf(state);
    const sides = sidesOf(state);
    title.textContent = game ? game.title : "Murphy";
    turn.textContent = game ? turnName(game.turn) : "";
    redraw(owner, [state.side, sides], () => [ownerNotice(state)]);
    redraw(score, [standing.status, standing.side_fields, sides], () => scoreLines(state));
    redraw(latest, [newest, older.length, sides, game, isHalted], () => [
      newest ? section("Latest", "card command newest", commandView(newest, sides)) : waitingNotice(state, isHalted),
    ]);
    redraw(earlier, [older, sides], () => [earlierSection(older.slice(0, EARLIER_SHOWN), sides)]);
    const rest = otherStatus(state).map((event) => eventView(event, sides));
    redraw(flowOf(status), [standing.status, standing.effects, standing.picks, game, sides], () => [
      picksSection(state),
      effectsSection(state),
      section("How things stand", "card rows", rest),
    ]);
    status.hidden = !flowOf(status).hasChildNodes();
    redraw(forces, [standing.units, standing.lost, state.acting, standing.status, sides], () => forceColumns(state));
    const rows = Math.ceil(forces.children.length / MOST_ABREAST) || 1;
    forces.style.setProperty("--abreast", String(Math.ceil(forces.children.length / rows)));
    if (this.signal.note([newest, older.length])) backToFirstPage(this.parts.news);
    this.fit();
    announce(newest || [], state.revision);
  }

  /** @private */
  fit() {
    const { news, status, forces } = this.parts;
    fitColumns([news]);
    fitColumns([status]);
    fitColumns(Array.from(forces.querySelectorAll(".column")));
  }
}
