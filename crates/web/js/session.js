// One view's line to the engine. src/session.rs declares the methods that Rust calls.

import { EngineWorker } from "./engine-worker.js";
import { pieces } from "./updates.js";

/** @import { Report, Update } from "./updates.js" */
/** @import { Format, Input } from "./worker.js" */

/**
 * What the reader has chosen in the view.
 *
 * @typedef {object} Choices
 * @property {boolean} show_secrets
 * @property {boolean} audit
 * @property {string} [upgrade_to]
 * @property {{ provider: string, version: string }[]} versions
 * @property {{ id: string }[]} fixes
 */

const EXPORTS = {
  markdown: { name: "whyplan-report.md", type: "text/markdown" },
  json: { name: "whyplan-report.json", type: "application/json" },
  html: { name: "whyplan-report.html", type: "text/html" },
};

/** Long enough for a browser to have begun the download. */
const DOWNLOAD_URL_LIFETIME_MS = 60_000;

export class Session {
  #loadWasm;
  #engine;
  /** @type {Input[]} */
  #inputs = [];
  /** @type {{ audit?: boolean, upgrade_to?: string | null, what_if?: object }} */
  #options = {};
  /** @type {Report | undefined} */
  #saved;
  /** Resources of the running job that are still to come; zero when none is running. */
  #awaited = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * Sees each update that the view has taken.
   *
   * @type {((update: Update, choices: Choices) => void) | undefined}
   */
  observer;

  /** @param {() => Promise<ArrayBuffer>} loadWasm Gives the engine's bytes. */
  constructor(loadWasm) {
    this.#loadWasm = loadWasm;
    this.#engine = new EngineWorker(loadWasm);
  }

  /**
   * @param {Input[]} inputs
   * @param {object} [options] The engine's options, which the reader's choices add to.
   */
  setInputs(inputs, options = {}) {
    this.cancel();
    this.#inputs = inputs;
    this.#options = options;
    this.#saved = undefined;
  }

  /**
   * Draws a finished report, which needs no engine until it is exported.
   *
   * @param {Report} report
   */
  setReport(report) {
    this.setInputs([]);
    this.#saved = report;
  }

  /**
   * @param {Choices} choices
   * @param {(update: Update) => boolean} listener Returns whether it could read the update.
   */
  explain(choices, listener) {
    this.cancel();
    /** @param {Update} update */
    const tell = (update) => {
      if ("head" in update) this.#awaited = update.total;
      else if ("resources" in update) this.#awaited -= update.resources.length;
      else this.#awaited = 0;
      if (listener(update)) {
        this.observer?.(update, choices);
      } else {
        this.cancel();
        tell({ refused: "This report is damaged, or comes from a newer whyplan." });
      }
    };
    if (this.#saved) {
      this.#replay(pieces(this.#saved), tell);
    } else {
      this.#awaited = Infinity;
      this.#engine.run({ inputs: this.#inputs, options: this.#optionsFor(choices) }, tell);
    }
  }

  /**
   * Downloads the report, masked whatever the view shows.
   *
   * @param {Format} format
   * @param {Choices} choices
   * @returns {Promise<string | undefined>} Why it could not.
   */
  save(format, choices) {
    const options = this.#optionsFor({ ...choices, show_secrets: false });
    const inputs = this.#saved
      ? [{ name: "report.json", blob: new Blob([JSON.stringify(this.#saved)]) }]
      : this.#inputs;
    const engine = new EngineWorker(this.#loadWasm);
    return new Promise((resolve) => {
      engine.run({ inputs, options, format }, (update) => {
        engine.stop();
        if ("exported" in update) download(update.exported, EXPORTS[format]);
        resolve("refused" in update ? update.refused : "failed" in update ? update.failed : undefined);
      });
    });
  }

  /** Abandons the running job, if there is one. */
  cancel() {
    clearTimeout(this.#timer);
    if (this.#awaited > 0) this.#engine.stop();
    this.#awaited = 0;
  }

  /** Ends the worker and forgets the inputs. */
  close() {
    this.setInputs([]);
    this.#engine.stop();
  }

  /** @param {Choices} choices */
  #optionsFor({ show_secrets, audit, upgrade_to, versions, fixes }) {
    const given = this.#options;
    const providers = Object.fromEntries(versions.map((each) => [each.provider, each.version]));
    const supposes = versions.length + fixes.length > 0;
    return {
      ...given,
      show_secrets,
      audit: audit || Boolean(given.audit),
      upgrade_to: upgrade_to ?? given.upgrade_to ?? null,
      ...(supposes && { what_if: { providers, fixes: fixes.map((fix) => fix.id) } }),
    };
  }

  /**
   * @param {Iterator<Update>} updates
   * @param {(update: Update) => void} tell
   */
  #replay(updates, tell) {
    this.#timer = setTimeout(() => {
      const next = updates.next();
      if (next.done) return;
      this.#replay(updates, tell);
      tell(next.value);
    });
  }
}

/**
 * @param {string} text
 * @param {{ name: string, type: string }} file
 */
function download(text, { name, type }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_URL_LIFETIME_MS);
}
