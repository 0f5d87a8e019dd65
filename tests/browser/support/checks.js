import assert from "node:assert/strict";

const SMALLEST_TARGET = 44;

/** Runs in the page. */
function layoutFaults(smallest) {
  const nameOf = (node) => `<${node.localName} class="${node.className}"> ${node.textContent.slice(0, 30)}`;
  const scrolls = (node) => node === document.documentElement || /auto|scroll/.test(getComputedStyle(node).overflowX);
  const all = [...document.querySelectorAll("*")].filter((node) => node.checkVisibility());
  const wide = all.filter((node) => scrolls(node) && !node.matches("textarea") && node.scrollWidth > node.clientWidth);
  const controls = all.filter((node) => node.matches("a, button, input, select, textarea, summary"));
  const small = controls.filter((node) => {
    const { width, height } = (node.type === "checkbox" ? node.closest("label") : node).getBoundingClientRect();
    return Math.round(Math.min(width, height)) < smallest;
  });
  const nameless = controls.filter((node) => !node.ariaLabel && !node.labels?.length && !node.textContent.trim());
  const broken = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (!text.parentElement.checkVisibility() || text.parentElement.closest("#announcer, code, pre, .address"))
      continue;
    range.selectNode(text);
    if (range.getClientRects().length < 2) continue;
    for (const word of text.data.matchAll(/(?<!\p{L})\p{L}{2,16}(?!\p{L})/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word[0]);
    }
  }
  const commandLine = document.body.innerText.match(/(?<![\w-])--[a-z]+|[A-Z]+\[[:=]|\bmurphy [a-z]+/g) ?? [];
  return [
    ...broken.map((word) => `Breaks in the middle: ${word}`),
    ...commandLine.map((words) => `Is worded for the command line: ${words}`),
    ...wide.map((node) => `Scrolls sideways: ${nameOf(node)}`),
    ...small.map((node) => `Too small for a thumb: ${nameOf(node)}`),
    ...nameless.map((node) => `Has no label: ${nameOf(node)}`),
  ];
}

export async function assertUsable(page) {
  assert.deepEqual(await page.evaluate(layoutFaults, SMALLEST_TARGET), []);
}

/** The start of each secret in the referee's state, up to anything that HTML or the page would write differently. */
export function secretsIn({ log, marks, standing }) {
  const told = [...log.map((event, index) => ({ ...event, ...marks[index] })), ...standing.status, ...standing.effects];
  const texts = told.flatMap(({ text, secret, hidden, to }) => [secret, (hidden || to) && text]);
  const starts = texts.filter(Boolean).map((text) => text.split(/[\n<>&*:]/)[0]);
  return starts.filter((start) => start.length >= 12);
}

/** Looks through all that the page has held since it was loaded, or since `forgetShown`. */
export async function assertNeverShown(page, secrets) {
  const find = (texts) => texts.filter((text) => [...window.everShown].some((html) => html.includes(text)));
  assert.deepEqual(await page.evaluate(find, ["Referee only", ...secrets]), []);
}

/** Neither the page nor any reply to it has held one of these. */
export async function assertNeverTold(page, secrets) {
  await assertNeverShown(page, secrets);
  const replies = (await Promise.all(page.replies)).join("\n");
  assert.match(replies, /"standing"/);
  assert.deepEqual(
    secrets.filter((secret) => replies.includes(secret)),
    [],
  );
}

export function forgetShown(page) {
  return page.evaluate(() => {
    window.everShown = new Set([document.title + document.body.outerHTML]);
  });
}

/** Waits until the text is in sight. */
export function sees(place, text) {
  return place.getByText(text).and(place.locator(":not(#announcer *)")).filter({ visible: true }).first().waitFor();
}
