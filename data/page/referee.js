// The referee's page shows either the desk or, when it is turned to the players, their board and nothing else.

/** @import {PlayersState, RefereeState, Table} from "./types.js" */
import { forgetAnnouncements } from "./announce.js";
import { catchBack } from "./back-button.js";
import { Board } from "./board.js";
import { Desk } from "./desk.js";
import { confirmed } from "./dialog.js";
import { button, byId, el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { freshState, Live } from "./live.js";
import { recall, remember } from "./memory.js";
import { move } from "./move.js";
import { Refusal } from "./server.js";
import { pauseTaps } from "./taps.js";
import { followTheme } from "./theme.js";

/** @type {RefereeState | null} */
let state = null;
// Remembered, so that a player who reloads the page does not land on the secrets.
let isTurned = recall("sessionStorage", "turned") === "yes";
let releaseBack = () => {};

/** @type {Table} */
const table = {
  state() {
    if (!state) throw new Error("The game has not arrived yet.");
    return state;
  },
  async send(route, request) {
    try {
      const reply = await move(route, { revision: table.state().revision, ...request }, () => !isTurned);
      if (!reply) return false;
      await live.refresh();
      if (!isTurned) desk.showReply(reply);
      return true;
    } catch (error) {
      // A refusal may be the first sign that the stream has died, and that the page is behind.
      live.refresh();
      // A mistake's message is for the referee alone.
      if (isTurned) return false;
      throw error;
    }
  },
  showPlayers: () => turnScreen(true),
  askToTurnBack,
  async playInSight(request) {
    let isReferee = false;
    const mayAsk = async () => (isReferee ||= await askIfReferee("Murphy has a question, which may tell a secret."));
    try {
      return (await move("play", request, mayAsk)) !== null;
    } catch (error) {
      const isMistake = error instanceof Refusal && error.status === 400;
      if (isMistake && !isReferee && !(await askIfReferee("That did not work, and the reason may tell a secret.")))
        return false;
      throw error;
    } finally {
      await live.refresh();
    }
  },
};

const live = new Live(load, forget);
const desk = new Desk(table, table.showPlayers);
const wayBack = button("button", askToTurnBack, icon("lock"), "Back to the referee");
const board = new Board(el("footer", "way-back", wayBack));

async function load() {
  const wasTurned = isTurned;
  const fresh = await freshState(isTurned ? "page/players-state" : "state");
  if (!fresh || wasTurned !== isTurned) return;
  const view = isTurned ? board : desk;
  if (!view.node.isConnected) fill(byId("page"), view.node);
  if (isTurned) return board.show(/** @type {PlayersState} */ (fresh));
  state = /** @type {RefereeState} */ (fresh);
  desk.show();
}

function forget() {
  fill(byId("page"));
  forgetAnnouncements();
}

// While the players hold the screen, Back does nothing.
function holdBack() {
  releaseBack();
  if (isTurned) releaseBack = catchBack(() => {});
}

/** @param {boolean} toPlayers */
function turnScreen(toPlayers) {
  isTurned = toPlayers;
  remember("sessionStorage", "turned", toPlayers ? "yes" : "");
  holdBack();
  forgetAnnouncements();
  pauseTaps();
  // At once, and not when the server answers: the phone is already on its way across the table.
  if (toPlayers || state) fill(byId("page"), toPlayers ? board.node : desk.node);
  const first = toPlayers ? wayBack : desk.node.querySelector(".big");
  if (first instanceof HTMLElement) first.focus();
  return live.refresh();
}

/** @param {string} warning */
function askIfReferee(warning) {
  return confirmed("Are you the referee?", warning, "Show the secrets");
}

async function askToTurnBack() {
  const isReferee = await askIfReferee("The next screen shows the secrets.");
  if (isReferee) turnScreen(false);
  return isReferee;
}

// The browser may bring back an earlier visit just as it was left, with the desk in sight.
addEventListener("pageshow", () => !isTurned && recall("sessionStorage", "turned") === "yes" && turnScreen(true));

followTheme();
holdBack();
if (isTurned) fill(byId("page"), board.node);
live.start();
