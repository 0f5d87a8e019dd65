/** @import {Child} from "./dom.js" */
import { catchBack } from "./back-button.js";
import { button, el, fill, newId } from "./dom.js";
import { icon } from "./icons.js";
import { isRefusal, Refusal } from "./server.js";
import { pauseTaps } from "./taps.js";
import { messageOf } from "./words.js";

/** A modal sheet with a form in it. It lives outside the parts that are redrawn, so no update wipes what was typed. */
export class Dialog {
  #node;
  #form;
  #error = el("div", { role: "alert" });
  /** @type {HTMLElement | undefined} */
  #complaint;
  #isTouched = false;
  #releaseBack = () => {};
  body = el("div", "dialog-body");
  buttons = el("div", "dialog-buttons");

  /**
   * @param {string} title
   * @param {object} [options]
   * @param {boolean} [options.facesPlayers] Nothing shows behind it, and a stray tap beside it does not close it.
   * @param {boolean} [options.isTall] It keeps its height while its content changes.
   */
  constructor(title, { facesPlayers = false, isTall = false } = {}) {
    const heading = el("h2", { id: newId(), tabindex: -1 }, title);
    const closer = button({ class: "round", "aria-label": "Close" }, () => this.close(), icon("close"));
    const head = el("header", "dialog-head", heading, closer);
    this.#form = el("form", { autocomplete: "off" }, head, this.body, this.#error, this.buttons);
    const look = (facesPlayers && "screened") || (isTall && "tall");
    this.#node = el("dialog", { class: look, "aria-labelledby": heading.id }, this.#form);
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", () => (this.#isTouched = true));
    this.#form.addEventListener("mended", () => this.#complaint?.remove());
    this.#node.addEventListener("click", (event) => {
      if (event.target === this.#node && !this.#isTouched && !facesPlayers) this.close();
    });
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => this.#node.addEventListener("close", () => resolve()));
    this.closed.then(() => {
      this.#releaseBack();
      this.#node.remove();
    });
  }

  /**
   * @param {Child[]} content
   * @param {Child[]} [buttons]
   * @param {Element | null} [focus] Without it the heading has the focus, so no keyboard springs up unasked.
   */
  open(content, buttons = [], focus = null) {
    fill(this.body, ...content);
    fill(this.buttons, ...buttons);
    document.body.append(this.#node);
    this.#node.showModal();
    this.#releaseBack = catchBack(() => this.close());
    (focus instanceof HTMLElement ? focus : this.#node.querySelector("h2"))?.focus();
    pauseTaps();
  }

  close() {
    this.#releaseBack();
    this.#node.close();
  }

  /** @param {() => unknown} open */
  giveWayTo(open) {
    this.close();
    return open();
  }

  isValid() {
    return this.#form.reportValidity();
  }

  /** @param {() => Promise<boolean> | boolean} act */
  onSubmit(act) {
    this.#form.addEventListener("submit", () => this.attempt(act));
  }

  /**
   * Closes if the act gives true. If it throws, the message is shown and all that was typed stays.
   * @param {() => Promise<boolean> | boolean} act
   */
  async attempt(act) {
    this.#complaint?.remove();
    try {
      if (await act()) this.close();
    } catch (error) {
      this.#complain(error);
    }
  }

  /**
   * Beside the field that is at fault, if one is.
   * @param {unknown} error
   */
  #complain(error) {
    const name = error instanceof Refusal ? error.field : undefined;
    const field = name && this.body.querySelector(`[data-field="${CSS.escape(name)}"]`);
    const message = field ? /** @type {Refusal} */ (error).message.replace(`${name}: `, "") : error;
    this.#complaint = el("p", { class: "error", role: field ? "alert" : undefined }, messageOf(message));
    (field || this.#error).append(this.#complaint);
    this.#complaint.closest("details")?.setAttribute("open", "");
    this.#complaint.scrollIntoView({ block: "nearest" });
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {Child[]} children */
export function submitButton(...children) {
  return el("button", { type: "submit", class: "button primary" }, ...children);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees.
 * @param {Child} [subject] Shows what is being agreed to.
 */
export async function confirmed(title, text, yes, subject) {
  const dialog = new Dialog(title);
  let isAgreed = false;
  dialog.onSubmit(() => (isAgreed = true));
  const cancel = button("button", () => dialog.close(), "Cancel");
  dialog.open([el("p", {}, text), subject], [cancel, submitButton(yes)], cancel);
  await dialog.closed;
  return isAgreed;
}

/** What was to be shown is no longer wanted, and there is nothing to say about it. */
export class Abandoned extends Error {}

/**
 * Does something that has no form of its own to show a mistake in.
 * @param {() => Promise<unknown>} act
 */
export async function reporting(act) {
  try {
    await act();
  } catch (error) {
    if (error instanceof Abandoned) return;
    const dialog = new Dialog("That did not work");
    const again =
      isRefusal(error, 0) && button("button primary", () => dialog.giveWayTo(() => reporting(act)), "Try again");
    dialog.open(
      [el("p", "error", messageOf(error))],
      [button("button", () => dialog.close(), again ? "Leave it" : "OK"), again],
    );
  }
}
