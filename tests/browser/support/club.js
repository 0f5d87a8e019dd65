import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after } from "node:test";
import { launch, openPage } from "./browser.js";
import { assertNeverShown, assertUsable, secretsIn, sees } from "./checks.js";
import { Server } from "./server.js";

/** One server, with the referee's phone and a player's beside it. Its methods are what a referee does. */
export class Club {
  #secrets = new Set();
  #sidesPages = [];
  /** The failed requests that a test brings about on purpose, which the browser reports on its console. */
  expectedComplaints = /^$/;

  constructor(server, referee, players) {
    Object.assign(this, { server, referee, players });
  }

  /** The dialog on top. */
  get dialog() {
    return this.referee.locator("dialog[open]").last();
  }

  tap(name, place = this.referee) {
    return place.getByRole("button", { name, exact: true }).tap();
  }

  tile(name) {
    return this.referee.locator(".tile:visible", { has: this.referee.getByText(name, { exact: true }) });
  }

  input(label) {
    return this.dialog
      .getByLabel(new RegExp(`^${label}(needed)?$`))
      .and(this.referee.locator("input, select, textarea"));
  }

  group(name) {
    return this.dialog.getByRole("group", { name, exact: true });
  }

  async fill(values) {
    for (const [label, value] of Object.entries(values)) await this.input(label).fill(value);
  }

  unfold() {
    return this.dialog.locator(".folded > summary").last().tap();
  }

  async tab(name) {
    await this.tap(name, this.referee.getByRole("navigation"));
    await assertUsable(this.referee);
  }

  async openAction(name) {
    await this.tab("Actions");
    await this.tile(name).tap();
  }

  async submit() {
    await assertUsable(this.referee);
    await this.dialog.locator("[type=submit]").tap();
  }

  /** Waits for every dialog to go, which is when a move has been shown. */
  async settled() {
    await this.referee.locator("dialog").first().waitFor({ state: "detached" });
    await assertUsable(this.referee);
    for (const secret of secretsIn(await this.server.state())) this.#secrets.add(secret);
  }

  async play() {
    await this.submit();
    await this.settled();
  }

  /** From the players' view, where a sheet that faces them leaves the phone. */
  async turnBack() {
    await this.tap("Back to the referee");
    await this.tap("Show the secrets");
    await this.settled();
  }

  async menu(name) {
    await this.tap("Menu");
    await this.tile(name).tap();
  }

  /** Into the set-up's Tables or Units. Waits for Murphy to have read it. */
  async paste(group, text, values = {}) {
    await this.tap("Paste", this.group(group));
    await this.dialog.locator("textarea").fill(text);
    await this.fill(values);
    await Promise.all([this.referee.waitForResponse(/preview$/), this.submit()]);
  }

  async upload(group, name, text) {
    const [chooser] = await Promise.all([
      this.referee.waitForEvent("filechooser"),
      this.tap("Upload", this.group(group)),
    ]);
    await chooser.setFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
    await sees(this.group(group), name);
  }

  /** Gives the name and the text of what a tile saves. */
  async download(name) {
    const [download] = await Promise.all([this.referee.waitForEvent("download"), this.tile(name).tap()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  /** The referee's log has it as a heading. */
  async seeTurn(turn) {
    await sees(this.referee.locator(".commands"), new RegExp(`^Turn ${turn}$`));
    await sees(this.players.locator(".top"), `Turn ${turn}`);
  }

  /** Starts the game whose set-up is open, with dice that are the same every time. */
  async start() {
    await this.unfold();
    await this.fill({ Seed: "1" });
    await this.play();
  }

  /** For tests that are not about the set-up. */
  async startByTyping(...words) {
    await this.server.type("new", ...words, "--seed", "1");
    await this.bothSee("A new game of");
  }

  /** The players' page on another device. */
  async screen(options) {
    const page = await openPage(browser, this.server.players, "players.html", options);
    this.#sidesPages.push(page);
    return page;
  }

  /** Opens a side's page on a device of its own. */
  async seat(side, options) {
    const page = await openPage(browser, (await this.server.addresses()).sides[side], "players.html", options);
    this.#sidesPages.push(page);
    await sees(page, `For ${side} only.`);
    return page;
  }

  async openUnit(name) {
    await this.tab("Units");
    await this.referee.locator(".unit", { has: this.referee.getByText(name, { exact: true }) }).tap();
  }

  async bothSee(text) {
    await sees(this.referee, text);
    await sees(this.players, text);
    await assertUsable(this.players);
  }

  async report() {
    await this.menu("Reports");
    const { text } = await this.download("The referee's report");
    await this.tap("Close");
    return text;
  }

  /** For secrets that the referee has revealed on purpose. */
  haveBeenTold(pattern) {
    this.#secrets = new Set([...this.#secrets].filter((secret) => !pattern.test(secret)));
  }

  async assertAllWasWell() {
    await assertNeverShown(this.players, [...this.#secrets]);
    const complaints = [this.referee, this.players, ...this.#sidesPages].flatMap((page) => page.complaints);
    assert.deepEqual(
      complaints.filter((text) => !this.expectedComplaints.test(text)),
      [],
    );
  }
}

export const browser = await launch();
after(() => browser.close());

/** Makes a test's body out of a function of a Club. Whatever it does, no secret may leak and no error be logged. */
export function atTheClub(play) {
  return async () => {
    const server = await Server.start();
    try {
      const [referee, players] = await Promise.all([
        openPage(browser, server.referee, "referee.html"),
        openPage(browser, server.players, "players.html"),
      ]);
      const club = new Club(server, referee, players);
      await play(club);
      await club.assertAllWasWell();
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      await server.stop();
    }
  };
}
