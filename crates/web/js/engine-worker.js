/// <reference path="./assets.d.ts" />

import workerSource from "#bindings/worker.txt";

/** @import { Update } from "./updates.js" */
/** @import { Job } from "./worker.js" */

/** @type {string | undefined} */
let workerUrl;

/** The engine in a worker, which starts on demand and from memory: a restart makes no request. */
export class EngineWorker {
  #loadWasm;
  /** @type {Worker | undefined} */
  #worker;
  /** Counts the stops, so that a job stopped while it waits for the engine never starts. */
  #stops = 0;

  /** @param {() => Promise<ArrayBuffer>} loadWasm */
  constructor(loadWasm) {
    this.#loadWasm = loadWasm;
  }

  /**
   * Runs one job. The last one must have ended or been stopped.
   *
   * @param {Job} job
   * @param {(update: Update) => void} listener
   */
  async run(job, listener) {
    const stops = this.#stops;
    /** @param {Update} update */
    const tell = (update) => {
      if (stops !== this.#stops) return;
      if ("failed" in update) this.stop();
      listener(update);
    };
    try {
      const wasm = this.#worker ? undefined : await this.#loadWasm();
      if (stops !== this.#stops) return;
      workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
      this.#worker ??= new Worker(workerUrl);
      this.#worker.onmessage = ({ data }) => tell(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        tell({ failed: event.message || "The worker did not start: it needs `worker-src blob:`." });
      };
      this.#worker.postMessage({ ...job, wasm });
    } catch (error) {
      tell({ failed: String(error) });
    }
  }

  stop() {
    this.#stops += 1;
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
