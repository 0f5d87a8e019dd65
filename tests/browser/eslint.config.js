// Paths are relative to the top of the repository, from where scripts/test-browser runs ESLint.
import js from "@eslint/js";
import globals from "globals";
import { filesOf } from "./support/page-files.js";

const HTML_PARSERS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "createContextualFragment", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    rules: {
      complexity: ["error", 14],
      eqeqeq: "error",
      "max-lines": ["error", 250],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["data/page/*.js", "data/web/*.js"],
    languageOptions: { globals: globals.browser, ecmaVersion: 2022 },
    rules: {
      "max-lines-per-function": ["error", 40],
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...HTML_PARSERS.map((property) => ({ property, message: "Users' text must never be parsed as HTML." })),
      ],
    },
  },
  // Syntax that a television cannot read gives a blank page. oldest.test.js checks what the scripts call, and the styles.
  { files: filesOf("players.html", ".js").map((name) => `data/page/${name}`), languageOptions: { ecmaVersion: 2019 } },
  { files: ["data/web/worker.js"], languageOptions: { globals: { startEngine: "readonly" } } },
  { files: ["data/page/types.js"], rules: { "max-lines": ["error", 300] } },
  { files: ["tests/bench/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    // The tests hand functions to the browser to run.
    files: ["tests/browser/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
