// The npm package in Node: speed, memory and growth.

import { mock } from "node:test";
import { pathToFileURL } from "node:url";
import { MEGABYTES, ROUNDS, path, race, ratioRow } from "./measure.js";
import { chain, estate, hugeList, hugeString, textPlan } from "./plans.js";

let engines = 0;

/** A new instance of the engine. Its memory never shrinks, so its size is the peak. */
async function freshEngine() {
  const { default: init, explain } = await import(`${pathToFileURL(path("dist/npm/node.js"))}?${engines++}`);
  const instantiate = mock.method(WebAssembly, "instantiate");
  await init();
  const { instance } = /** @type {any} */ (await instantiate.mock.calls[0].result);
  mock.reset();
  return {
    /** @param {string} text */
    explain(text) {
      const report = explain([{ name: "plan", text }]);
      if (report.resources.length === 0) throw new Error("the benchmark's plan gave an empty report");
    },
    megabytes: () => instance.exports.memory.buffer.byteLength / 1e6,
  };
}

/**
 * Through bytes, as from a file, since a string built by joining may be stored in pieces.
 * @param {string} text
 */
const flat = (text) => Buffer.from(text).toString();

/** @param {string} text */
async function peakMegabytes(text) {
  const engine = await freshEngine();
  engine.explain(text);
  return engine.megabytes();
}

export async function* node() {
  const engine = await freshEngine();
  for (const [changed, limit] of [
    [0.05, 0.6],
    [1, 2],
  ]) {
    const text = flat(estate(MEGABYTES, { changed }));
    const times = race([() => engine.explain(text), () => JSON.parse(text)], ROUNDS);
    yield ratioRow(`Node, ${changed * 100}% changed / \`JSON.parse\``, times, "ms", limit);
  }
}

export async function* memory() {
  for (const [what, suffix] of [
    ["ASCII", ""],
    ["with text outside ASCII", " Zürich 数据库"],
  ]) {
    const text = estate(MEGABYTES, { suffix });
    const sizes = [await peakMegabytes(text), Buffer.byteLength(text) / 1e6];
    yield ratioRow(`WebAssembly memory, ${what} / the input`, sizes, "MB", 2);
  }
}

export async function* scaling() {
  const kinds = {
    JSON: estate,
    text: textPlan,
    "one list": hugeList,
    "one string": hugeString,
    "one chain of causes": chain,
  };
  for (const [what, make] of Object.entries(kinds)) {
    const [large, small] = [flat(make(MEGABYTES)), flat(make(MEGABYTES / 10))];
    const engine = await freshEngine();
    const times = race([() => engine.explain(large), () => engine.explain(small)], ROUNDS);
    yield ratioRow(`Time at 10 × the input, ${what}`, times, "ms", 12);
    const sizes = [await peakMegabytes(large), await peakMegabytes(small)];
    yield ratioRow(`Memory at 10 × the input, ${what}`, sizes, "MB", 12);
  }
}
