/** @import {Reply} from "./types.js" */
import { ask } from "./question.js";
import { isRefusal, post, Refusal } from "./server.js";
import { pauseTaps } from "./taps.js";

const STALE = "The game had just moved on, so this was not played. Close this, and look at the log.";
const UNANSWERED = "Murphy did not answer. Try again: it will not be played twice.";

/**
 * The server keeps nothing between questions: each time it gets the whole request again, with one more reply.
 * @param {string} route
 * @param {object} request
 * @param {() => boolean | Promise<boolean>} mayAsk
 */
async function converse(route, request, mayAsk) {
  /** @type {string[]} */
  const replies = [];
  for (let isLeftToMurphy = false; ; ) {
    pauseTaps();
    const reply = /** @type {Reply} */ (await post(route, { ...request, replies }));
    if (!reply.question) return reply;
    if (isLeftToMurphy && reply.question.kind !== "decision") {
      replies.push("");
      continue;
    }
    const given = (await mayAsk()) ? await ask(reply.question, reply.events) : null;
    if (given === null) return null;
    replies.push(given.reply);
    isLeftToMurphy ||= given.isForRest;
  }
}

let isUnderWay = false;
/** @type {{what: string, stamp: {id: string, revision: number}} | null} It may or may not have been played. */
let unanswered = null;

/**
 * Plays one move, with any questions that it brings. If the same was last sent and never answered, this is that very
 * request again, which the server knows by its id.
 * @param {string} route
 * @param {{revision: number}} request
 * @param {() => boolean | Promise<boolean>} mayAsk False while the players can see the screen, as a question may tell a secret.
 * @returns {Promise<(Reply & {isRetry: boolean}) | null>} Null if the referee backed out, or another move is under way.
 */
export async function move(route, { revision, ...request }, mayAsk) {
  if (isUnderWay) return null;
  isUnderWay = true;
  const what = JSON.stringify([route, request]);
  const earlier = unanswered?.what === what ? unanswered.stamp : null;
  const stamp = earlier ?? { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), revision };
  unanswered = null;
  try {
    const reply = await converse(route, { ...request, ...stamp }, mayAsk);
    return reply && { ...reply, isRetry: earlier !== null };
  } catch (error) {
    if (isRefusal(error, 409)) throw new Refusal(STALE, 409);
    if (!isRefusal(error, 0)) throw error;
    unanswered = { what, stamp };
    throw new Refusal(UNANSWERED, 0);
  } finally {
    isUnderWay = false;
  }
}
