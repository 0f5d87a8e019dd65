/** @import {PlayersState} from "./types.js" */
import { forgetAnnouncements } from "./announce.js";
import { Board } from "./board.js";
import { byId, fill } from "./dom.js";
import { freshState, Live } from "./live.js";
import { followTheme } from "./theme.js";

const board = new Board();

async function load() {
  const state = /** @type {PlayersState | null} */ (await freshState("state"));
  if (!state) return;
  document.title = [state.side, state.game?.title, "Murphy"].filter(Boolean).join(" · ");
  if (!board.node.isConnected) fill(byId("page"), board.node);
  board.show(state);
}

function forget() {
  document.title = "Murphy";
  fill(byId("page"));
  forgetAnnouncements();
}

followTheme();
fill(byId("page"), board.node);
new Live(load, forget).start();
