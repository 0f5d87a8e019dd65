// The referee's page shows either the desk or, when it is turned to the players, their board and nothing else.

/** @import {PlayersState, RefereeState, Table} from "./types.js" */
import { forgetAnnouncements } from "./announce.js";
import { catchBack } from "./back-button.js";
import { Board } from "./board.js";
import { Desk } from "./desk.js";
import { Abandoned, closeDialogs, confirmed } from "./dialog.js";
import { button, byId, el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { dropStatesUnderWay, freshState, Live } from "./live.js";
import { recall, remember } from "./memory.js";
import { move } from "./move.js";
import { get, isRefusal, NO_STORE } from "./server.js";
import { pauseTaps } from "./taps.js";
import { followTheme } from "./theme.js";

const REPEATED = "Your first try had got through, so it was not played again.";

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
      const { revision } = table.state();
      const reply = await move(route, { revision, ...request }, () => !isTurned);
      if (!reply) return false;
      await live.refresh();
      if (!isTurned)
        desk.showReply(reply.isRetry && reply.revision <= revision ? { ...reply, notice: REPEATED } : reply);
      return true;
    } catch (error) {
      // This may be the first sign that the stream has died, and that the page is behind.
      if (isRefusal(error, 409) || isRefusal(error, NO_STORE)) await live.refresh();
      // A mistake's message is for the referee alone.
      if (isTurned) return false;
      throw error;
    }
  },
  async inPrivate(answer) {
    await answer.catch(() => {});
    if (isTurned) throw new Abandoned();
    return answer;
  },
  refresh: () => live.refresh(),
  tell: (notice) => desk.showReply({ revision: table.state().revision, events: [], notice }),
  showPlayers: () => turnScreen(true),
  askToTurnBack,
  async playInSight(request) {
    let isReferee = false;
    const mayAsk = async () => (isReferee ||= await askIfReferee("Murphy has a question, which may tell a secret."));
    try {
      return (await move("play", request, mayAsk)) !== null;
    } catch (error) {
      const warning = "That did not work, and the reason may tell a secret.";
      if (isRefusal(error, 400) && !isReferee && !(await askIfReferee(warning))) return false;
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

/** @param {boolean} isHalted */
async function load(isHalted) {
  const fresh = await freshState(isTurned ? "page/players-state" : "state");
  if (!fresh) return;
  const view = isTurned ? board : desk;
  if (!view.node.isConnected) fill(byId("page"), view.node);
  if (isTurned) return board.show(/** @type {PlayersState} */ (fresh), isHalted);
  state = /** @type {RefereeState} */ (fresh);
  desk.show();
}

// Anyone may be holding the phone by the time that the address works again.
function forget() {
  closeDialogs();
  face(true);
  fill(byId("page"));
}

// While the players hold the screen, Back does nothing.
function holdBack() {
  releaseBack();
  if (isTurned) releaseBack = catchBack(() => {});
}

/** @param {boolean} toPlayers */
function face(toPlayers) {
  isTurned = toPlayers;
  remember("sessionStorage", "turned", toPlayers ? "yes" : "");
  holdBack();
  forgetAnnouncements();
  dropStatesUnderWay();
  // What it last showed may have been undone since.
  board.clear();
}

/** @param {boolean} toPlayers */
function turnScreen(toPlayers) {
  face(toPlayers);
  pauseTaps();
  // At once, and not when the server answers: the phone is already on its way across the table.
  fill(byId("page"), toPlayers ? board.node : desk.node);
  if (!toPlayers) desk.show();
  const first = toPlayers ? wayBack : desk.node.querySelector(".big");
  if (first instanceof HTMLElement) first.focus();
  return live.refresh();
}

/** @param {string} warning */
function askIfReferee(warning) {
  return confirmed("Are you the referee?", warning, "Show the secrets");
}

/** The desk comes now or not at all, so that it never appears when somebody else has the phone. */
async function askToTurnBack() {
  if (!(await askIfReferee("The next screen shows the secrets."))) return false;
  state ??= /** @type {RefereeState | null} */ (await get("state").catch(() => null));
  if (state) turnScreen(false);
  else await live.refresh();
  return state !== null;
}

// The browser may bring back an earlier visit just as it was left, with the desk in sight.
addEventListener("pageshow", () => !isTurned && recall("sessionStorage", "turned") === "yes" && turnScreen(true));

followTheme();
holdBack();
if (isTurned) fill(byId("page"), board.node);
live.start();
