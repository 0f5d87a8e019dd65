// Holds the pages to the oldest browsers that docs/at-the-table.md names. ESLint does the same for their syntax.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { featuresOfScripts, featuresOfStyles, tooNew } from "./support/features.js";
import { filesOf, PAGE_FOLDER, pageText } from "./support/page-files.js";

const OLDEST = {
  "players.html": { chrome: 79, firefox: 78, safari_ios: 14 },
  "referee.html": { chrome: 92, firefox: 98, safari_ios: 15.4 },
};

// A browser that lacks one of these passes over it, and loses only a little polish.
const POLISH =
  /^css\.(selectors\.(focus-visible|-webkit-.*)|properties\.(color-scheme|scrollbar-\w+|accent-color|-webkit-.*|resize|cursor)\b.*)$/;

const pathOf = (name) => fileURLToPath(new URL(name, PAGE_FOLDER));
const scripts = featuresOfScripts(Object.keys(OLDEST).flatMap((html) => filesOf(html, ".js").map(pathOf)));

for (const [html, oldest] of Object.entries(OLDEST)) {
  test(`${html} uses nothing that its oldest browsers lack`, () => {
    const used = [
      ...filesOf(html, ".js").map((name) => [name, scripts.get(pathOf(name))]),
      ...filesOf(html, ".css").map((name) => [
        name,
        featuresOfStyles(pageText(name)).filter((path) => !POLISH.test(path)),
      ]),
    ];
    assert.deepEqual(
      used.flatMap(([name, features]) => tooNew(features, oldest).map((path) => `${name}: ${path}`)),
      [],
    );
  });
}

test("what a television lacks is found, in scripts and in styles", () => {
  const television = { chrome: 79 };
  assert.ok(tooNew(scripts.get(pathOf("command-cards.js")), television).includes("javascript.builtins.Array.at"));
  const css = "@media (width >= 1px) { :is(p) { display: flex; gap: 1em; inset: 0; height: 1vh; height: 1dvh; } }";
  assert.deepEqual(tooNew(featuresOfStyles(css), television), [
    "css.at-rules.media.range_syntax",
    "css.selectors.is",
    "css.properties.gap.flex_context",
    "css.properties.inset",
  ]);
});
