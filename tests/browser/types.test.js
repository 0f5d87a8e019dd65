// The pages' types against what the server really sends, on every route that gives JSON and to every kind of viewer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "./support/server.js";
import { startRelay, startSkirmish } from "./support/skirmish.js";
import { checkReplies } from "./support/typed-replies.js";

/** Plays, and keeps each reply with the name of the type that it should have. */
class Collector {
  replies = [];

  constructor(server) {
    this.server = server;
  }

  async keep(type, address, request, status = 200) {
    const response = await fetch(address, request && { method: "POST", body: JSON.stringify(request) });
    const body = await response.json();
    assert.equal(response.status, status, JSON.stringify(body));
    this.replies.push({ type: status < 400 ? type : "Mistake", body });
    return body;
  }

  post(type, route, request, status) {
    return this.keep(type, this.server.referee + route, request, status);
  }

  play(action, args, rest, status) {
    return this.post("Reply", "play", { action, args, ...rest }, status);
  }

  async states() {
    const { referee } = this.server;
    await this.keep("SentToReferee", `${referee}state`);
    await this.keep("SentToPlayers", `${referee}page/players-state`);
    await this.keep("Ping", `${this.server.players}page/ping`);
    await this.keep("EarlierGames", `${referee}page/games`);
    const { players, sides } = await this.keep("Addresses", `${referee}page/addresses`);
    for (const address of [players, ...Object.values(sides)]) await this.keep("SentToPlayers", `${address}state`);
  }

  async change() {
    const stream = await fetch(`${this.server.referee}events`);
    await this.play("turn");
    let text = "";
    for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
      const [, data] = /^data: (.*)\n/m.exec((text += chunk)) ?? [];
      if (data) return this.replies.push({ type: "Change", body: JSON.parse(data) });
    }
    assert.fail("The stream ended with no event.");
  }
}

async function secrets(game) {
  await startSkirmish(game.server);
  await game.play("unit add", { side: "Red", name: "Howitzer", secret: true });
  await game.keep("LastSecret", `${game.server.referee}page/last-secret`);
  await game.keep("LastSecret", `${game.server.players}page/last-secret`, undefined, 404);
  await game.play("unit set", { name: "Guards", field: "Orders", value: "Hold", secret: true });
  await game.play("effect", { text: "Damp powder", on: "Guards", to: "Red", from: 2, turns: 2 });
  await game.play("effect", { text: "A traitor", on: "Militia", secret: true });
  await game.play("effect", { text: "A cracked barrel", on: "Howitzer" });
  for (const action of ["mine", "shell", "hint"]) await game.play(action);
  await game.play("bog", { side: "Red" });
  await game.change();
  await game.states();
  await game.play("pick", { name: ["Guards", "Cossacks"] });
  await game.server.tearLastRecord();
  await game.play("note", { text: "All is well." });
  await game.play("unit lose", { name: "Lancers" });
  await game.play("note", { text: "A slip." });
  await game.play("undo");
  await game.keep("History", `${game.server.referee}page/history`);
  await game.keep("WholeLog", `${game.server.referee}page/log`);
  await game.post("Preview", "page/preview", { pack: "snafu", same_units: true });
  await game.states();
}

async function diceAndMistakes(game) {
  await game.play("roll", { what: "4d6kh3" }, { dice: [6, 5] });
  await game.play("roll", { what: "2d6" }, { dice: ["total:7"] });
  await game.play("roll", { what: "2d[hit,miss]" });
  await game.play("roll", { what: "2d6" }, { dice: ["ask"], replies: [] }, 202);
  await game.play("roll", { what: "2d6" }, { dice: ["ask"], replies: ["9 9"] }, 202);
  await game.server.type("roll", "3d6", "--sort", "--log");
  await game.states();
  await game.play("nonsense", {}, {}, 400);
  await game.play("roll", { what: "d6" }, { dice: [1, 2] }, 400);
  await game.server.type("roll", ...Array(300).fill("d6"), "--log");
  await game.keep("SentToReferee", `${game.server.referee}state`);
  await game.play("turn", {}, { revision: 0 }, 409);
  await game.keep("Reply", `${game.server.players}play`, { action: "turn" }, 403);
  await game.post("Odds", "page/odds", { action: "roll", args: { what: "2d6" } });
  await game.post("Odds", "page/odds", { action: "roll", args: { what: "40d6" } });
  await game.post("Odds", "page/odds", { action: "shell" });
  await game.post("Odds", "page/odds", { action: "roll", args: { what: "900d1000kh450" } }, 400);
}

