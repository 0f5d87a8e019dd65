/** @import {Outcome, Question} from "./worker.js" */
import packedModule from "./engine.gz";
import workerScript from "./worker.txt";

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function unpacked(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** The C++ engine, in a worker. A page on the disk can start one only from a blob. */
export class Engine {
  #worker = new Worker(URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" })));
  #ready = unpacked(packedModule)
    .arrayBuffer()
    .then((module) => this.#worker.postMessage(module, [module]));

  /**
   * One at a time. After a crash it is of no more use.
   * @param {Question} question
   * @returns {Promise<Outcome>}
   */
  async ask(question) {
    await this.#ready;
    return new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = ({ message }) => resolve({ crash: message });
      this.#worker.postMessage(question);
    });
  }

  stop() {
    this.#worker.terminate();
  }
}
