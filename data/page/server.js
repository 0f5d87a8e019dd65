// All that the pages ask of Murphy goes through here and live.js, so that only these two know how it is carried.

/** @import {Mistake} from "./types.js" */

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

/**
 * Saves what a route gives as a file.
 * @param {string} route
 */
export function download(route) {
  Object.assign(document.createElement("a"), { href: route, download: "" }).click();
}

/**
 * Shows what a route gives in a new tab.
 * @param {string} route
 */
export function openTab(route) {
  open(route, "_blank", "noreferrer");
}
