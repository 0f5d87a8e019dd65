// How many taps the commonest jobs take. A number that is typed into the field with the focus is no tap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sees } from "./support/checks.js";
import { atTheClub } from "./support/club.js";
import { startEvening } from "./support/evening.js";

/** Does a job, and gives the touches and the typing that the page got meanwhile. */
async function effortOf({ referee }, job) {
  await referee.evaluate(() => {
    window.effort = { taps: 0, typed: "" };
    addEventListener("touchstart", () => window.effort.taps++, true);
    addEventListener("beforeinput", ({ data }) => (window.effort.typed += data), true);
  });
  await job();
  return referee.evaluate(() => window.effort);
}

async function typeAtOnce({ referee }, text) {
  await referee.locator("dialog[open] input:focus").waitFor();
  await referee.keyboard.type(text);
}

async function sniperCheck(club) {
  const leader = (part) => club.group("Leader").getByLabel(part, { exact: true });
  await club.startByTyping("pg", "--sides", "German=3,Soviet=2");
  for (const [name, side] of [
    ["Ivanov", "Soviet"],
    ["Weber", "German"],
  ]) {
    await club.tap("Fire…");
    await club.fill({ Roll: "3,4" });
    await leader("Name").fill(name);
    await leader("Cover").fill("woods");
    await club.tap(side, club.dialog);
    await club.input("I throw my own dice").check();
    await club.play();
  }
  await club.referee.reload();
  await club.tap("Fire…");
  assert.equal(await leader("Name").inputValue(), "Weber");
  await club.group("Side").getByRole("button", { name: "German", pressed: true }).waitFor();
  await club.tap("Close");

  const effort = await effortOf(club, async () => {
    await club.tap("Fire…");
    await club.tap("Ivanov, woods · Soviet");
    for (const face of "33") await club.tap(face, club.dialog);
    await club.submit();
    for (const answer of ["Yes", ..."6636"]) {
      await sees(club.dialog, answer === "Yes" ? "A decision" : "Throw the dice");
      await Promise.all([club.referee.waitForResponse(/\/play$/), club.tap(answer, club.dialog)]);
    }
    await club.settled();
  });
  assert.deepEqual(effort, { taps: 10, typed: "" });
  await club.bothSee(/Ivanov .* kills the sniper.* German, loses 1 victory point/);
}

async function restOfTheDice(club) {
  await club.server.type("new", "snafu", "--sides", "Blue,Red");
  await club.openAction("Pregame");
  await club.input("I throw my own dice").check();
  await club.submit();
  await sees(club.dialog, "Throw the dice");
  await club.tap("Murphy rolls the rest", club.dialog);
  await club.settled();
  await sees(club.referee.locator(".commands"), /category for Red/i);
}

async function facesAreNamed(club) {
  const table = await club.server.write("hit.csv", "When: each turn\nd1,Event,Target\n1,Hit,1 unit\n");
  const units = await club.server.write("two.csv", "Side,Name\nBlue,Foot\nBlue,Scouts\n");
  await club.startByTyping(table, "--units", units);
  await club.tap("With your own dice, or options");
  await club.input("I throw my own dice").check();
  await club.submit();
  await sees(club.dialog, "1 for Foot; 2 for Scouts");
  await club.tap("2", club.dialog);
  await club.settled();
  await club.bothSee("It falls on Scouts.");
  await club.server.type("unit", "hide", "Scouts");
  await sees(club.referee.locator(".commands"), /hid/i);
  await club.tap("Next turn");
  await sees(club.dialog, "Throw the dice");
  assert.doesNotMatch(await club.dialog.innerText(), /Scouts/);
}

async function chartAttack(club) {
  await startEvening(club.server);
  await club.bothSee("A new game of");
  const effort = await effortOf(club, async () => {
    await club.openAction("Combat");
    await typeAtOnce(club, "14:5");
    await club.play();
  });
  assert.deepEqual(effort, { taps: 3, typed: "14:5" });
  await sees(club.referee, "14:5 gives column 2:1");
  assert.match((await club.server.state()).log.at(-1).text, /^(Exchange|Defender retreats)$/);
}

async function shotAndDamage(club) {
  await club.startByTyping("glen");
  await club.server.type("next", "--card", "8D");
  await club.bothSee("Collum acts");
  const effort = await effortOf(club, async () => {
    await club.openAction("Shoot");
    await typeAtOnce(club, "1");
    await club.tap("Kris", club.dialog);
    await club.play();
    await club.referee.locator(".offer").tap();
    await typeAtOnce(club, "5");
    await club.play();
  });
  assert.deepEqual(effort, { taps: 6, typed: "15" });
  await club.bothSee("Moderate wound");

  await club.openAction("Shoot");
  const weapons = () => club.group("Weapon").getByRole("button").allTextContents();
  assert.deepEqual(await weapons(), ["lmg", "pistol"]);
  await club.fill({ Soldier: "Eddie" });
  assert.ok((await weapons()).includes("grenade") && !(await weapons()).includes("lmg"));
}

test(
  "a sniper check with table dice takes 10 taps and no keyboard, and keeps the leader's side",
  atTheClub(sniperCheck),
);
test("an attack on one's own chart takes 3 taps and the ratio", atTheClub(chartAttack));
test("a shot and its damage take 6 taps and two numbers", atTheClub(shotAndDamage));
test("one tap leaves the rest of a move's dice to Murphy", atTheClub(restOfTheDice));
test("the die that picks a unit says which face is which, unless one is hidden", atTheClub(facesAreNamed));
