// Starting a game, and adding to one.

/** @import {Gathered, Setup} from "./setup-types.js" */
/** @import {Args, Table} from "./types.js" */
import { confirmed, Dialog, reporting, submitButton } from "./dialog.js";
import { button, el, fill } from "./dom.js";
import { fieldsControl, folded } from "./fields.js";
import { nothingGathered, tablesRequest, unitsRequest } from "./gathered.js";
import { icon } from "./icons.js";
import { Materials } from "./materials.js";
import { furtherDice } from "./own-dice.js";
import { pauseTaps } from "./taps.js";
import { tiedTo } from "./tie.js";

const NOT_READY = "Put right what is marked above, or remove it.";

/** @type {Map<string, Gathered>} By the pack that was chosen, so that a form that is left comes back as it was. */
const drafts = new Map();
let additions = nothingGathered();

/** A pack's own fields, which change with the files. The one that lists the sides follows the units. */
class SetupFields {
  node = el("div", "fields");
  #more = el("div");
  more = folded("More options", this.#more);
  #shown = "";
  /** @type {Setup["seats"]} */
  #seats;
  read;

  /** @param {Args} args */
  constructor(args) {
    this.read = () => args;
  }

  /** @param {Setup} setup */
  show(setup) {
    if (JSON.stringify(setup) === this.#shown) return;
    this.#shown = JSON.stringify(setup);
    const args = { ...this.read() };
    const { seats, fields, options } = setup;
    const { field = "", sides = [] } = seats ?? this.#seats ?? {};
    const separator = fields.find(({ name }) => name === field)?.separators[0];
    const typed = [args[field] ?? []].flat().flatMap((value) => String(value).split(","));
    const isFor = (/** @type {string} */ side, /** @type {string} */ each) =>
      (each + separator).startsWith(side + separator);
    if (seats) args[field] = sides.map((side) => typed.find((each) => isFor(side, each)) ?? side);
    // Sides go with the units that gave them, unless others have been typed meanwhile.
    else if (typed.every((each) => sides.some((side) => isFor(side, each)))) delete args[field];
    this.#seats = seats;
    const [own, general] = [fields, options].map((each) => fieldsControl(each, args));
    this.read = () => ({ ...own.read(), ...general.read() });
    fill(this.node, own.node);
    fill(this.#more, general.node);
    this.more.open ||= options.some(({ name }) => name in args);
  }

  /** Sides that are just those of the units go without saying. */
  args() {
    const { field, sides } = this.#seats ?? {};
    return Object.fromEntries(
      Object.entries(this.read()).filter(([name, value]) => name !== field || `${value}` !== `${sides}`),
    );
  }
}

/** @param {string} [title] */
function mayReplace(title = "The game that is there") {
  return confirmed("Replace the game?", `${title} will end. Murphy keeps it among the earlier games.`, "Replace it");
}

/**
 * @param {Materials} materials
 * @param {Gathered} gathered
 */
async function checkReady(materials, { packs, tables, sameRules }) {
  if (!sameRules && packs.length + tables.length === 0)
    throw new Error("Upload or paste a table first, or add a pack.");
  // It may only be that Murphy did not answer.
  if (!(await materials.isReady) && !(await materials.read())) throw new Error(NOT_READY);
}

/**
 * @param {Table} table
 * @param {{name: string, title: string, help: string, sameRules?: boolean}} pack It has no name if the referee brings all the tables.
 * @param {boolean} sameUnits
 * @returns {Promise<boolean>} Whether a game was started.
 */
async function setUp(table, { name, title, help, sameRules = false }, sameUnits) {
  pauseTaps();
  const gathered = (!sameRules && drafts.get(name)) || nothingGathered();
  if (name && gathered.packs[0] !== name) gathered.packs.unshift(name);
  Object.assign(gathered, { sameUnits, sameRules });
  if (!sameRules) drafts.set(name, gathered);
  const fields = new SetupFields(gathered.args);
  const materials = new Materials(gathered, table.state(), false, ({ setup }) => setup && fields.show(setup));
  await table.inPrivate(materials.read());
  const dialog = new Dialog(title, { isTall: true });
  const send = tiedTo(table);
  let isStarted = false;
  dialog.onSubmit(async () => {
    await checkReady(materials, gathered);
    const { game, problem } = table.state();
    const replace = Boolean(game || problem);
    if (replace && !(await mayReplace(game?.title))) return false;
    const request = { ...tablesRequest(gathered), ...unitsRequest(gathered), args: fields.args(), replace };
    return (isStarted = await send("page/new", request));
  });
  // The units come before the pack's fields, since they stand in for some of them.
  const rest = [materials.unitsField(), fields.node];
  const [rules, tables] = sameRules ? [] : [materials.houseRules, materials.tablesField()];
  const content = [el("p", "muted", help), ...(name ? [...rest, rules, tables] : [tables, rules, ...rest])];
  dialog.open([...content, materials.verdict, fields.more], [submitButton("Start the game")]);
  await dialog.closed;
  // The next game is likely to want the same tables.
  Object.assign(gathered, isStarted ? { units: [], args: {} } : { args: fields.read() });
  return isStarted;
}

/**
 * @param {Table} table
 * @param {boolean} [sameUnits]
 * @param {() => void} [onStart]
 */
export function packChooser(table, sameUnits = false, onStart) {
  const own = { name: "", title: "Your own tables", help: "Upload or paste a spreadsheet, notes or a pack." };
  const { game, packs } = table.state();
  const help = `${game?.title}, with every table that it has now.`;
  const again = game ? [{ name: "", title: "The same again", help, sameRules: true }] : [];
  const tiles = [...again, own, ...packs].map((pack) => {
    const choose = () => reporting(async () => (await setUp(table, pack, sameUnits)) && onStart?.());
    const parts = [el("strong", {}, pack === own && icon("upload"), pack.title), el("span", "help", pack.help)];
    return button(pack === own ? "tile upload" : "tile", choose, ...parts);
  });
  return el("div", "packs", ...tiles);
}

/**
 * @param {Table} table
 * @param {boolean} sameUnits
 */
export function openNewGame(table, sameUnits) {
  const dialog = new Dialog(sameUnits ? "The next game" : "A new game");
  dialog.open([packChooser(table, sameUnits, () => dialog.close())]);
}

/**
 * @param {Table} table
 * @param {boolean} [isForRules] Then house rules come first.
 */
export function openAddTables(table, isForRules = false) {
  const materials = new Materials(additions, table.state(), true);
  const dialog = new Dialog(isForRules ? "House rules" : "Add tables", { isTall: true });
  const send = tiedTo(table);
  dialog.onSubmit(async () => {
    await checkReady(materials, additions);
    const isAdded = await send("page/include", { ...tablesRequest(additions), dice: furtherDice() });
    if (isAdded) additions = nothingGathered();
    return isAdded;
  });
  const fields = [materials.tablesField(), materials.houseRules];
  dialog.open([...(isForRules ? fields.reverse() : fields), materials.verdict], [submitButton("Add to the game")]);
  materials.read();
}
