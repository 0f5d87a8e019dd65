// What the referee's page offers when it is one file, and the browser keeps its games.

/** @import {MenuItem, Table} from "./types.js" */
import { confirmed, Dialog } from "./dialog.js";
import { el } from "./dom.js";
import { unpacked } from "./engine.js";
import packedNotices from "./notices.gz";
import { post } from "./server.js";
import { tile } from "./tiles.js";
import { download } from "./transport.js";
import { fileButton } from "./upload.js";
import { openWindowFor } from "./windows.js";

const MOST_MEBIBYTES = 100;

export const STORE_NOTE =
  "Games are kept in this browser, which may clear them without asking. Download any that you care about, from the menu.";

/** @param {Table} table */
function openWindows(table) {
  const tiles = [
    tile("All the players", "It shows what everyone knows.", () => openWindowFor("")),
    ...table
      .state()
      .standing.sides.map((side) => tile(side, `It also shows what only ${side} knows.`, () => openWindowFor(side))),
  ];
  const help = "Put it on a second screen of this device. For the players' own phones, you need the Murphy program.";
  new Dialog("A window for the players").open([el("p", "muted", help), el("div", "stack", ...tiles)]);
}

/** @type {MenuItem} */
export const FOR_PLAYERS = ["screen", "A window for the players", "For a second screen.", openWindows];

/** @param {Table} table */
function openSavedGame(table) {
  const dialog = new Dialog("Open a saved game");
  /** @param {File} file */
  const take = async (file) => {
    if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`${file.name} is larger than ${MOST_MEBIBYTES} MiB.`);
    await post("store/open", await file.text());
    await table.refresh();
    return true;
  };
  const help =
    "It is a .jsonl file, from here or from the Murphy program. Any game here is kept among the earlier ones.";
  dialog.open(
    [el("p", {}, help)],
    [fileButton("button primary", (file) => dialog.attempt(() => take(file)), "Choose it")],
  );
}

async function deleteEarlierGames() {
  const warning = "They cannot be brought back. To keep one, resume it and download it first.";
  if (await confirmed("Delete the earlier games?", warning, "Delete them")) await post("store/delete-earlier", {});
}

async function openNotices() {
  const text = await unpacked(packedNotices).text();
  new Dialog("Licences", { isTall: true }).open([el("pre", "licences", text)]);
}

/**
 * @param {boolean} hasGame
 * @returns {MenuItem[]}
 */
export function storeItems(hasGame) {
  const keep = "This browser may clear its games without asking. The file holds the secrets.";
  /** @type {MenuItem[]} */
  const items = [
    ["download", "Download the game", keep, () => download("store/game")],
    ["upload", "Open a saved game", "One that was downloaded, or played in the program.", openSavedGame],
    ["close", "Delete the earlier games", "To make room in this browser.", deleteEarlierGames],
    ["book", "Licences", "Murphy's, and those of the libraries inside it.", openNotices],
  ];
  return items.slice(hasGame ? 0 : 1);
}
