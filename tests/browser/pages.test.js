// What the pages promise in any game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNeverShown, assertUsable, forgetShown, secretsIn, sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

async function markupStaysText(club) {
  await club.startByTyping("snafu");
  await club.openAction("Write a note");
  await club.fill({ Text: `${MARKUP} ${"w".repeat(200)}` });
  await club.tap("Everyone", club.dialog);
  await club.play();
  await club.bothSee(MARKUP);
  await club.server.type("unit", "add", "Blue", "<i>Tank</i>", "vehicle");
  await club.server.type("unit", "set", "<i>Tank</i>", "<b>Crew</b>", "<i>Four</i>");
  await club.server.type("effect", MARKUP, "--on", "<i>Tank</i>");
  await club.tab("Units");
  await club.bothSee("<b>Crew</b>: <i>Four</i>");
  await sees(club.referee.locator(".unit"), MARKUP);
  for (const page of [club.referee, club.players]) assert.equal(await page.locator("b, i, [onerror]").count(), 0);
}

async function doubleTapPlaysOnce(club) {
  await club.startByTyping("snafu");
  await club.referee.evaluate(() => (window.keepsPauses = true));
  const big = club.referee.getByRole("button", { name: "Next turn" }).first();
  await big.dblclick();
  await club.seeTurn(1);

  // The second tap comes only when the first has been played and shown, so its revision would be a good one.
  await big.evaluate((button) => {
    const { x, y } = button.getBoundingClientRect();
    const tapAgain = () => document.elementFromPoint(x + 20, y + 20).click();
    const pressed = () => setTimeout(tapAgain, 200);
    button.addEventListener("click", pressed, { capture: true, once: true });
  });
  await big.tap();
  await club.seeTurn(2);
  await club.tab("Status");
  assert.equal((await club.server.state()).game.turn, 2);
}

async function screenTurnsToThePlayers(club) {
  const { referee } = club;
  await club.startByTyping("vietnam", "--every", "1");
  await club.server.type("turn", "--card", "2C");
  await sees(referee, "has picked a dud");
  await club.tap("Show the players");
  await forgetShown(referee);
  await club.server.type("note", "The ford is mined, and nobody knows.");
  await club.server.type("note", "The ford looks inviting.", "--public");
  await club.bothSee("The ford looks inviting.");
  await assertUsable(referee);
  const secrets = secretsIn(await club.server.state());
  assert.ok(secrets.includes("The ford is mined, and nobody knows."));
  await assertNeverShown(referee, secrets);

  await referee.reload();
  await club.bothSee("The ford looks inviting.");
  await club.tap("Back to the referee");
  await assertNeverShown(referee, secrets);
  await club.play();
  await sees(referee, "The ford is mined");
}

async function formsKeepWhatWasTyped(club) {
  club.expectedComplaints = /status of 40[09]/;
  await club.startByTyping("snafu");
  await club.openAction("Roll dice");
  await club.fill({ What: "2d" });
  await club.server.type("turn");
  await sees(club.referee, /^Turn 1$/);
  await club.submit();
  await sees(club.dialog, "Not played: the game has moved on.");
  await club.submit();
  await sees(club.dialog, /sides/);
  assert.equal(await club.input("What").inputValue(), "2d");
  await club.fill({ What: "2d8" });
  await club.play();
  await club.bothSee("2d8");

  await club.tap("Menu");
  await club.tile("New game").tap();
  await club.tile("Silence The Gun").tap();
  await sees(club.dialog, "Start the game");
  await club.submit();
  await sees(club.dialog, "Replace the game?");
  await club.play();
  await club.bothSee("A new game of Silence The Gun.");
}

async function pagesCatchUp(club) {
  club.expectedComplaints = /net::ERR_/;
  await club.startByTyping("snafu");
  await club.server.kill();
  await club.bothSee("The connection is lost");
  await club.server.type("turn");
  await club.server.listen();
  await club.seeTurn(1);
  for (const page of [club.referee, club.players]) await page.locator(".banner").waitFor({ state: "detached" });
  await club.tap("Next turn");
  await club.seeTurn(2);
}

