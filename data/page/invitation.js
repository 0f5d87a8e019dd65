// The players' addresses. A player is shown the phone to scan his code, so no screen ever holds another's.

/** @import {Addresses} from "./types.js" */
import { Dialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { get } from "./server.js";

const LOCAL_HOSTS = ["127.0.0.1", "localhost", "[::1]"];
const FOR_ALL = "It shows what everyone knows, and changes nothing.";

/** @typedef {{name: string, title: string, help: string, address: string}} Seat */

/** @param {Seat} seat */
function openCode({ title, help, address }) {
  const { hostname, pathname } = new URL(address);
  const code = el("img", { class: "qr", src: `page/qr/${pathname.replaceAll("/", "")}`, alt: `A QR code: ${title}` });
  const link = el("a", { class: "address", href: address, target: "_blank", rel: "noreferrer" }, address);
  const command = el("code", {}, "murphy serve --lan");
  const advice = LOCAL_HOSTS.includes(hostname)
    ? ["This address works only on this computer. For phones, start again with ", command, "."]
    : ["Players on this network can scan it."];
  new Dialog(title, { facesPlayers: true }).open([code, link, el("p", {}, help), el("p", "muted", ...advice)]);
}

export async function openInvitation() {
  const { players, sides } = /** @type {Addresses} */ (await get("page/addresses"));
  const forAll = { name: "All the players", title: "The players' page", help: FOR_ALL, address: players };
  const forSides = Object.entries(sides).map(([name, address]) => {
    const help = `It also shows what only ${name} knows, so keep it from the others.`;
    return { name, title: `The page for ${name}`, help, address };
  });
  if (forSides.length === 0) return openCode(forAll);
  const tiles = [forAll, ...forSides].map((seat) =>
    button("tile", () => openCode(seat), el("strong", {}, seat.name), " ", el("span", "help", seat.help)),
  );
  new Dialog("Invite the players", { facesPlayers: true }).open([el("div", "stack", ...tiles)]);
}