async function ownTables(game) {
  const file = { name: "events.csv", data: btoa("d6,Event\n1-3,Ambush\n4-6,All quiet\n") };
  const more = [
    { name: "gaps.csv", data: btoa("When: each turn\nd6,Event\n1-2,Rain\n4-6,Sun\n") },
    { name: "sky.csv", data: btoa("Secret weather\nSummer,Winter,Sky\n1-5,1-2,Clear\n6,3-6,Storm\n") },
    { name: "empty.json", data: btoa("[]") },
  ];
  const units = { name: "band.csv", data: btoa("Name,Kind\nUlf,archer\n") };
  await game.post("Preview", "page/preview", { file: [file, ...more], units });
  await game.post("Preview", "page/preview", { file: { name: "a.csv", data: btoa("Weight,Sky\n1,Fog\n2,Sun") } });
  await game.post("Preview", "page/preview", { file, when: { table: "events", schedule: "on Fridays" } });
  const house = { name: "house.csv", data: btoa("Replaces: sail:events\nWhen: each turn\nd20,Event\n7,Kraken\n") };
  await game.post("Preview", "page/preview", { pack: "sail", file: house });
  await game.post("Preview", "page/preview", { pack: "snafu", rows_of: "snafu:losses" });
  await game.post("Reply", "page/new", { file: [file, ...more], replace: true });
  await game.play("draw", { table: "events" });
  await game.play("roll", { what: "events", mod: 1 });
  await game.play("roll", { what: "events", row: 2 });
  await game.states();
}

async function openEndedEffects(game) {
  const table = await game.server.write("morale.csv", "d6,Event,Lasts,Starts\n1-6,Pinned,until rallied,on grenade\n");
  const units = await game.server.write("forces.csv", "Side,Name\nBlue,Lancers\n");
  await game.server.type("new", table, "--units", units, "--replace");
  await game.play("roll", { what: "morale", for: "Lancers" });
  await game.states();
  await game.play("trigger grenade");
  await game.states();
}

async function whoActs(game) {
  await startRelay(game.server);
  await game.play("next");
  await game.states();
}

async function builtInPacks(game) {
  for (const { name: pack } of (await game.server.state()).packs) {
    await game.post("Preview", "page/preview", { pack });
    await game.post("Reply", "page/new", { pack, replace: true, args: { "murphy.seed": 1 } });
    for (let turn = 0; turn < 2; turn++) await game.play("turn");
    await game.states();
  }
}

async function collect() {
  const server = await Server.start();
  try {
    const game = new Collector(server);
    await game.states();
    for (const part of [secrets, diceAndMistakes, ownTables, openEndedEffects, whoActs, builtInPacks]) await part(game);
    await server.write("game.jsonl", "This is no saved game.\n");
    await game.states();
    return game.replies;
  } finally {
    await server.stop();
  }
}

const replies = await collect();

test("every reply has the type that the pages take it for, and every optional member is optional", () => {
  assert.deepEqual(checkReplies(replies), { faults: [], doubts: [] });
});

test("a member that is missing, extra or mistyped is found, however deep it lies", () => {
  const spoilt = (type, spoil) => {
    const reply = structuredClone(replies.find((each) => each.type === type && each.body.standing.units.length > 0));
    spoil(reply.body);
    return reply;
  };
  const { faults } = checkReplies([
    spoilt("SentToReferee", (state) => delete state.standing.units[0].handle),
    spoilt("SentToReferee", (state) => (state.actions[0].fields[0].colour = "red")),
    spoilt("SentToReferee", (state) => (state.standing.picks[0].count = "3")),
    spoilt("SentToPlayers", (state) => (state.log[0].secret = "The ford is mined.")),
  ]);
  const expected = [
    /'handle' is missing/,
    /'"colour"' does not exist/,
    /'string' is not .* 'number'/,
    /'"secret"' does not/,
  ];
  assert.equal(faults.length, expected.length, faults.join("\n"));
  expected.forEach((pattern, index) => assert.match(faults[index], pattern));
});

test("an optional member that is never sent, or always is, is found", () => {
  const { doubts } = checkReplies([{ type: "Mistake", body: { error: "It is too late.", revision: 1 } }]);
  assert.deepEqual(
    doubts.map((doubt) => doubt.split(": ")[1]),
    ["estimate is never there", "field is never there", "revision is always there"],
  );
});
