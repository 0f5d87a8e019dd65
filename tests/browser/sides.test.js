// Games in which each side has a page, and secrets of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNeverTold, assertUsable, sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";
import { startSkirmish } from "./support/skirmish.js";

const unitOn = (page, name) => page.locator(".unit", { hasText: name });
const keptOn = (page, side) => page.locator(".kept", { hasText: `${side} only` });
const chipsOn = (club) => club.dialog.locator(".chip").allTextContents();

async function addHidden(club, side, name) {
  await club.tab("Units");
  await club.tap("Add a unit");
  await club.fill({ Side: side, Name: name });
  await club.input("Secret").check();
  await club.play();
}

async function write(club, text, audience) {
  await club.openAction("Write a note");
  await club.fill({ Text: text });
  await club.tap(audience, club.dialog);
  await club.play();
}

async function unveil(club) {
  await club.tap("Referee: any hidden units");
  await club.tap("Show them");
}

async function doubleBlind(club) {
  await startSkirmish(club.server);
  await club.bothSee("A new game of Skirmish.");
  const [blue, red] = [await club.seat("Blue"), await club.seat("Red")];
  const allSee = (text) => Promise.all([club.bothSee(text), sees(blue, text), sees(red, text)]);

  await addHidden(club, "Blue", "Sharpshooters");
  await addHidden(club, "Red", "Howitzer");
  await sees(unitOn(blue, "Sharpshooters"), "Hidden");
  await sees(unitOn(red, "Howitzer"), "Hidden");

  await club.openUnit("Cossacks");
  await club.tap("Hide from the other sides");
  await club.settled();
  await unitOn(blue, "Cossacks").waitFor({ state: "detached" });
  await sees(unitOn(red, "Cossacks"), "Hidden");
  await club.tab("Units");
  await sees(unitOn(club.referee, "Cossacks"), "Hidden");

  await write(club, "The Sharpshooters find a goat track.", "Blue only");
  for (const page of [club.referee, blue]) await sees(keptOn(page, "Blue"), "find a goat track");

  await club.server.type("bog", "Blue");
  await allSee("The ground gives way.");
  await club.tap("Hand to a player");
  await sees(club.dialog, "It holds 2 of them.");
  assert.doesNotMatch(await club.dialog.innerHTML(), /Sharpshooters|3 units|holds 3/);
  assert.ok(await club.dialog.getByRole("button", { name: "any hidden units" }).isDisabled());
  for (const name of ["Militia", "Lancers"]) await club.dialog.getByRole("button", { name }).tap();
  assert.deepEqual(await chipsOn(club), ["Lancers", "Militia"]);
  await unveil(club);
  await sees(club.dialog, "The opponent has picked Militia and Lancers.");
  assert.deepEqual(await chipsOn(club), ["Sharpshooters (hidden)"]);
  await club.dialog.getByRole("button", { name: "Sharpshooters" }).tap();
  await club.play();
  await club.turnBack();
  await sees(unitOn(blue, "Sharpshooters"), "Mud: Stuck.");
  await sees(unitOn(red, "Militia"), "Mud: Stuck.");
  const unheard = club.referee.locator(".secret", { hasText: "do not read aloud" });
  await sees(unheard, "Sharpshooters");
  assert.equal(await unheard.filter({ hasText: "A new game" }).count(), 0);

  await write(club, "Dusk is falling.", "Everyone");
  await allSee("Dusk is falling.");
  for (const page of [red, club.players]) await assertNeverTold(page, ["Sharpshooters", "goat track", "holds 3"]);

  await club.openUnit("Sharpshooters");
  await club.tap("Reveal to everyone");
  await club.settled();
  await allSee("Revealed: Sharpshooters.");
  for (const page of [blue, red]) assert.doesNotMatch(await unitOn(page, "Sharpshooters").textContent(), /Hidden/);
  await assertNeverTold(red, ["goat track"]);
  await assertNeverTold(blue, ["Howitzer"]);
  await assert.rejects(assertNeverTold(red, ["Howitzer"]), "The check finds a name on its own side's page.");
  for (const page of [blue, red]) await assertUsable(page);
}