async function keyboardThemesAndWidths(club) {
  const { referee, players } = club;
  const focused = () => referee.locator(":focus").textContent();
  await club.startByTyping("snafu");
  await referee.locator(".big").press("Enter");
  await players.locator("[aria-live]", { hasText: "Turn 1." }).waitFor({ state: "attached" });
  await club.seeTurn(1);
  assert.equal(await focused(), "Next turn");
  await referee.getByRole("button", { name: "Undo" }).press("Enter");
  await club.dialog.waitFor();
  await referee.keyboard.press("Escape");
  await club.settled();
  assert.equal(await focused(), "Undo");

  await players.emulateMedia({ colorScheme: "dark" });
  await players.locator("html[data-theme=dark]").waitFor();
  await club.tap("Switch between light and dark", players);
  await players.reload();
  await players.locator("html[data-theme=light]").waitFor();

  await club.tap("Menu");
  const [sheet] = await Promise.all([referee.context().waitForEvent("page"), club.tile("Rules sheet").tap()]);
  await sees(sheet, "Battle Damage");
  assert.match(await sheet.locator("html").evaluate((html) => getComputedStyle(html).fontFamily), /Georgia/);
  await sheet.close();
  await club.tile("Invite the players").tap();
  await club.tile("All the players").tap();
  await sees(club.dialog, club.server.players);
  await club.dialog.getByRole("img").evaluate((image) => image.decode());
  for (const width of [768, 1280, 1920]) {
    for (const page of [referee, players]) {
      await page.setViewportSize({ width, height: 1080 });
      await assertUsable(page);
    }
  }
}

async function backClosesDialogs(club) {
  const { referee } = club;
  const openDialogs = (count) =>
    referee.waitForFunction((n) => document.querySelectorAll("dialog").length === n, count);
  await club.startByTyping("snafu");
  await club.openAction("Roll dice");
  await club.fill({ What: "2d6" });
  await club.tap("Odds");
  await sees(club.dialog, "16.7%");
  await referee.goBack();
  await openDialogs(1);
  assert.equal(await club.input("What").inputValue(), "2d6");
  await referee.goBack();
  await openDialogs(0);

  await club.tap("Menu");
  await club.tile("Invite the players").tap();
  await club.tile("All the players").tap();
  await sees(club.dialog, club.server.players);
  await referee.goBack();
  await openDialogs(1);
  await referee.goBack();
  await openDialogs(0);
  await club.turnBack();

  await club.tap("Menu");
  await referee.reload();
  await club.tap("Menu");
  await club.tap("Close");
  await referee.waitForFunction(() => !history.state);
  await referee.goBack();
  assert.equal(referee.url(), "about:blank");
}

async function backKeepsTheSecrets(club) {
  const { referee } = club;
  await club.startByTyping("snafu");
  await club.server.type("note", "The ford is mined, and nobody knows.");
  await club.tap("Show the players");
  await forgetShown(referee);
  await club.tap("Back to the referee");
  for (let presses = 0; presses < 3; presses++) {
    await referee.goBack();
    await club.settled();
    await sees(referee, "Back to the referee");
  }
  await assertNeverShown(referee, ["The ford is mined"]);
}

test("markup in a note or a unit's name stays text", atTheClub(markupStaysText));
test("a double tap plays once", atTheClub(doubleTapPlaysOnce));
test(
  "the screen turns to the players, and holds no secret until it is turned back",
  atTheClub(screenTurnsToThePlayers),
);
test("a form outlasts an update and a mistake, and replacing a game asks first", atTheClub(formsKeepWhatWasTyped));
test("both pages catch up after the server is killed and started again", atTheClub(pagesCatchUp));
test("the pages work by keyboard, in both themes and at every width", atTheClub(keyboardThemesAndWidths));
test("Back closes the dialog on top, and leaves only when there is none", atTheClub(backClosesDialogs));
test("Back does not turn the screen from the players", atTheClub(backKeepsTheSecrets));
