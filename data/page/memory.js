// A browser that blocks storage throws at the mere mention of it. The pages then work, but forget.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {Store} store
 * @param {string} key
 */
export function recall(store, key) {
  try {
    return window[store].getItem(`murphy-${key}`) || "";
  } catch {
    return "";
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {string} value
 */
export function remember(store, key, value) {
  try {
    window[store].setItem(`murphy-${key}`, value);
  } catch {
    // The choice still holds until the page is loaded again.
  }
}
