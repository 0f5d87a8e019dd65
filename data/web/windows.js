// Whose window this is. The players' has "#players" in its address, and a side's "#players/NAME".

const START = "#players";

/** Null in the referee's window, and empty in that of all the players. */
export const SIDE = location.hash.startsWith(START) ? decodeURIComponent(location.hash.slice(START.length + 1)) : null;

/** @param {string} side */
export function openWindowFor(side) {
  const address = Object.assign(new URL(location.href), {
    hash: side ? `${START}/${encodeURIComponent(side)}` : START,
  });
  open(address, "_blank", "noopener");
}
