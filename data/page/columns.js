// Finds the table in lines that were lined up with spaces. As a real table it can wrap, and so need not shrink.

/**
 * A column starts where every line has a space just before, and some line has text after two.
 * @param {string[][]} lines Each as its characters.
 */
function columnStarts(lines) {
  const starts = new Set();
  for (const line of lines) {
    line.forEach(
      (character, at) => character !== " " && line[at - 1] === " " && line[at - 2] === " " && starts.add(at),
    );
  }
  const isClear = (/** @type {number} */ at) => lines.every((line) => (line[at - 1] || " ") === " ");
  return [0, ...[...starts].filter(isClear).sort((a, b) => a - b)];
}

/**
 * @param {string[]} lines
 * @returns {string[][] | null} The cells by row. Null for a map or a diagram, where every space counts.
 */
export function cellsOf(lines) {
  if (lines.some((line) => /[|\\\u2500-\u259f]|[-=_~.#]{3}/.test(line))) return null;
  const characters = lines.map((line) => [...line]);
  const starts = columnStarts(characters);
  const rows = characters.map((line) =>
    starts.map((at, index) =>
      line
        .slice(at, starts[index + 1])
        .join("")
        .trim(),
    ),
  );
  const used = starts.map((_, index) => rows.some((row) => row[index]));
  const isTable = used.filter(Boolean).length > 1 && !rows.flat().some((cell) => cell.includes("  "));
  return isTable ? rows.map((row) => row.filter((_, index) => used[index])) : null;
}
