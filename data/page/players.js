/** @import {PlayersState} from "./types.js" */
import { forgetAnnouncements } from "./announce.js";
import { Board } from "./board.js";
import { byId, fill } from "./dom.js";
import { freshState, Live } from "./live.js";
import { followTheme } from "./theme.js";

const board = new Board();

/** @param {boolean} isHalted */
async function load(isHalted) {
  const state = /** @type {PlayersState | null} */ (await freshState("state"));
  if (!state) return;
  document.title = [state.side, state.game && state.game.title, "Murphy"].filter(Boolean).join(" · ");
  if (!board.node.isConnected) fill(byId("page"), board.node);
  board.show(state, isHalted);
}

function forget() {
  document.title = "Murphy";
  fill(byId("page"));
  board.clear();
  forgetAnnouncements();
}

followTheme();
fill(byId("page"), board.node);
new Live(load, forget).start();
