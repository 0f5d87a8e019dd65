/** @import {GameEvent, Question} from "./types.js" */
import { Dialog, submitButton } from "./dialog.js";
import { button, el } from "./dom.js";
import { commandView } from "./event-view.js";
import { folded } from "./fields.js";
import { faceButtons, textInput } from "./inputs.js";
import { capitalised } from "./words.js";

const TITLES = { die: "Throw the dice", card: "Draw a card", decision: "A decision" };

/** @typedef {{reply: string, isForRest: boolean}} Given If it is for the rest, Murphy asks for no more dice or cards. */
/** @typedef {(reply: string, isForRest?: boolean) => boolean} Answer */

/**
 * @param {Dialog} dialog
 * @param {Question} question
 * @param {Answer} answer
 */
function decision(dialog, { text, usual }, answer) {
  const [no, yes] = [false, true].map((isYes) => {
    const look = isYes === usual ? "button primary" : "button";
    return button(look, () => dialog.attempt(() => answer(isYes ? "y" : "n")), isYes ? "Yes" : "No");
  });
  return { content: el("p", "question", capitalised(text)), buttons: [no, yes], focus: null };
}

/**
 * @param {Dialog} dialog
 * @param {Question} question
 * @param {Answer} answer
 */
function thrown(dialog, { kind, text, label, faces }, answer) {
  const input = textInput({ required: true, autocapitalize: kind === "card" ? "characters" : "off" });
  dialog.onSubmit(() => answer(input.value.trim()));
  const leave = [false, true].map((isForRest) => {
    const words = `Murphy ${kind === "card" ? "draws" : "rolls"} ${isForRest ? "the rest" : "this"}`;
    return button("button", () => dialog.attempt(() => answer("", isForRest)), words);
  });
  const purpose = !text.includes(label) && el("span", "help", capitalised(label));
  const asked = [el("span", "question", kind === "die" ? text : capitalised(text)), purpose];
  if (faces.length > 0) {
    const content = el(
      "div",
      "field",
      ...asked,
      faceButtons(faces, (face) => dialog.attempt(() => answer(face))),
    );
    // A keyboard still works, for a total or for several dice at once.
    const typed = folded(
      "Type them instead",
      el("label", "field", el("span", "help", "Such as 3 3 6, or total:7."), input),
      submitButton("Use this"),
    );
    return { content: el("div", "stack", content, typed), buttons: leave, focus: null };
  }
  const content = el("div", "stack", el("label", "field", ...asked, input), submitButton("Use this"));
  return { content, buttons: leave, focus: input };
}

/**
 * @param {Question} question
 * @param {GameEvent[]} soFar
 * @returns {Promise<Given | null>} Null if the referee backs out.
 */
export async function ask(question, soFar) {
  const dialog = new Dialog(TITLES[question.kind]);
  /** @type {Given | null} */
  let given = null;
  const build = question.kind === "decision" ? decision : thrown;
  const { content, buttons, focus } = build(dialog, question, (reply, isForRest = false) => {
    given = { reply, isForRest };
    return true;
  });
  const story = soFar.length > 0 && el("div", "card command", ...commandView(soFar, []));
  const complaint = question.complaint && el("p", { class: "error", role: "alert" }, capitalised(question.complaint));
  dialog.open([story, complaint, content], buttons, focus);
  content.scrollIntoView({ block: "nearest" });
  await dialog.closed;
  return given;
}