async function pickSheetTellsNothing(club) {
  const sheet = async () => {
    await club.server.type("mire", "Red");
    await club.tap("Hand to a player");
    await sees(club.dialog, "It holds 2 of them.");
    for (const name of ["Guards", "Cossacks"]) await club.dialog.getByRole("button", { name }).tap();
    return (await club.dialog.innerHTML()).replaceAll(/id-\d+/g, "");
  };
  await startSkirmish(club.server);
  const withNone = await sheet();
  const backdrop = await club.dialog.evaluate((node) => getComputedStyle(node, "::backdrop").backgroundColor);
  assert.match(backdrop, /^rgb\(/, "The desk cannot be seen through it.");
  await unveil(club);
  await sees(club.dialog, "No hidden unit can be picked.");
  await club.tap("Close");
  await club.turnBack();
  await club.server.type("undo");
  await club.referee.locator(".pick").waitFor({ state: "detached" });

  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  assert.equal(await sheet(), withNone);
  await club.play();
  await club.turnBack();
  await club.tab("Units");
  await sees(unitOn(club.referee, "Howitzer"), "Mud: Stuck.");
}

async function ownersPick(club) {
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  await club.server.type("unit", "add", "Red", "Mortar", "--secret");
  await club.server.type("swamp", "Red");
  await club.referee.getByRole("button", { name: "Pick 3" }).tap();
  for (const name of ["Guards", "Cossacks"]) await club.dialog.getByRole("button", { name }).tap();
  assert.ok(await club.dialog.getByRole("button", { name: "Over to the referee" }).isDisabled());
  await club.tap("Referee: any hidden units");
  await sees(club.dialog, "1 more to pick");
  await club.dialog.getByRole("button", { name: "Howitzer" }).tap();
  await club.play();
  await club.tab("Units");
  await sees(unitOn(club.referee, "Howitzer"), "Mud: Stuck.");
}

async function noChoiceIsOneTap(club) {
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  await club.server.type("mire", "Red");
  await club.tap("Pick them all");
  await club.settled();
  await club.tab("Units");
  for (const name of ["Guards", "Howitzer"]) await sees(unitOn(club.referee, name), "Mud: Stuck.");
}

async function effectsAndRolls(club) {
  await startSkirmish(club.server);
  await club.bothSee("A new game of Skirmish.");
  const red = await club.seat("Red");
  await club.openUnit("Guards");
  await club.tap("Start an effect", club.dialog);
  await club.fill({ Text: "Their powder is damp", Name: "powder", Turns: "2" });
  for (const audience of ["Referee only", "Red only"]) await club.tap(audience, club.dialog);
  assert.deepEqual(await club.group("Who hears it").getByRole("button", { pressed: true }).allTextContents(), [
    "Red only",
  ]);
  await club.play();
  await sees(keptOn(red.locator(".column-status"), "Red"), "On Guards: Their powder is damp.");
  assert.deepEqual(await unitOn(red, "Guards").locator(".unit-details, .unit-effect").allTextContents(), [
    "Infantry · Morale: Good",
    "Red only Their powder is damp. Through turn 2.",
  ]);

  await club.openAction("Roll dice");
  await club.fill({ What: "d[kestrel,kestrel]" });
  await club.tap("Referee only", club.dialog);
  await club.play();
  await club.openAction("Tell the last secret");
  await club.tap("Cancel");
  await club.settled();
  await assertNeverTold(red, ["kestrel"]);
  await assertNeverTold(club.players, ["kestrel", "powder"]);
  await club.tile("Tell the last secret").tap();
  await club.play();
  await club.bothSee(/Revealed: .*kestrel/);

  await club.tab("Status");
  await club.tap("Reveal Powder");
  await club.play();
  await sees(club.players.locator(".column-status"), "On Guards: Their powder is damp.");
  club.haveBeenTold(/kestrel|On Guards|powder/);
}

async function oneCodeAtATime(club) {
  await startSkirmish(club.server);
  await club.bothSee("A new game of Skirmish.");
  const { players, sides } = await club.server.addresses();
  const addresses = { "All the players": players, ...sides };
  await club.tap("Menu");
  await club.tile("Invite the players").tap();
  for (const [name, address] of Object.entries(addresses)) {
    await club.tile(name).tap();
    await assertUsable(club.referee);
    const code = club.referee.locator(".qr");
    await code.evaluate((image) => image.decode());
    assert.ok(address.endsWith(`/${(await code.getAttribute("src")).replace("page/qr/", "")}/`));
    const html = await club.referee.content();
    const shown = Object.values(addresses).filter((each) => html.includes(new URL(each).pathname.slice(1, -1)));
    assert.deepEqual(shown, [address]);
    await club.tap("Close", club.dialog);
    await sees(club.dialog, "Are you the referee?");
    assert.equal(await club.referee.locator(".desk, .tile").count(), 0);
    await club.tap("Show the secrets");
  }
}

async function deadKeyClearsTheBoard(club) {
  club.expectedComplaints = /status of 404/;
  await startSkirmish(club.server);
  await club.server.type("unit", "add", "Red", "Howitzer", "--secret");
  await club.bothSee("A new game of Skirmish.");
  const red = await club.seat("Red");
  await club.server.type("note", "The Howitzer is ready.", "--to", "Red");
  await sees(red, "The Howitzer is ready.");
  await club.server.type("new", "snafu", "--replace", "--sides", "Gauls,Romans");
  await sees(red, "no longer knows this address");
  assert.doesNotMatch(await red.content(), /Howitzer|Skirmish|Gauls/);
  await club.bothSee("Gauls");
}

test("a double-blind game keeps each side's hidden units from the other", atTheClub(doubleBlind));
test("the pick sheet is the same with hidden units as without, and dice choose them", atTheClub(pickSheetTellsNothing));
test("an owner's pick waits for the referee to show the hidden units", atTheClub(ownersPick));
test("a pick that leaves no choice takes one tap", atTheClub(noChoiceIsOneTap));
test("an effect or a roll can be kept from the players, and then revealed", atTheClub(effectsAndRolls));
test("the invitation has a code for each side, and never shows two", atTheClub(oneCodeAtATime));
test("a side's board goes when its address stops working", atTheClub(deadKeyClearsTheBoard));
