// How requests reach Murphy in the one-file page. A move is answered only once the browser has stored it.

/** @import {Listener} from "./types.js" */
/** @import {Answer} from "./worker.js" */
import { Engine } from "./engine.js";
import { NO_STORE } from "./server.js";
import { Store } from "./store.js";
import { SIDE } from "./windows.js";

const FULL =
  "This browser's store is full, so nothing was played or changed. Download the game from the menu, " +
  "and then delete the earlier games, or make room on this device.";
const REFUSED =
  "This browser will not let Murphy keep a game, so nothing can be played. " +
  "Let this page store data, or open it in a window that is not private.";

const store = new Store();
const otherWindows = new BroadcastChannel("murphy");
let engine = new Engine();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {number} status
 * @param {string} error
 * @returns {Answer}
 */
function refusal(status, error) {
  return { status, type: "application/json", download: "", body: JSON.stringify({ error }) };
}

/**
 * @param {string} route
 * @param {string} body
 */
async function answerNow(route, body) {
  const outcome = await engine.ask({ route, body, side: SIDE, files: await store.news() });
  if ("crash" in outcome) {
    engine.stop();
    engine = new Engine();
    store.forget();
    return refusal(500, `Murphy could not do that in this browser, and nothing has changed (${outcome.crash}).`);
  }
  if (outcome.files.size === 0) return outcome.answer;
  if (!(await store.write(outcome.files))) return refusal(409, "Another window has just changed the game.");
  otherWindows.postMessage("changed");
  navigator.storage?.persist?.().catch(() => {});
  return outcome.answer;
}

/** @param {string} route */
function answerTo(route, body = "") {
  const answer = queue
    .then(() => answerNow(route, body))
    .catch((error) => refusal(NO_STORE, error?.name === "QuotaExceededError" ? FULL : REFUSED));
  queue = answer;
  return answer;
}

/** @type {(route: string, body: string | undefined, signal: AbortSignal) => Promise<Response>} */
export const carry = async (route, body) => {
  const answer = await answerTo(route, body);
  return new Response(answer.body, { status: answer.status });
};

/**
 * @param {Listener} listener
 * @returns {() => void} Stops listening.
 */
export function listen({ opened }) {
  otherWindows.addEventListener("message", opened);
  return () => otherWindows.removeEventListener("message", opened);
}

/** @param {string} route */
async function fileOf(route) {
  const { status, type, download: name, body } = await answerTo(route);
  if (status !== 200) throw new Error(JSON.parse(body).error);
  const address = URL.createObjectURL(new Blob([body], { type }));
  setTimeout(() => URL.revokeObjectURL(address), 600_000);
  return { href: address, download: name };
}

/** @param {string} route */
export async function download(route) {
  Object.assign(document.createElement("a"), await fileOf(route)).click();
}

/** @param {string} route */
export async function openTab(route) {
  open((await fileOf(route)).href, "_blank");
}
