// The referee's panels beside the log: what can be played, what is in force, and the units.

/** @import {IconName} from "./icons.js" */
/** @import {Effect, Form, RefereeState, Table} from "./types.js" */
import { openForm } from "./action-form.js";
import { confirmed, reporting } from "./dialog.js";
import { button, el, section } from "./dom.js";
import { secretBox } from "./event-view.js";
import { commandNamed, titleOf, withFirst } from "./forms.js";
import { icon } from "./icons.js";
import { hideOrReveal, revealEffect, tellLastSecret } from "./secrets.js";
import { openAddTables } from "./setup.js";
import { effectsSection, statusSection, unitsSection } from "./standing.js";
import { pinnedTo } from "./tie.js";
import { formTile, tableTiles, tile } from "./tiles.js";
import { openUnit } from "./unit-sheet.js";
import { labelOf } from "./words.js";

// These have buttons of their own, beside the things that they act on.
const PLACED_ELSEWHERE = ["undo", "redo", "reroll", "end", "reveal", "unit add", "unit hide", "unit lose", "unit set"];

/** @param {Table} table */
export function actionsPanel(table) {
  const { actions, happenings, commands } = table.state();
  const tiles = (/** @type {Form[]} */ forms) => forms.map((form) => formTile(table, form));
  const general = commands.filter((form) => !PLACED_ELSEWHERE.includes(form.label));
  const adders = [
    tile("House rules", "Change an event, or add one.", () => openAddTables(table, true), "book"),
    tile("Add tables", "A chart, an event table or a pack.", () => openAddTables(table), "plus"),
  ];
  const teller = tile("Tell the last secret", "Let all the players hear it.", () =>
    reporting(() => tellLastSecret(table)),
  );
  return [
    section("Actions", "tiles", tiles(actions)),
    section("Roll a table", "tiles", [...tableTiles(table), ...adders]),
    section("When this happens", "tiles", tiles(happenings)),
    section("In any game", "tiles", [...tiles(general), teller]),
  ];
}

/**
 * @param {Table} table
 * @param {string} label
 * @param {IconName} [picture]
 */
function wideButton(table, label, picture = "plus") {
  const form = commandNamed(table.state(), label);
  const attributes = { class: "button wide", "data-key": label };
  return form && button(attributes, () => openForm(table, form), icon(picture), titleOf(table.state(), form));
}

/**
 * @param {Table} table
 * @param {Effect} effect
 * @param {string} title
 */
async function end(table, { name }, title) {
  const send = pinnedTo(table);
  const isAgreed = await confirmed(`End ${title}?`, "It ends now, without whatever would have followed it.", "End it");
  const form = commandNamed(table.state(), "end");
  if (isAgreed && form) await send("play", { action: form.action, args: withFirst(form, name) });
}

/**
 * @param {Table} table
 * @param {Effect} effect
 */
function effectControls(table, effect) {
  const title = effect.title ?? labelOf(effect.name);
  /** @type {(verb: string, act: typeof end) => HTMLElement} */
  const control = (verb, act) => {
    const attributes = {
      class: "button quiet",
      "aria-label": `${verb} ${title}`,
      "data-key": `${verb} ${effect.name}`,
    };
    return button(attributes, () => reporting(() => act(table, effect, title)), verb);
  };
  const canReveal = (effect.hidden || effect.to) && !effect.on_hidden;
  return el("div", "effect-foot", canReveal && control("Reveal", revealEffect), control("End", end));
}

/** @param {RefereeState} state */
function drawnSection({ standing }) {
  const lines = standing.drawn.map(({ table, rows }) =>
    el("p", {}, el("strong", {}, `${labelOf(table)}: `), rows.join("; ")),
  );
  return section("Drawn so far", "stack", [lines.length > 0 && secretBox(...lines)]);
}

/** @param {Table} table */
export function statusPanel(table) {
  const state = table.state();
  const controls = state.standing.effects.map((effect) => effectControls(table, effect));
  const effects = effectsSection(state, controls) ?? section("In force", "empty", ["No effect is in force."]);
  return [effects, wideButton(table, "effect"), statusSection(state), drawnSection(state)];
}

/** @param {Table} table */
function lostSection(table) {
  const form = commandNamed(table.state(), "unit return");
  const buttons = table.state().standing.lost.map(({ name, handle }) => {
    const open = () => form && openForm(table, form, { presets: withFirst(form, handle) });
    return button({ class: "chip", "data-key": `return ${handle}` }, open, el("s", {}, name));
  });
  return section("Lost", "chips", buttons);
}

/**
 * The other sides have not heard of these, nor of their loss.
 * @param {Table} table
 */
function lostInHiding(table) {
  const lost = table.state().standing.lost.filter((unit) => unit.hidden);
  const buttons = lost.map((unit) => {
    const reveal = async () => {
      const send = pinnedTo(table);
      const warning = "All the players will be told of it, and that it is lost.";
      if (await confirmed(`Reveal ${unit.name}?`, warning, "Reveal it")) await hideOrReveal(table, send, unit);
    };
    const attributes = { class: "button wide", "data-key": `lost ${unit.handle}` };
    return button(attributes, () => reporting(reveal), icon("eye"), `Reveal ${unit.name} (${unit.side})`);
  });
  return section("Lost while hidden", "stack", buttons);
}

/**
 * A pack may keep its own roster, which is then in the status.
 * @param {Table} table
 * @param {() => void} showStatus
 */
function noUnits(table, showStatus) {
  const pointer =
    table.state().standing.status.length > 0 &&
    button({ class: "button quiet to-status", "data-key": "status" }, showStatus, "See how things stand in Status");
  return section("Units", "empty", [el("p", {}, "No units have been named."), pointer]);
}

/**
 * @param {Table} table
 * @param {() => void} showStatus
 */
export function unitsPanel(table, showStatus) {
  const units = unitsSection(table.state(), (unit) => openUnit(table, unit));
  return [
    units ?? noUnits(table, showStatus),
    lostSection(table),
    lostInHiding(table),
    wideButton(table, "unit add"),
    wideButton(table, "unit hide", "unseen"),
  ];
}
