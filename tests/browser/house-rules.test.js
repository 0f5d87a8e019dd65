// Reading a pack's tables on the page, and changing them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertUsable, sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";

const openEvents = (club) => club.dialog.getByLabel("See or change a table").selectOption("sail:events");

async function fillRow(club, cells) {
  for (const [name, words] of Object.entries(cells))
    await club.dialog.getByRole("textbox", { name, exact: true }).fill(words);
  await assertUsable(club.referee);
  await club.tap("Done", club.dialog);
}

async function changeFirstRow(club, title, cells) {
  await openEvents(club);
  await club.dialog.locator(".tile", { hasText: new RegExp(`^1\\. ${title}`) }).tap();
  await fillRow(club, cells);
  await sees(club.dialog, "(changed)");
  await club.tap("Done", club.dialog);
}

async function beforeAndDuringTheGame(club) {
  await club.referee.locator(".tile", { hasText: /sail/i }).tap();
  await openEvents(club);
  await sees(club.dialog, "Tap a row to change it.");
  await club.tap("Done", club.dialog);
  await changeFirstRow(club, "", { Event: "Kraken", Effect: 'No firing, and no "moving".' });
  await sees(club.dialog, /1\. Kraken takes the place of \w/);
  assert.equal(await club.dialog.locator(".material").count(), 1);
  await club.start();

  await club.menu("House rules");
  await changeFirstRow(club, "Kraken", { Event: "Sea serpent" });
  await sees(club.dialog, "1. Sea serpent takes the place of Kraken.");
  await club.play();
  await club.server.type("roll", "events", "--row", "1", "--log");
  await sees(club.referee, "Sea serpent");
  await sees(club.referee, 'No firing, and no "moving"');

  await club.menu("House rules");
  await openEvents(club);
  await club.tap("Add a row", club.dialog);
  await fillRow(club, { Event: "Mermaid" });
  await sees(club.dialog, "21. Mermaid");
  await club.tap("Done", club.dialog);
  await sees(club.dialog, "21. Mermaid is added.");
  await club.play();
  await club.openAction("Events");
  await club.input("Choose the row").selectOption("Mermaid");
  await club.play();
  await sees(club.referee.locator(".commands"), "Mermaid");
}

async function faultyRuleStopsTheStart(club) {
  await club.referee.locator(".tile", { hasText: /sail/i }).tap();
  await openEvents(club);
  await club.dialog.locator(".tile", { hasText: /^1\. / }).tap();
  await fillRow(club, { Lasts: "a fortnight" });
  await sees(club.dialog.getByRole("alert"), "a fortnight");
  await club.tap("Close", club.dialog);
  await sees(club.dialog, "(changed)");
  await club.tap("Done", club.dialog);
  await sees(club.dialog.locator(".material"), "a fortnight");
  await club.tap("Start the game", club.dialog);
  await sees(club.dialog, "Put right what is marked above");
  assert.equal((await club.server.state()).game ?? null, null);

  await club.tap("Edit", club.dialog);
  await club.dialog.locator(".tile", { hasText: "a fortnight" }).tap();
  await fillRow(club, { Lasts: "2 turns" });
  await club.tap("Done", club.dialog);
  await club.dialog.getByText("Put right what is marked above").waitFor({ state: "detached" });
  await changeFirstRow(club, "", { Event: "Kraken" });
  await sees(club.dialog, "Kraken");
  assert.equal(await club.dialog.locator(".material").count(), 1);
  await club.start();
  await club.server.type("roll", "events", "--row", "1", "--log");
  await sees(club.referee.locator(".commands"), "Kraken");
  await sees(club.referee.locator(".commands"), "turn 2");
}

async function rowWithStepsGivesWay(club) {
  await club.referee.locator(".tile", { hasText: /snafu/i }).tap();
  await club.dialog.getByLabel("See or change a table").selectOption("snafu:surprise-weather");
  await club.dialog.locator(".tile", { hasText: /^1\. / }).tap();
  await sees(club.dialog, "If you change it, it will do only what you write here.");
  await club.dialog.getByText("More fields").tap();
  await fillRow(club, { Event: "Mud", Effect: "Half speed.", Lasts: "2 turns", "When over": "The ground dries." });
  await sees(club.dialog, "(changed)");
  await club.tap("Done", club.dialog);
  await sees(club.dialog, "1. Mud takes the place of");
  await club.start();
  await club.server.type("roll", "surprise-weather", "--row", "1", "--log");
  await sees(club.referee.locator(".commands"), "Half speed.");
}

async function targetIsCheckedAgainstTheUnits(club) {
  const addRow = async (target) => {
    await openEvents(club);
    await club.tap("Add a row", club.dialog);
    await fillRow(club, { Event: "Mermaid", Target: target });
    await sees(club.dialog.getByRole("alert"), `No unit matches '${target.slice(2)}'`);
  };
  await club.referee.locator(".tile", { hasText: /sail/i }).tap();
  await club.paste("Units", "Side,Name,Kind\nBlue,Swift,frigate\nRed,Ajax,frigate");
  await addRow("1 galleon");
  await club.tap("Done", club.dialog);
  await sees(club.dialog, "21. Mermaid");
  await club.tap("Done", club.dialog);
  await sees(club.dialog.locator(".material").last(), "No unit matches 'galleon'");
  await club.start();
  await club.menu("House rules");
  await addRow("1 junk");
}

async function pastedNamesDiffer(club) {
  await club.tile("Your own tables").tap();
  await club.paste("Tables", "d2,Sky\n1,Fog\n2,Sun");
  await sees(club.dialog, "2 rows on d2");
  await club.tap("Paste", club.group("Tables"));
  const name = club.input("Name");
  assert.equal(await name.inputValue(), "My table 2");
  await name.fill("My table");
  assert.match(await name.evaluate((input) => input.validationMessage), /That name is taken/);
}

test("a table can be read and changed before a game, and changed again in it", atTheClub(beforeAndDuringTheGame));
test("a game waits for a faulty house rule to be put right in its form", atTheClub(faultyRuleStopsTheStart));
test("a row with steps is listed, and a house rule can take its place", atTheClub(rowWithStepsGivesWay));
test("a pasted table cannot take another's name", atTheClub(pastedNamesDiffer));
test("a row's form says when its target matches no unit", atTheClub(targetIsCheckedAgainstTheUnits));
