// The buttons for what the referee may want to do next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";
import { startSkirmish } from "./support/skirmish.js";

const offered = (club) => club.referee.locator(".offer strong").allTextContents();

async function offerFillsItsForm(club) {
  await startSkirmish(club.server);
  await club.server.type("shoot", "Kris");
  await club.server.type("note", "The wind is rising.");
  await sees(club.referee, "The wind is rising.");
  await club.tap("Record the damage Hit: Kris");
  await club.dialog.getByRole("button", { name: "Kris", pressed: true }).waitFor();
  assert.equal(await club.input("Damage").inputValue(), "");
  await club.fill({ Damage: "6" });
  await club.play();
  await club.bothSee("6 light damage to Kris, in the head.");
  assert.deepEqual(await offered(club), []);

  await club.tap("Undo");
  await club.play();
  assert.deepEqual(await offered(club), ["Hit: Kris"]);
  assert.equal(await club.players.getByText("Record the damage").count(), 0);
}

async function severalOffers(club) {
  await startSkirmish(club.server);
  await club.server.type("shell");
  await club.tap("Hit: Kris, 4, Grave, arm, leg");
  await club.play();
  await club.bothSee("4 grave damage to Kris, in the arm and leg.");
  await club.tap("Hit: Otto, 2");
  await club.play();
  await club.bothSee("2 light damage to Otto, in the head.");
  assert.deepEqual(await offered(club), []);

  await club.server.type("shell");
  await sees(club.referee, "Hit: Otto, 2");
  await club.tap("Next turn");
  await club.seeTurn(1);
  assert.deepEqual(await offered(club), []);
}

async function murphysOwn(club) {
  await startSkirmish(club.server);
  await club.server.type("effect", "Thick smoke", "--name", "smoke");
  await club.tap("To end it End: smoke");
  await club.play();
  await club.bothSee("This is over now: Thick smoke.");
  assert.deepEqual(await offered(club), []);

  await club.server.type("mine");
  await club.server.type("hint");
  await club.tap("Roll dice: 2d6, Blue");
  await club.dialog.getByRole("button", { name: "Blue only", pressed: true }).waitFor();
  await club.play();
  await sees(club.referee.locator(".newest"), "Blue only");
  await club.tap("If they go on Ford");
  await club.play();
  await club.bothSee("A mine goes off!");
  await club.server.type("hint");
  await sees(club.referee, "Roll dice: 2d6");
  assert.deepEqual(await offered(club), ["Roll dice: 2d6, Blue"], "Nothing waits for the ford any longer.");
}

async function waitingTriggers(club) {
  const box = club.referee.locator(".triggers");
  await startSkirmish(club.server);
  await club.server.type("mine");
  await sees(box, "Mine waits for");
  await club.tap("Next turn");
  await club.seeTurn(1);
  assert.deepEqual(await offered(club), []);
  await club.tap("Ford", box);
  await club.play();
  await club.bothSee("A mine goes off!");
  assert.equal(await box.count(), 0);
}

async function noticeIsShown(club) {
  await startSkirmish(club.server);
  await club.bothSee("A new game of Skirmish.");
  await club.server.tearLastRecord();
  await club.tap("Next turn");
  await sees(club.referee.locator(".notices"), /unfinished/i);
  await club.tap("Next turn");
  await club.seeTurn(2);
  assert.equal(await club.referee.locator(".notices .notice").count(), 0);
}

test("an offer opens its form filled in, outlasts a note, and comes back with Undo", atTheClub(offerFillsItsForm));
test("offers carry numbers, flags and lists, and last until each has had its move", atTheClub(severalOffers));
test("an offer may end an effect, roll for one side, or trigger a happening", atTheClub(murphysOwn));
test("a trigger has a button for as long as an effect waits for it", atTheClub(waitingTriggers));
test("a reply's notice is shown until the next move", atTheClub(noticeIsShown));
