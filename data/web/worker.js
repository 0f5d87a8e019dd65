// The engine's worker. It has the games' files in memory, and tells which of them each request has changed.

/** @import {Files} from "./store.js" */

/** @typedef {{route: string, body: string, side: string | null, files: Files}} Question The files are put in first. */
/** @typedef {{status: number, type: string, download: string, body: string}} Answer */
/** @typedef {{answer: Answer, files: Files} | {crash: string}} Outcome */

/** @type {Promise<EngineModule> | undefined} */
let started;

/** @param {ArrayBuffer} wasmBinary */
async function start(wasmBinary) {
  const engine = await startEngine({ wasmBinary });
  engine.FS.mkdir("/games");
  engine.FS.chdir("/games");
  return engine;
}

/** @param {EngineModule} engine */
function stamps({ FS }) {
  const names = FS.readdir(".").filter((name) => name !== "." && name !== "..");
  const stampOf = (/** @type {string} */ name) => JSON.stringify(FS.stat(name), ["ino", "size", "mtime"]);
  return new Map(names.map((name) => [name, stampOf(name)]));
}

/**
 * @param {EngineModule} engine
 * @param {Question} question
 * @returns {Outcome}
 */
function answerTo(engine, { route, body, side, files }) {
  const { FS } = engine;
  const present = stamps(engine);
  for (const [name, bytes] of files) {
    // As a new file, which the engine reads afresh.
    if (present.has(name)) FS.unlink(name);
    if (bytes) FS.writeFile(name, bytes);
  }
  const before = stamps(engine);
  const texts = [route, body, side].map((text) => (text === null ? 0 : engine.stringToNewUTF8(text)));
  const answer = JSON.parse(engine.UTF8ToString(engine._murphy_answer(texts[0], texts[1], texts[2])));
  texts.forEach((text) => engine._free(text));
  const after = stamps(engine);
  const changed = [...before.keys(), ...after.keys()].filter((name) => before.get(name) !== after.get(name));
  return { answer, files: new Map(changed.map((name) => [name, after.has(name) ? FS.readFile(name) : null])) };
}

// The first message is the WebAssembly module, and each later one a question.
addEventListener("message", async ({ data }) => {
  if (!started) return void (started = start(data));
  try {
    postMessage(answerTo(await started, data));
  } catch (error) {
    postMessage({ crash: String(error) });
  }
});
