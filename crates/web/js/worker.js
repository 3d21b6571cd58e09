// Runs the engine off the page's thread. It is bundled into a classic script, because only that
// kind of worker starts from a Blob on a `file://` page.

import { explain, init, render } from "#engine";
import { pieces } from "./updates.js";

/**
 * @typedef {{ name: string, blob: Blob }} Input
 * @typedef {"markdown" | "json" | "html"} Format
 *
 * @typedef {object} Job
 * @property {Input[]} inputs
 * @property {object} options
 * @property {Format} [format] Asks for an export instead of a report.
 * @property {ArrayBuffer} [wasm] The engine, with a worker's first job.
 */

/** @param {Job} job */
async function run({ inputs, options, format, wasm }) {
  if (wasm) await init(wasm);
  const files = await Promise.all(
    inputs.map(async ({ name, blob }) => ({ name, bytes: new Uint8Array(await blob.arrayBuffer()) })),
  );
  const report = explain(files, options);
  if (!format) return pieces(report);
  if (report.secrets_shown) {
    return [{ refused: "This report was saved with its secrets shown, so it cannot be exported." }];
  }
  const text = format === "json" ? `${JSON.stringify(report, null, 2)}\n` : render(report, format);
  return [{ exported: text }];
}

self.onmessage = async (/** @type {MessageEvent<Job>} */ { data }) => {
  try {
    for (const update of await run(data)) self.postMessage(update);
  } catch (error) {
    const { kind = "internal", message } = /** @type {Error & { kind?: string }} */ (error);
    self.postMessage(kind === "internal" ? { failed: String(message) } : { refused: message });
  }
};
