// The players' view. It is their whole page, and what the referee's page turns into for them.

/** @import {Child} from "./dom.js" */
/** @import {Entry, PlayersState} from "./types.js" */
import { announce } from "./announce.js";
import { el, redraw, section } from "./dom.js";
import { commandsOf, sidesOf } from "./entries.js";
import { colourOf, commandView, whoTag } from "./event-view.js";
import { fit } from "./fit.js";
import { icon } from "./icons.js";
import { effectsSection, statusSection, unitsSection } from "./standing.js";
import { themeButton } from "./theme.js";
import { turnName, wanted } from "./words.js";

const EARLIER_SHOWN = 30;

/** @param {PlayersState} state */
function waitingNotice({ game }) {
  const [heading, text] = game
    ? ["All quiet, so far", "Events will appear here as they happen."]
    : ["No game yet", "It will appear here as soon as the referee starts it."];
  const picture = el("img", { src: "page/icon.svg", alt: "" });
  return el("div", "waiting", picture, el("h2", {}, heading), el("p", "muted", text));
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
  const cards = commands.map((entries) => el("article", "card command", ...commandView(entries, sides)));
  return section("Earlier", "stack", cards);
}

/** @param {string} name */
function column(name) {
  return el("div", { class: `column column-${name}`, tabindex: 0, role: "group", "aria-label": name });
}

export class Board {
  #title = el("h1", {}, "Murphy");
  #turn = el("p", "turn");
  #owner = el("div");
  #latest = el("div", "latest");
  #earlier = el("div", "earlier");
  #news = column("news");
  #status = column("status");
  #units = column("units");

  /** @param {Child} [control] Goes at the foot. */
  constructor(control) {
    this.#news.append(this.#latest, this.#earlier);
    const logo = el("img", { class: "logo", src: "page/icon.svg", alt: "" });
    const top = el("header", "top", logo, this.#title, this.#turn, themeButton());
    const columns = el("main", "columns", this.#news, this.#status, this.#units);
    this.node = el("div", "board", top, this.#owner, columns, control);
    new ResizeObserver(() => this.#fit()).observe(this.node);
  }

  /** @param {PlayersState} state */
  show(state) {
    const [latest, ...earlier] = commandsOf(state);
    const sides = sidesOf(state);
    this.#title.textContent = state.game?.title ?? "Murphy";
    this.#turn.textContent = turnName(state.game?.turn);
    redraw(this.#owner, [state.side, sides], () => [ownerNotice(state)]);
    redraw(this.#latest, [latest, earlier.length, sides, state.game], () => [
      latest ? section("Latest", "card command newest", commandView(latest, sides)) : waitingNotice(state),
    ]);
    redraw(this.#earlier, [earlier, sides], () => [earlierSection(earlier.slice(0, EARLIER_SHOWN), sides)]);
    // The status goes with the units, if there are any, which leaves the effects room for larger type.
    const { status, effects, units, picks } = state.standing;
    const hasUnits = units.length > 0;
    redraw(this.#status, [status, effects, picks, state.game, sides, hasUnits], () => [
      picksSection(state),
      effectsSection(state),
      !hasUnits && statusSection(state),
    ]);
    redraw(this.#units, [status, units, sides], () => [unitsSection(state), hasUnits && statusSection(state)]);
    this.#fit();
    announce(latest ?? [], state.revision);
  }

  #fit() {
    fit(this.#news, this.#latest);
    fit(this.#status, this.#status.lastElementChild);
    fit(this.#units, this.#units.lastElementChild);
  }
}
