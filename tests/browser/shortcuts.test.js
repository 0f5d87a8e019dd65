// What saves the referee typing and tapping.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertUsable } from "./support/checks.js";
import { atTheClub } from "./support/club.js";

async function namesAreRemembered(club) {
  const part = (name) => club.group("Leader").getByLabel(name, { exact: true });
  await club.startByTyping("pg");
  await club.tap("Fire…");
  await club.fill({ Roll: "3,4" });
  await part("Name").fill("Lt");
  await part("Cover").fill("swamp");
  assert.ok(await part("Cover").evaluate((input) => input.scrollWidth <= input.clientWidth), "The cover is clipped.");
  await club.play();

  await club.referee.reload();
  await club.tap("Fire…");
  const values = () =>
    Promise.all([club.input("Roll"), part("Name"), part("Cover")].map((input) => input.inputValue()));
  assert.deepEqual(await values(), ["", "Lt", "swamp"]);
  await club.tap("Close");

  await club.server.type("new", "pg", "--replace", "--sides", "Gauls=1,Romans=2", "--seed", "2");
  await club.referee.locator(".panel-status", { hasText: "Gauls" }).waitFor({ state: "attached" });
  await club.tap("Fire…");
  await assertUsable(club.referee);
  assert.deepEqual(await values(), ["", "", ""]);
}

async function switchByTheButton(club) {
  const mode = club.referee.getByRole("group", { name: "Mode" });
  const lastCommand = async () => (await club.server.state()).marks.findLast((mark) => mark.command).command;
  await club.startByTyping("vietnam", "--every", "3");
  await club.tap("tac", mode);
  await assertUsable(club.referee);
  await club.tap("Next turn");
  await club.bothSee("Turn 1, Tactical.");

  await club.tap("With your own dice, or options");
  await club.dialog.getByRole("button", { name: "tac", pressed: true }).waitFor();
  await club.play();
  assert.equal(await lastCommand(), "turn tac");

  await club.tap("tac", mode);
  await club.tap("Next turn");
  await club.bothSee("Turn 3");
  assert.equal(await lastCommand(), "turn");
}

async function tileForEachTable(club) {
  const file = await club.server.write(
    "desert.md",
    "# Events\n\n1. Sand\n2. Wind\n\n# Rich loot\n\n1. Petrol\n2. More petrol\n",
  );
  await club.startByTyping(file);
  await club.openAction("Rich loot");
  await club.play();
  await club.bothSee(/petrol/i);

  await club.startByTyping("vietnam", "--replace");
  await club.tab("Actions");
  await club.tile("Grenade").waitFor();
  assert.equal(await club.tile("Events").count(), 0);
}

test("a form remembers names, but not dice, until the game ends", atTheClub(namesAreRemembered));
test("a switch by the large button gives its argument, or leaves it out", atTheClub(switchByTheButton));
test("each table of one's own has a tile, and a pack's tables have none", atTheClub(tileForEachTable));
