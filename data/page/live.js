import { byId, el, fill } from "./dom.js";
import { get, Refusal } from "./server.js";

const RETRY_MS = 1500;
const PING_MS = 15000;
const LOST = "The connection is lost, so this may be out of date. Trying again…";
const UNKNOWN = "Murphy no longer knows this address. Ask for the new one.";

/** Keeps a page up to date, and says so when it cannot. */
export class Live {
  /** @type {EventSource | null} */
  #stream = null;
  #retry = 0;
  #load;
  #forget;
  #banner = byId("connection");

  /**
   * @param {() => Promise<void>} load Fetches the state and shows it.
   * @param {() => void} forget Takes away all that was shown, as the address has stopped working.
   */
  constructor(load, forget) {
    this.#load = load;
    this.#forget = forget;
  }

  start() {
    this.#connect();
    // A stream to a machine that has vanished stays open and silent, so only asking finds it out.
    setInterval(() => document.hidden || this.#ping(), PING_MS);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#close() : this.#connect()));
    addEventListener("online", () => this.#connect());
  }

  async refresh() {
    try {
      await this.#load();
      if (this.#stream) fill(this.#banner);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#lose(error);
    }
  }

  #connect() {
    this.#close();
    this.#stream = new EventSource("events");
    this.#stream.addEventListener("open", () => this.refresh());
    this.#stream.addEventListener("message", () => this.refresh());
    this.#stream.addEventListener("error", () => this.#lose());
  }

  // A hidden tab lets go of its stream, as a browser allows only six connections to one server.
  #close() {
    clearTimeout(this.#retry);
    this.#stream?.close();
    this.#stream = null;
  }

  async #ping() {
    try {
      await get("page/ping");
      if (!this.#stream) this.#connect();
    } catch (error) {
      this.#lose(error);
    }
  }

  /** @param {unknown} [error] */
  #lose(error) {
    this.#close();
    const isUnknown = error instanceof Refusal && error.status === 404;
    if (isUnknown) this.#forget();
    const message = isUnknown ? UNKNOWN : LOST;
    if (this.#banner.textContent !== message) fill(this.#banner, el("p", "banner", message));
    this.#retry = setTimeout(() => this.#ping(), RETRY_MS);
  }
}

let asked = 0;
let shown = 0;

/**
 * Fetches a state. Gives null if the answer to a later request has overtaken it.
 * @param {string} route
 */
export async function freshState(route) {
  const ticket = ++asked;
  const state = await get(route);
  if (ticket < shown) return null;
  shown = ticket;
  return state;
}
