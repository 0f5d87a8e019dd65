// What the pages tell a referee who has not used them before.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";

async function reportsSayWhoMayRead(club) {
  await club.startByTyping("snafu", "--sides", "Red,Côte d'Or");
  await club.server.type("note", "Help comes at dusk.", "--to", "Côte d'Or");
  await club.server.type("note", "The bridge is rotten.");
  await sees(club.referee, "The bridge is rotten.");
  await club.menu("Reports");
  await sees(club.tile("The referee's report"), "It holds the secrets");
  const told = async (tile) => {
    const { name, text } = await club.download(tile);
    assert.match(name, /^battle-report[a-z-]*\.txt$/);
    return [text.trim().split("\n")[0], text.includes("at dusk"), text.includes("is rotten")];
  };
  assert.deepEqual(await told("The players' report"), ["## Snafu", false, false]);
  assert.deepEqual(await told("The report for Red"), ["## Snafu, as Red knows it", false, false]);
  assert.deepEqual(await told("The report for Côte d'Or"), ["## Snafu, as Côte d'Or knows it", true, false]);
  assert.deepEqual(await told("The referee's report"), ["## Snafu", true, true]);
  const [page] = await Promise.all([club.referee.context().waitForEvent("page"), club.tile("Read the report").tap()]);
  await sees(page, "The sides are Red and Côte d'Or.");
  assert.doesNotMatch(await page.content(), /at dusk|is rotten/);
  await page.close();
}

async function noTurnsYet(club) {
  await club.startByTyping("pg");
  for (const page of [club.referee, club.players]) assert.equal(await page.getByText(/turn 1/i).count(), 0);
  await club.server.type("turn");
  await club.bothSee(/^Turn 1$/);
  await sees(club.referee, "Before turn 1");
  assert.equal(await club.referee.locator(".commands").getByText("Turn 1.").count(), 0);
}

async function helpReadsWell(club) {
  await club.startByTyping("snafu");
  await club.tab("Actions");
  await sees(club.tile("Attack"), "Roll attacks of Mult times");
  await sees(club.tile("Write a note"), /^Write a note in the log, for yourself, one side or everyone\.$/);
  const isCut = (all) => all.some((help) => help.scrollHeight > help.clientHeight);
  assert.equal(await club.referee.locator(".tiles .help").evaluateAll(isCut), false);

  await club.tab("Log");
  await club.startByTyping("pg", "--replace");
  await club.tap("Fire…");
  await sees(club.group("Leader"), /Cover is his hex's.*Used is how much/);
}

async function undoNamesTheLoss(club) {
  await club.startByTyping("snafu");
  await club.server.type("pregame", "--dice", "1,6,2,3,5");
  await club.bothSee("Maneuverability Problems");
  await club.tap("Undo");
  await sees(club.dialog, "Maneuverability Problems");
  assert.doesNotMatch(await club.dialog.textContent(), /the last N/);
  await club.play();

  await club.server.type("note", "The ford is 3 in. deep. Nobody knows.");
  await sees(club.referee, "The ford is");
  await club.tap("Undo");
  await sees(club.dialog, /The ford is 3 in\. deep\.$/);
}

async function openingActions(club) {
  const offered = () => club.referee.locator(".openers strong").allTextContents();
  await club.startByTyping("snafu");
  await club.server.type("unit", "add", "Blue", "Tank", "vehicle");
  await club.bothSee("Tank");
  assert.deepEqual(await offered(), ["Pregame", "Surprise"]);
  await club.tile("Pregame").tap();
  await club.play();
  assert.deepEqual(await offered(), []);
  await club.tap("Undo");
  await club.play();
  assert.deepEqual(await offered(), ["Pregame", "Surprise"]);
}

async function pregameIsNotOfferedTwice(club) {
  await club.startByTyping("scifi", "--sides", "Fleet,Hive");
  await club.server.type("unit", "add", "Fleet", "Dawn", "ship");
  await club.bothSee("Dawn");
  assert.deepEqual(await club.referee.locator(".openers strong").allTextContents(), []);
}

async function unitsComeFirst(club) {
  await club.tile("Snafu").tap();
  assert.equal(await club.dialog.locator(".label").first().textContent(), "Units");
}

async function unitsPointToStatus(club) {
  await club.startByTyping("pg");
  await club.tab("Units");
  await club.tap("See how things stand in Status");
  await sees(club.referee.locator(".panel-status"), "has lost no snipers");
}

async function tablesAreLegible(club) {
  await club.startByTyping("glen");
  await club.tab("Status");
  const row = club.referee.locator(".panel-status tr", { hasText: "Miles Cole" });
  assert.deepEqual(await row.locator("td").allTextContents(), [
    "JD",
    "Miles Cole",
    "C",
    "10/10 HP",
    "unhurt, 2 grenades",
  ]);
  assert.ok(await row.evaluate((node) => parseFloat(getComputedStyle(node).fontSize) >= 13));

  await club.server.type("note", "The ford:\n A  |  B\n C  |  D", "--public");
  await club.players.locator("pre", { hasText: "A | B" }).waitFor();
}

test("each report has a title, and holds only what its readers know", atTheClub(reportsSayWhoMayRead));
test("nothing is said of turns until there is one", atTheClub(noTurnsYet));
test("help calls fields by their labels, and a tile shows one whole sentence", atTheClub(helpReadsWell));
test("Undo names the result that it will take back", atTheClub(undoNamesTheLoss));
test("a new game offers what comes before the first turn", atTheClub(openingActions));
test("tables that the start has rolled are not offered again", atTheClub(pregameIsNotOfferedTwice));
test("the set-up asks for units before the fields that they stand in for", atTheClub(unitsComeFirst));
test("with no named units, the Units tab points to the status", atTheClub(unitsPointToStatus));
test("lined-up text is a table in type that can be read, and a map stays as it was drawn", atTheClub(tablesAreLegible));
