// What the browser's store keeps, and what happens when it will not.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { sees } from "../support/checks.js";
import { WEB_FOLDER, withOneFile } from "../support/one-file.js";

const seesTurn = (page, turn) => sees(page.locator(".top"), `Turn ${turn}`);

async function startGame(club, address) {
  const page = await club.open(address);
  await club.referee.locator(".tile", { hasText: "Vietnam" }).tap();
  await club.start();
  await club.nextStep();
  return page;
}

async function outlivesItsTab(club) {
  const first = await startGame(club);
  await first.reload();
  await club.nextStep();
  await first.close({ runBeforeUnload: false });
  await seesTurn(await club.open(), 2);
}

/** Runs in the page. The engine's next move is held back after the store has been read, and before it is written. */
function holdNextMove() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.route !== "play") return postMessage.call(this, message);
    Worker.prototype.postMessage = postMessage;
    window.letGo = () => postMessage.call(this, message);
  };
}

async function twoTabs(club) {
  const slow = await startGame(club);
  await slow.evaluate(holdNextMove);
  await slow.locator(".big").tap();
  await slow.waitForFunction(() => window.letGo);
  await club.open();
  await club.nextStep();
  const log = await club.downloadedLog();
  await slow.evaluate(() => window.letGo());
  await sees(slow, "nothing was played");
  await seesTurn(slow, 2);
  assert.equal(await club.downloadedLog(), log);
  await club.nextStep();
  await seesTurn(slow, 3);
}

async function fullStore(club) {
  const page = await startGame(club);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full.", "QuotaExceededError");
    };
  });
  const log = await club.downloadedLog();
  await page.locator(".big").tap();
  await sees(club.dialog, "store is full, so nothing was played");
  await club.tap("OK");
  assert.equal(await club.downloadedLog(), log);
  await page.evaluate(() => window.makeRoom());
  await club.nextStep();
  await seesTurn(page, 2);
}

async function refusedStore(club) {
  await club.context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied.", "SecurityError");
    };
  });
  await sees(await club.open(), "will not let Murphy keep a game");
}

async function hosted(club) {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
  };
  const host = createServer(async ({ url }, response) => {
    const name = url.slice("/club/".length) || "index.html";
    response.setHeader("Content-Type", types[extname(name)]).end(await readFile(new URL(name, WEB_FOLDER)));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${host.address().port}/club/`;
  try {
    const page = await startGame(club, address);
    await page.evaluate(() => navigator.serviceWorker.ready);
    const devtools = await club.context.newCDPSession(page);
    const { errors, data } = await devtools.send("Page.getAppManifest");
    assert.deepEqual([errors, JSON.parse(data).name], [[], "Murphy"]);
  } finally {
    host.close().closeAllConnections();
  }
  await club.open(address);
  await club.nextStep();
  await seesTurn(club.referee, 2);
}

test("a move outlives a reload and a closed tab", withOneFile(outlivesItsTab));
test("of two tabs that move at once, one plays and the other is told", withOneFile(twoTabs));
test("a full store is an error, and the move is not played", withOneFile(fullStore));
test("a store that is refused is an error", withOneFile(refusedStore));
test("from a host, it opens again once the host has gone", withOneFile(hosted, { offline: false }));
