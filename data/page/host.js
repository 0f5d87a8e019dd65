// What the referee's page offers because a server hosts it. The one-file page has data/web/host.js in place of this.

/** @import {MenuItem} from "./types.js" */
import { openInvitation } from "./invitation.js";

/** @type {MenuItem} */
export const FOR_PLAYERS = [
  "screen",
  "Invite the players",
  "Their address and each side's, for phones or a television.",
  openInvitation,
];

/** The games are files on the computer, so there is nothing to say of where they are kept. */
export const STORE_NOTE = "";

/** @type {(hasGame: boolean) => MenuItem[]} */
export const storeItems = () => [];
