// What the pages ask of Murphy, and its refusals.

/** @import {Mistake} from "./types.js" */
import { carry } from "./transport.js";

/** The status with which the one-file page says that the browser will not keep the game. */
export const NO_STORE = 507;

const PATIENCE_MS = 8000;
const POST_PATIENCE_MS = 90000;

/** A request that did not succeed, with a message fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server did not answer.
   * @param {Partial<Mistake>} [mistake]
   */
  constructor(message, status, { estimate, field } = {}) {
    super(message);
    this.status = status;
    this.canEstimate = Boolean(estimate);
    this.field = field;
  }
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export function isRefusal(error, status) {
  return error instanceof Refusal && error.status === status;
}

/** @param {Response} response */
async function refusalOf(response) {
  /** @type {Partial<Mistake>} */
  const body = await response.json().catch(() => ({}));
  const fallback = response.status === 413 ? "That is too large to send." : `Murphy answered ${response.status}.`;
  return new Refusal(body.error || fallback, response.status, body);
}

/**
 * @param {string} route
 * @param {string | undefined} body
 * @param {number} patience
 * @returns {Promise<unknown>}
 */
async function request(route, body, patience) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), patience);
  try {
    const response = await carry(route, body, control.signal);
    if (!response.ok) throw await refusalOf(response);
    return await response.json();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("Murphy did not answer.", 0);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} route */
export function get(route) {
  return request(route, undefined, PATIENCE_MS);
}

/**
 * @param {string} route
 * @param {object | string} body Text is sent as it is.
 */
export function post(route, body) {
  return request(route, typeof body === "string" ? body : JSON.stringify(body), POST_PATIENCE_MS);
}
