// The referee's page keeps him from telling more than he means to, or acting on the wrong unit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNeverShown, assertNeverTold, forgetShown, sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";
import { startSkirmish } from "./support/skirmish.js";

async function pickSheetLeadsToTheBoard(club) {
  const { referee } = club;
  await startSkirmish(club.server);
  await club.server.type("note", "The bridge is rotten.");
  await club.server.type("mire", "Red");
  const answer = async () => {
    for (const name of ["Guards", "Cossacks"]) await club.dialog.getByRole("button", { name }).tap();
    await club.submit();
  };
  const exits = [() => club.tap("Close"), () => referee.keyboard.press("Escape"), () => referee.goBack()];
  for (const leave of [...exits, () => referee.reload(), answer]) {
    await club.tap("Hand to a player");
    await sees(club.dialog, "It holds 2 of them.");
    await forgetShown(referee);
    await leave();
    await club.settled();
    await sees(referee, "The ground gives way.");
    await assertNeverShown(referee, ["is rotten"]);
    await club.turnBack();
  }
}

async function lastSecretIsQuoted(club) {
  club.expectedComplaints = /status of 400/;
  await startSkirmish(club.server);
  await club.bothSee("A new game of Skirmish.");
  await club.openAction("Tell the last secret");
  await sees(club.dialog, "There is no secret to tell");
  await club.tap("OK");
  await club.server.type("note", "The bridge is rotten.");
  await club.server.type("note", "Help comes at dusk.", "--to", "Blue");
  await club.openAction("Tell the last secret");
  await sees(club.dialog, "Revealed: Help comes at dusk.");
  assert.doesNotMatch(await club.dialog.textContent(), /rotten/);
  await club.tap("Cancel");
  await club.settled();
  await assertNeverTold(club.players, ["at dusk"]);
}

async function newerSecretIsNotTold(club) {
  club.expectedComplaints = /status of 409/;
  await startSkirmish(club.server);
  await club.server.type("note", "The bridge is rotten.");
  await sees(club.referee, "The bridge is rotten.");
  await club.openAction("Tell the last secret");
  await sees(club.dialog, "Revealed: The bridge is rotten.");
  await club.server.type("note", "The general is a spy.");
  await club.referee.locator(".commands", { hasText: "is a spy" }).waitFor({ state: "attached" });
  await club.submit();
  await sees(club.dialog, "The game had just moved on");
  await assertNeverTold(club.players, ["is rotten", "is a spy"]);
}

async function triggerForOneUnit(club) {
  const table = await club.server.write("morale.csv", "d6,Event,Lasts\n1-6,Pinned,until rallied\n");
  const units = await club.server.write("forces.csv", "Side,Name\nBlue,Lancers\nRed,Guards\n");
  await club.startByTyping(table, "--units", units);
  for (const name of ["Lancers", "Guards"]) await club.server.type("roll", "morale", "--for", name, "--log");
  await club.openAction("Rallied");
  await club.dialog.getByRole("button", { name: "Guards" }).tap();
  await club.play();
  const { effects } = (await club.server.state()).standing;
  assert.equal(effects.length, 1);
  assert.match(JSON.stringify(effects), /Lancers/);
}

async function lostInHiding(club) {
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  await club.server.type("unit", "lose", "Howitzer");
  await club.tab("Units");
  await club.tap("Reveal Howitzer (Red)");
  await assertNeverTold(club.players, ["Howitzer"]);
  await club.play();
  await club.bothSee("Revealed: Howitzer (lost).");
  club.haveBeenTold(/Howitzer/);
  assert.equal(await club.referee.getByText("Lost while hidden").count(), 0);
}

async function effectOnHiddenUnit(club) {
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  await club.server.type("effect", "A cracked barrel", "--on", "Howitzer", "--name", "crack", "--secret");
  await club.tab("Status");
  await club.referee.getByRole("button", { name: "End Crack" }).waitFor();
  const reveal = club.referee.getByRole("button", { name: "Reveal Crack" });
  assert.equal(await reveal.count(), 0);
  await club.server.type("reveal", "Howitzer");
  await reveal.waitFor();
}

async function formsShowWhoIsWho(club) {
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  await club.openUnit("Howitzer");
  await club.tap("Start an effect", club.dialog);
  await club.dialog.getByRole("button", { name: "Howitzer (Red, hidden)", pressed: true }).waitFor();
  await club.tap("Close");
  await club.openAction("Start an effect");
  const [audience, submit] = [club.group("Who hears it"), club.dialog.locator("[type=submit]")];
  const { y, height } = await audience.boundingBox();
  assert.ok(y + height < (await submit.boundingBox()).y, "Who hears it is on the first screen.");
  await club.tap("Lancers (Blue)");
  await club.fill({ Text: "Out of powder", On: "all Blue infantry" });
  await club.play();
  await sees(club.players.locator(".unit", { hasText: "Militia" }), "Out of powder");
}

test("every way out of the pick sheet leads to the players' board", atTheClub(pickSheetLeadsToTheBoard));
test("the last secret is quoted before it is told", atTheClub(lastSecretIsQuoted));
test("a secret that arrives during the confirmation is not told", atTheClub(newerSecretIsNotTold));
test("a happening can be for one unit alone", atTheClub(triggerForOneUnit));
test("a unit that was lost while hidden can be revealed", atTheClub(lostInHiding));
test("an effect on a hidden unit has no Reveal until the unit is revealed", atTheClub(effectOnHiddenUnit));
test("a form starts with who hears it, and shows whose each unit is", atTheClub(formsShowWhoIsWho));
