/** @import {Mistake} from "./types.js" */

const PATIENCE_MS = 8000;
const POST_PATIENCE_MS = 90000;

/** A request that did not succeed, with a message fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server did not answer.
   * @param {boolean} [canEstimate]
   */
  constructor(message, status, canEstimate = false) {
    super(message);
    this.status = status;
    this.canEstimate = canEstimate;
  }
}

/** @param {Response} response */
async function refusalOf(response) {
  /** @type {Partial<Mistake>} */
  const body = await response.json().catch(() => ({}));
  const fallback = response.status === 413 ? "That is too large to send." : `Murphy answered ${response.status}.`;
  return new Refusal(body.error ?? fallback, response.status, body.estimate);
}

/**
 * @param {string} route
 * @param {RequestInit} options
 * @param {number} patience
 * @returns {Promise<unknown>}
 */
async function request(route, options, patience) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), patience);
  try {
    const response = await fetch(route, { ...options, signal: control.signal });
    if (!response.ok) throw await refusalOf(response);
    return response.status === 204 ? null : await response.json();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("Murphy did not answer. When it is back, look at the log before you try again.", 0);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} route */
export function get(route) {
  return request(route, { cache: "no-store" }, PATIENCE_MS);
}

/**
 * @param {string} route
 * @param {object} body
 */
export function post(route, body) {
  // Under the page's own policy the browser would send "Origin: null", which the server refuses.
  const referrerPolicy = "strict-origin";
  const headers = { "Content-Type": "application/json" };
  return request(route, { method: "POST", headers, referrerPolicy, body: JSON.stringify(body) }, POST_PATIENCE_MS);
}
