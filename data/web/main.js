// The one-file page is the referee's, or the players' in a second window.

import { SIDE } from "./windows.js";

if (SIDE === null) import("./referee.js");
else import("./players.js");
addEventListener("hashchange", () => location.reload());

// On a host, the files beside this one let a phone install it and open it with no network.
if (location.protocol !== "file:") {
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
