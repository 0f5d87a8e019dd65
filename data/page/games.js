// The games that were played before this one, and the reports of any.

/** @import {EarlierGames, Table} from "./types.js" */
import { confirmed, Dialog, reporting } from "./dialog.js";
import { button, el } from "./dom.js";
import { get } from "./server.js";
import { pinnedTo } from "./tie.js";
import { tile } from "./tiles.js";
import { download, openTab } from "./transport.js";

/**
 * @param {string} folder Of the game's routes.
 * @param {string[]} sides
 */
export function reportTiles(folder, sides) {
  const save = (/** @type {string} */ name) => () => reporting(() => download(folder + name));
  const read = () => reporting(() => openTab(`${folder}players-page`));
  return [
    tile("Read the report", "The players' report, as a page to read out or print.", read, "book"),
    tile("The players' report", "A file to keep, with only what all of them know.", save("players-report"), "download"),
    ...sides.map((side) => {
      const route = `side-report/${encodeURIComponent(side)}`;
      return tile(`The report for ${side}`, `A file that also holds what only ${side} knows.`, save(route), "unseen");
    }),
    tile("The referee's report", "The whole log, as a file. It holds the secrets.", save("report"), "lock"),
  ];
}

/** @param {Table} table */
export async function openEarlierGames(table) {
  const { revision, games } = /** @type {EarlierGames} */ (await table.inPrivate(get("page/games")));
  const send = pinnedTo(table, revision);
  const dialog = new Dialog("Earlier games");
  const cards = games.map(({ number, title, turn }) => {
    if (!title) return el("div", "card command", el("p", "muted", "A game that cannot be read."));
    const resume = async () => {
      const present = table.state().game?.title;
      const warning = `${present} will be kept among the earlier games. The players' pages change too.`;
      if (present && !(await confirmed(`Resume ${title}?`, warning, "Resume it"))) return false;
      return send("page/resume", { number });
    };
    const reports = () => new Dialog(title).open([el("div", "stack", ...reportTiles(`page/games/${number}/`, []))]);
    const buttons = [button("button", () => dialog.attempt(resume), "Resume"), button("button", reports, "Reports")];
    const left = el("span", "help", turn ? `Left on turn ${turn}` : "Left before the first turn");
    return el("div", "card command", el("p", {}, el("strong", {}, title), left), el("div", "pair", ...buttons));
  });
  const help = cards.length > 0 ? "The newest is first." : "There are none yet. A game that you replace is kept here.";
  dialog.open([el("p", "muted", help), el("div", "stack", ...cards)]);
}
