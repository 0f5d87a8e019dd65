// A bad network, or a second device, never leads to a wrong result or to a screen that is out of date in silence.
import assert from "node:assert/strict";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { assertNeverShown, forgetShown, sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";
import { startSkirmish } from "./support/skirmish.js";

const timesLogged = async (club, words) =>
  (await club.server.state()).log.filter(({ text }) => text.includes(words)).length;

/** The next move reaches the server, and its reply is lost. */
function loseNextReply(page) {
  const lose = async (route) => {
    await route.fetch();
    await route.abort();
  };
  return page.route(/\/play$/, lose, { times: 1 });
}

/** From its next load, the page's stream is silent, and its timers run only when they are told to. */
async function deafen(page) {
  await page.addInitScript(() => {
    window.EventSource = class extends EventTarget {
      close() {}
    };
    window.timers = [];
    window.setInterval = (act) => window.timers.push(act);
  });
  await page.reload();
  await sees(page, "A new game of");
}

async function retryPlaysOnce(club) {
  club.expectedComplaints = /net::ERR_|status of 409/;
  await startSkirmish(club.server);
  const hitKris = async () => {
    await club.openAction("Hit");
    await club.tap("Kris", club.dialog);
    await club.fill({ Damage: "6" });
    await loseNextReply(club.referee);
    await club.submit();
    await sees(club.dialog, "Murphy did not answer");
  };
  await hitKris();
  await club.referee.locator(".commands", { hasText: "6 light damage" }).waitFor({ state: "attached" });
  await club.play();
  await sees(club.referee, "Your first try had got through");
  assert.equal(await timesLogged(club, "6 light damage"), 1);

  // A server that has been restarted does not know the request, and goes by its revision.
  await hitKris();
  await club.server.kill();
  await club.server.listen();
  await club.submit();
  await sees(club.dialog, /Since then:\s+• 6 light damage/);
  assert.equal(await timesLogged(club, "6 light damage"), 2);
  await club.tap("Close");

  await loseNextReply(club.referee);
  await club.tap("Next turn");
  await club.tap("Try again");
  await club.settled();
  await club.seeTurn(1);
  assert.equal((await club.server.state()).game.turn, 1);
}

async function stalePick(club) {
  club.expectedComplaints = /status of 409/;
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Serfs");
  await club.server.type("unit", "add", "Red", "Hussars");
  for (let picks = 0; picks < 2; picks++) await club.server.type("mire", "Red");
  await sees(club.referee, "and 1 more");
  await club.tap("Pick 3");
  for (const name of ["Guards", "Cossacks", "Serfs"]) await club.dialog.getByRole("button", { name }).tap();
  await club.server.type("pick", "Hussars", "Cossacks", "Serfs");
  await club.referee.getByText("and 1 more").waitFor({ state: "detached" });
  for (let tries = 0; tries < 2; tries++) {
    await Promise.all([club.referee.waitForResponse(/\/play$/), club.submit()]);
    await sees(club.dialog, "this was not played");
  }
  const { picks, units } = (await club.server.state()).standing;
  assert.equal(picks.length, 1);
  assert.deepEqual(units.find((unit) => unit.name === "Guards").effects, []);
}

async function staleConfirmation(club) {
  club.expectedComplaints = /status of 409/;
  await startSkirmish(club.server);
  await club.server.type("effect", "Thick smoke", "--name", "cloud");
  await club.tab("Status");
  await club.tap("End Cloud");
  await club.server.type("end", "cloud");
  await club.server.type("effect", "Poison gas", "--name", "cloud");
  await sees(club.referee, "Poison gas");
  await club.submit();
  await sees(club.dialog, "this was not played");
  assert.equal((await club.server.state()).standing.effects.length, 1);
}

async function undoListsAll(club) {
  await startSkirmish(club.server);
  for (const damage of ["1", "2", "3", "4"]) await club.server.type("hit", "Kris", damage, "--grave");
  await club.bothSee("4 grave damage");
  const listed = () => club.dialog.locator(".past strong").allTextContents();
  await club.tap("Undo");
  for (let more = 0; more < 2; more++) await club.tap("One more");
  assert.deepEqual(
    (await listed()).map((words) => words[0]),
    ["4", "3", "2"],
  );
  await club.play();
  assert.equal(await timesLogged(club, "grave damage"), 1);
  await sees(club.referee, "Undone: hit Kris 4 · grave;");

  await club.tap("Redo");
  await club.tap("One more");
  assert.deepEqual(
    (await listed()).map((words) => words[0]),
    ["2", "3"],
  );
  await club.play();
  assert.equal(await timesLogged(club, "grave damage"), 3);
  await club.tap("Redo");
  await club.play();
  assert.equal(await club.referee.getByRole("button", { name: "Redo" }).count(), 0);
}

async function missedUpdate(club) {
  club.expectedComplaints = /status of 409/;
  await startSkirmish(club.server);
  await deafen(club.referee);
  await club.server.type("turn");
  await club.tap("Next turn");
  await sees(club.referee, "This page was behind, so nothing was played.");
  await club.seeTurn(1);
  await club.tap("Next turn");
  await club.seeTurn(2);
}

async function deadStream(club) {
  await startSkirmish(club.server);
  await deafen(club.players);
  await club.server.type("note", "Dusk is falling.", "--public");
  await sees(club.referee, "Dusk is falling.");
  assert.equal(await club.players.getByText("Dusk is falling.").count(), 0);
  await club.players.evaluate(() => window.timers.forEach((act) => act()));
  await sees(club.players, "Dusk is falling.");
}

async function neverAnOldBoard(club) {
  const { referee } = club;
  await startSkirmish(club.server);
  await club.server.type("note", "The general has fled.", "--public");
  await club.tap("Show the players");
  await sees(referee.locator(".board"), "has fled");
  await club.turnBack();
  await club.tap("Undo");
  await club.play();
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  await referee.route(/players-state$/, (route) => held.then(() => route.continue()));
  await club.tap("Show the players");
  await forgetShown(referee);
  await sees(referee, "One moment");
  answer();
  await sees(referee.locator(".board"), "A new game of");
  await assertNeverShown(referee, ["has fled"]);
}

async function lateSheetStaysAway(club) {
  const { referee } = club;
  await startSkirmish(club.server);
  await club.server.type("note", "The bridge is rotten.");
  await sees(referee, "is rotten");
  const asked = new Promise((resolve) => referee.route(/history$/, resolve));
  await club.tap("Undo");
  const held = await asked;
  await club.tap("Show the players");
  await forgetShown(referee);
  await Promise.all([
    referee.waitForEvent("requestfinished", (request) => request === held.request()),
    held.continue(),
  ]);
  await club.server.type("note", "Dusk is falling.", "--public");
  await sees(referee, "Dusk is falling.");
  await assertNeverShown(referee, ["is rotten"]);
}

async function secretsStayAway(club) {
  const { referee } = club;
  club.expectedComplaints = /net::ERR_/;
  await startSkirmish(club.server);
  await club.server.type("note", "The bridge is rotten.");
  await club.tap("Show the players");
  await referee.reload();
  await sees(referee, "A new game of");
  await club.server.kill();
  await sees(referee, "The connection is lost");
  await club.tap("Back to the referee");
  await Promise.all([
    referee.waitForEvent("requestfailed", (request) => request.url().endsWith("/state")),
    club.submit(),
  ]);
  await club.server.listen();
  await referee.locator(".banner").waitFor({ state: "detached" });
  await assertNeverShown(referee, ["is rotten"]);
  await club.turnBack();
  await sees(referee, "is rotten");
}

async function damagedSave(club) {
  club.expectedComplaints = /net::ERR_/;
  await startSkirmish(club.server);
  await club.bothSee("A new game of");
  await club.server.kill();
  await appendFile(join(club.server.folder, "game.jsonl"), "junk\n");
  await club.server.listen();
  await sees(club.players.locator(".board"), "The referee is needed");
  await sees(club.referee, "Murphy can repair it");
  await club.server.type("repair");
  await club.bothSee("A new game of");
  await club.players.locator(".banner").waitFor({ state: "detached" });
}

test("a move whose reply was lost is played once, however it is tried again", atTheClub(retryPlaysOnce));
test("a pick that another device has answered does not go to the next pick", atTheClub(stalePick));
test("a confirmation does not end a later effect of the same name", atTheClub(staleConfirmation));
test("Undo and Redo list every command that they touch", atTheClub(undoListsAll));
test("a page that has missed an update catches up, and says so", atTheClub(missedUpdate));
test("a page whose stream has died catches up at its next ping", atTheClub(deadStream));
test("Show never brings back an old board", atTheClub(neverAnOldBoard));
test("a sheet that is slow to arrive does not open over the players' board", atTheClub(lateSheetStaysAway));
test("the secrets do not come back by themselves when the connection does", atTheClub(secretsStayAway));
test("with a damaged save, the players read that the referee is needed", atTheClub(damagedSave));
