// The players' addresses. A player is shown the phone to scan his code, so no screen ever holds another's.

/** @import {Addresses, Table} from "./types.js" */
import { Dialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { get } from "./server.js";

const LOCAL_HOSTS = ["127.0.0.1", "localhost", "[::1]"];
const FOR_ALL = "It shows what everyone knows, and changes nothing.";

/** @typedef {{name: string, title: string, help: string, address: string}} Seat */

/**
 * Shows a code over the players' board.
 * @param {Table} table
 * @param {Seat} seat
 * @returns {Promise<boolean>} True if it has been closed, and the referee has the desk again.
 */
async function showCode(table, { title, help, address }) {
  const { hostname, pathname } = new URL(address);
  const code = el("img", { class: "qr", src: `page/qr/${pathname.replaceAll("/", "")}`, alt: `A QR code: ${title}` });
  const link = el("a", { class: "address", href: address, target: "_blank", rel: "noreferrer" }, address);
  const advice = LOCAL_HOSTS.includes(hostname)
    ? "This address works only on this computer. The window in which Murphy runs says how to let phones in."
    : "Players on this network can scan it.";
  const dialog = new Dialog(title, { facesPlayers: true });
  table.showPlayers();
  dialog.open([code, link, el("p", {}, help), el("p", "muted", advice)]);
  await dialog.closed;
  return table.askToTurnBack();
}

/**
 * The list leads to every side's code, so it is put away while a player has the phone.
 * @param {Table} table
 * @param {Seat[]} seats
 */
function openSeats(table, seats) {
  const dialog = new Dialog("Invite the players", { facesPlayers: true });
  const tiles = seats.map((seat) => {
    const show = async () => {
      dialog.close();
      if (await showCode(table, seat)) openSeats(table, seats);
    };
    return button("tile", show, el("strong", {}, seat.name), " ", el("span", "help", seat.help));
  });
  dialog.open([el("div", "stack", ...tiles)]);
}

/** @param {Table} table */
export async function openInvitation(table) {
  const { players, sides } = /** @type {Addresses} */ (await table.inPrivate(get("page/addresses")));
  const forAll = { name: "All the players", title: "The players' page", help: FOR_ALL, address: players };
  const forSides = Object.entries(sides).map(([name, address]) => {
    const help = `It also shows what only ${name} knows, so keep it from the others.`;
    return { name, title: `The page for ${name}`, help, address };
  });
  if (forSides.length === 0) await showCode(table, forAll);
  else openSeats(table, [forAll, ...forSides]);
}
