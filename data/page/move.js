/** @import {Reply} from "./types.js" */
import { ask } from "./question.js";
import { post, Refusal } from "./server.js";
import { pauseTaps } from "./taps.js";

const STALE = "The game had just moved on, so this was not played. Close this, and look at the log.";

/**
 * The server keeps nothing between questions: each time it gets the whole request again, with one more reply.
 * @param {string} route
 * @param {object} request
 * @param {() => boolean | Promise<boolean>} mayAsk
 */
async function converse(route, request, mayAsk) {
  /** @type {string[]} */
  const replies = [];
  for (;;) {
    pauseTaps();
    const reply = /** @type {Reply} */ (await post(route, { ...request, replies }));
    if (!reply.question) return reply;
    const answer = (await mayAsk()) ? await ask(reply.question, reply.events) : null;
    if (answer === null) return null;
    replies.push(answer);
  }
}

let isUnderWay = false;

/**
 * Plays one move, with any questions that it brings.
 * @param {string} route
 * @param {object} request
 * @param {() => boolean | Promise<boolean>} mayAsk False while the players can see the screen, as a question may tell a secret.
 * @returns {Promise<Reply | null>} Null if the referee backed out, or another move is under way.
 */
export async function move(route, request, mayAsk) {
  if (isUnderWay) return null;
  isUnderWay = true;
  try {
    return await converse(route, request, mayAsk);
  } catch (error) {
    throw error instanceof Refusal && error.status === 409 ? new Refusal(STALE, error.status) : error;
  } finally {
    isUnderWay = false;
  }
}
