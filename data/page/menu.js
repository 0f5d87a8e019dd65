/** @import {IconName} from "./icons.js" */
/** @import {Table} from "./types.js" */
import { Dialog, reporting } from "./dialog.js";
import { button, el } from "./dom.js";
import { icon } from "./icons.js";
import { openInvitation } from "./invitation.js";
import { openNewGame } from "./setup.js";

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} help
 */
function item(name, title, help) {
  return [el("strong", {}, icon(name), title), el("span", "help", help)];
}

/** @param {Table} table */
export function openMenu(table) {
  const { game } = table.state();
  const dialog = new Dialog("Menu");
  /** @param {() => void} open */
  const instead = (open) => () => {
    dialog.close();
    open();
  };
  const invite = item(
    "screen",
    "Invite the players",
    "The address of their page and of each side's, for phones or a television.",
  );
  const sheet = item("book", "Rules sheet", "The referee's copy of the tables and rulings, in a new tab.");
  const shared = item("download", "The players' report", "Download only what is public, by turn, in Markdown.");
  const report = item("lock", "The referee's report", "Download the whole log. It holds the secrets.");
  const restart = item("plus", "New game", "Choose another pack, or upload your own tables.");
  const items = [
    button(
      "tile",
      instead(() => reporting(() => openInvitation(table))),
      ...invite,
    ),
    game && el("a", { class: "tile", href: "page/sheet", target: "_blank", rel: "noreferrer" }, ...sheet),
    game && el("a", { class: "tile", href: "page/players-report", download: true }, ...shared),
    game && el("a", { class: "tile", href: "page/report", download: true }, ...report),
    game &&
      button(
        "tile",
        instead(() => openNewGame(table)),
        ...restart,
      ),
  ];
  dialog.open([el("div", "stack", ...items)]);
}
