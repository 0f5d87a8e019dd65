import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PATIENCE_MS, PHONE, watch } from "./browser.js";
import { assertUsable } from "./checks.js";
import { browser, Club } from "./club.js";

export const WEB_FOLDER = new URL("../../../build/web/", import.meta.url);
export const ONE_FILE = new URL("index.html", WEB_FOLDER).href;

/** A referee at the one-file page, with the program beside him to compare it with. */
class LoneReferee extends Club {
  constructor(context, folder) {
    super(null, null, null);
    Object.assign(this, { context, folder });
  }

  /** Opens another tab, which is from now on the one that he taps. */
  async open(address = ONE_FILE) {
    this.referee = await this.context.newPage();
    await this.referee.goto(address);
    return this.referee;
  }

  async settled() {
    await this.referee.locator("dialog").first().waitFor({ state: "detached" });
    await assertUsable(this.referee);
  }

  async nextStep() {
    const newest = this.referee.locator(".commands");
    const before = await newest.innerHTML();
    await this.referee.locator(".big").tap();
    await this.referee.waitForFunction((html) => document.querySelector(".commands").innerHTML !== html, before);
  }

  /** Runs the program, and gives what it prints. */
  type(...words) {
    const env = { PATH: process.env.PATH, HOME: this.folder, LANG: "C.UTF-8" };
    return execFileSync(process.env.MURPHY, words, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" });
  }

  write(name, text) {
    return writeFile(join(this.folder, name), text);
  }

  /** Gives the events of the downloaded game, as the program reads them. */
  async downloadedLog() {
    await this.tap("Menu");
    const { name, text } = await this.download("Download the game");
    assert.equal(name, "murphy-game.jsonl");
    await this.write("downloaded.jsonl", text);
    return this.type("log", "-f", "json", "--game", "downloaded.jsonl");
  }

  async choose(button, place, files) {
    const [chooser] = await Promise.all([this.referee.waitForEvent("filechooser"), this.tap(button, place)]);
    await chooser.setFiles(files);
  }
}

/** Makes a test's body out of a function of a LoneReferee, who has no network. No error may be logged. */
export function withOneFile(play, { offline = true } = {}) {
  return async (test) => {
    const context = await browser.newContext({ ...PHONE, offline });
    context.setDefaultTimeout(PATIENCE_MS);
    const complaints = await watch(context, (address) =>
      /^(file:.*index\.html|blob:|data:|http:\/\/127\.)/.test(address),
    );
    const folder = await mkdtemp(join(tmpdir(), "murphy-one-file-"));
    try {
      await play(new LoneReferee(context, folder), test);
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
      await rm(folder, { recursive: true });
    }
  };
}
