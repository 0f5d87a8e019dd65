/** @import {MenuItem, Table} from "./types.js" */
import { Dialog, reporting } from "./dialog.js";
import { el } from "./dom.js";
import { openEarlierGames, reportTiles } from "./games.js";
import { FOR_PLAYERS, storeItems } from "./host.js";
import { openAddTables, openNewGame } from "./setup.js";
import { tile } from "./tiles.js";
import { openTab } from "./transport.js";
import { openWholeLog } from "./whole-log.js";

/** @param {Table} table */
function openReports(table) {
  new Dialog("Reports").open([el("div", "stack", ...reportTiles("page/", table.state().standing.sides))]);
}

/** @param {Table} table */
export function openMenu(table) {
  const { game, standing } = table.state();
  const dialog = new Dialog("Menu");
  /** @type {(...item: MenuItem) => HTMLElement} */
  const item = (picture, title, help, open) =>
    tile(title, help, () => dialog.giveWayTo(() => reporting(async () => open(table))), picture);
  const inPlay = [
    item("book", "House rules", "Read a table, change one of its events, or add one.", () =>
      openAddTables(table, true),
    ),
    item("upload", "Add tables", "A chart, an event table or a pack.", openAddTables),
    item("log", "The whole log", "Back to the start. Find a note or a secret.", openWholeLog),
    tile(
      "Rules sheet",
      "The referee's copy of the tables and rulings, in a new tab.",
      () => reporting(() => openTab("page/sheet")),
      "book",
    ),
    item("download", "Reports", "The battle by turn: yours, the players', or one side's.", openReports),
    standing.units.length + standing.lost.length > 0 &&
      item("units", "Next game", "Go on with these units, as they are now.", () => openNewGame(table, true)),
    item("plus", "New game", "Choose a pack, or bring your own tables.", () => openNewGame(table, false)),
  ];
  const items = [
    item(...FOR_PLAYERS),
    ...(game ? inPlay : []),
    item("undo", "Earlier games", "Go back to one, or get its report.", openEarlierGames),
    ...storeItems(game !== null).map((each) => item(...each)),
  ];
  dialog.open([el("div", "stack", ...items)]);
}
