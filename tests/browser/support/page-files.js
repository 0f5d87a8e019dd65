import { readFileSync } from "node:fs";

export const PAGE_FOLDER = new URL("../../../data/page/", import.meta.url);

export function pageText(name) {
  return readFileSync(new URL(name, PAGE_FOLDER), "utf8");
}

/** The scripts or the style sheets that a page loads, by itself or through its scripts. */
export function filesOf(html, ending) {
  const names = new Set([html]);
  for (const name of names) {
    for (const [, found] of pageText(name).matchAll(/(?:="page\/|(?<!@import .*) from "\.\/)([\w-]+\.(?:js|css))"/g))
      names.add(found);
  }
  return [...names].filter((name) => name.endsWith(ending));
}
