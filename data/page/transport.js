// How requests reach Murphy: over HTTP. The one-file page has data/web/transport.js in place of this.

/** @import {Listener} from "./types.js" */

/**
 * @param {string} route
 * @param {string | undefined} body
 * @param {AbortSignal} signal
 */
export function carry(route, body, signal) {
  if (body === undefined) return fetch(route, { cache: "no-store", signal });
  // Under the page's own policy the browser would send "Origin: null", which the server refuses.
  const referrerPolicy = "strict-origin";
  return fetch(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    referrerPolicy,
    body,
    signal,
  });
}

/**
 * @param {Listener} listener
 * @returns {() => void} Stops listening.
 */
export function listen({ opened, changed, broken }) {
  const stream = new EventSource("events");
  stream.addEventListener("open", opened);
  stream.addEventListener("message", ({ data }) => changed(JSON.parse(data).revision));
  stream.addEventListener("error", broken);
  return () => stream.close();
}

/**
 * Saves what a route gives as a file.
 * @param {string} route
 */
export async function download(route) {
  Object.assign(document.createElement("a"), { href: route, download: "" }).click();
}

/**
 * Shows what a route gives in a new tab.
 * @param {string} route
 */
export async function openTab(route) {
  open(route, "_blank", "noreferrer");
}
