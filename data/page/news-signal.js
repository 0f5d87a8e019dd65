import { button, el } from "./dom.js";

const NEAR_THE_TOP = 80;

/** A button that appears when news arrives at the top of a list that is scrolled down. */
export class NewsSignal {
  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    /** @private */
    this.scroller = scroller;
    /** @private @type {string | null} */
    this.last = null;
    /** @private */
    this.button = button({ hidden: true }, () => (scroller.scrollTop = 0), "↑ New events");
    this.node = el("div", "news-signal", this.button);
    scroller.addEventListener("scroll", () => scroller.scrollTop < NEAR_THE_TOP && (this.button.hidden = true));
  }

  /**
   * @param {unknown} newest
   * @returns {boolean} Whether that is news.
   */
  note(newest) {
    const key = JSON.stringify(newest);
    const isNews = this.last !== null && key !== this.last;
    if (isNews) this.button.hidden = this.scroller.scrollTop < NEAR_THE_TOP;
    this.last = key;
    return isNews;
  }

  reset() {
    this.last = null;
    this.button.hidden = true;
  }
}
