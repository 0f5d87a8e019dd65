/** @import {Ping} from "./types.js" */
import { byId, el, fill } from "./dom.js";
import { get, isRefusal, NO_STORE, Refusal } from "./server.js";
import { listen } from "./transport.js";

const RETRY_MS = 1000;
const PING_MS = 5000;
const LOST = "The connection is lost, so this may be out of date. Trying again…";
const UNKNOWN = "Murphy no longer knows this address, so the referee is needed.";
const HALTED = "The saved game cannot be read, so the referee is needed.";

/** Keeps a page up to date, and says so when it cannot. */
export class Live {
  /**
   * @param {(isHalted: boolean) => Promise<void>} load Fetches the state and shows it. It is halted while the saved
   *   game cannot be read.
   * @param {() => void} forget Takes away all that was shown, as the address has stopped working.
   */
  constructor(load, forget) {
    /** @private */
    this.load = load;
    /** @private */
    this.forget = forget;
    /** @private @type {(() => void) | null} */
    this.stopListening = null;
    /** @private */
    this.retry = 0;
    /** @private @type {Ping | null} */
    this.lastPing = null;
    /** @private The revision that the stream has brought this page to. */
    this.heard = -1;
  }

  start() {
    this.check();
    // A stream that has died may stay open and silent, so only asking finds it out.
    setInterval(() => document.hidden || this.check(), PING_MS);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.close() : this.check()));
    addEventListener("online", () => this.check());
  }

  /** @returns {Promise<boolean>} False if Murphy could not be reached. */
  async refresh() {
    try {
      if (!this.lastPing || this.lastPing.halted) this.lastPing = /** @type {Ping} */ (await get("page/ping"));
      const isHalted = Boolean(this.lastPing.halted);
      await this.load(isHalted);
      this.say(isHalted ? HALTED : "");
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.lose(error);
      return false;
    }
  }

  /** @private */
  async check() {
    try {
      const ping = /** @type {Ping} */ (await get("page/ping"));
      const hasChanged = !this.stopListening || JSON.stringify(ping) !== JSON.stringify(this.lastPing);
      this.lastPing = ping;
      if (!this.stopListening || ping.revision !== this.heard) this.connect(ping.revision);
      if (hasChanged) await this.refresh();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.lose(error);
    }
  }

  /**
   * @private
   * @param {number} revision
   */
  connect(revision) {
    this.close();
    this.heard = revision;
    this.stopListening = listen({
      opened: () => this.refresh(),
      changed: (now) => {
        this.heard = now;
        this.refresh();
      },
      // The server may still answer, and the page is then as fresh as its pings.
      broken: () => this.checkSoon(),
    });
  }

  /**
   * A hidden tab lets go of its stream, as a browser allows only six connections to one server.
   * @private
   */
  close() {
    clearTimeout(this.retry);
    if (this.stopListening) this.stopListening();
    this.stopListening = null;
  }

  /**
   * @private
   * @param {Refusal} error
   */
  lose(error) {
    if (isRefusal(error, 404)) this.forget();
    if (isRefusal(error, NO_STORE)) this.say(error.message);
    else this.say(isRefusal(error, 404) ? UNKNOWN : LOST);
    this.checkSoon();
  }

  /** @private */
  checkSoon() {
    this.close();
    this.retry = setTimeout(() => this.check(), RETRY_MS);
  }

  /**
   * @private
   * @param {string} message
   */
  say(message) {
    const banner = byId("connection");
    if (banner.textContent !== message) fill(banner, message && el("p", "banner", message));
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

/** Makes null of the answers that are on their way. */
export function dropStatesUnderWay() {
  shown = ++asked;
}
