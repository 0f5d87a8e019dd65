import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** A `murphy serve` on loopback, with its game and its keys in a folder of their own. */
export class Server {
  #child;

  static async start() {
    const server = new Server();
    server.folder = await mkdtemp(join(tmpdir(), "murphy-browser-"));
    await server.listen(0);
    return server;
  }

  async listen(port = new URL(this.referee).port) {
    this.#child = this.#run(["serve", "--port", String(port), "-f", "json"], "pipe");
    for await (const line of createInterface({ input: this.#child.stdout })) {
      Object.assign(this, JSON.parse(line));
      return;
    }
    throw new Error("murphy serve ended without giving its addresses.");
  }

  async kill() {
    if (this.#child.exitCode !== null || this.#child.signalCode !== null) return;
    this.#child.kill("SIGKILL");
    await once(this.#child, "exit");
  }

  async stop() {
    await this.kill();
    await rm(this.folder, { recursive: true });
  }

  /** Plays on the same game from the command line. */
  async type(...words) {
    const [code] = await once(this.#run(words, "ignore"), "exit");
    if (code !== 0) throw new Error(`murphy ${words.join(" ")} exited with ${code}.`);
  }

  /** Puts a file beside the game, and gives its path. */
  async write(name, text) {
    const path = join(this.folder, name);
    await writeFile(path, text);
    return path;
  }

  /** As a power cut would. The next move then has a notice. */
  tearLastRecord() {
    return appendFile(join(this.folder, "game.jsonl"), '{"number":');
  }

  /** As they are now, since a side's comes and goes with the game. */
  async addresses() {
    const response = await fetch(`${this.referee}page/addresses`);
    return response.json();
  }

  async state() {
    const response = await fetch(`${this.referee}state`);
    return response.json();
  }

  #run(words, output) {
    const env = { PATH: process.env.PATH, HOME: this.folder, LANG: "C.UTF-8" };
    const options = { cwd: this.folder, env, stdio: ["ignore", output, "inherit"] };
    return spawn(process.env.MURPHY, [...words, "--game", join(this.folder, "game.jsonl")], options);
  }
}
