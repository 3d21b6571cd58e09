// The engine's JavaScript API, the same on every host. Hosts differ only in where the binary is.

import instantiate, * as bindings from "#bindings/whyplan_wasm.js";
import { checkOptions } from "./options.js";
import { refusal } from "./refusal.js";
import { toSources } from "./sources.js";

/** What a GitHub comment holds. */
const DEFAULT_MAX_CHARS = 65_536;
const MAX_USIZE = 2 ** 32 - 1;

/** @type {Promise<void> | undefined} */
let loading;
/** @type {object | undefined} */
let defaultOptions;

/**
 * Loads the engine. Later calls share the first one's result, unless it failed.
 * @param {import("#bindings/whyplan_wasm.js").InitInput | Promise<import("#bindings/whyplan_wasm.js").InitInput>} source
 * @returns {Promise<void>}
 */
export function init(source) {
  loading ??= instantiate({ module_or_path: source }).then(
    () => {
      defaultOptions = bindings.defaultOptions();
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/**
 * @template T
 * @param {() => T} call
 * @returns {T}
 */
function guarded(call) {
  if (!defaultOptions) throw refusal("internal", "the engine is not loaded; `await init()` first");
  try {
    return call();
  } catch (error) {
    if (error instanceof Error && "kind" in error) throw error;
    // A trap runs no destructors and leaves the stack pointer low, so the instance would decay.
    bindings.__wbg_reset_state();
    throw refusal("internal", "the engine ran out of memory or met a bug on this input", { cause: error });
  }
}

/**
 * @param {unknown} inputs
 * @param {unknown} [options]
 * @returns {any} the report
 */
export function explain(inputs, options) {
  return guarded(() => bindings.explain(toSources(inputs), checkOptions(options ?? {}, defaultOptions)));
}

/**
 * @param {any} report
 * @param {string} format
 * @param {{ max_chars?: number }} [options]
 * @returns {string}
 */
export function render(report, format, options) {
  const { max_chars: maxChars = DEFAULT_MAX_CHARS } = checkOptions(options ?? {}, { max_chars: DEFAULT_MAX_CHARS });
  if (!(maxChars >= 1)) throw refusal("options", "`max_chars` must be a positive number");
  // Every field has a default, so any object at all would otherwise render as an empty plan.
  if (typeof report?.report_version !== "number") throw refusal("input", "`report` is not a whyplan report");
  const json = JSON.stringify(report);
  return guarded(() => bindings.render(json, String(format), Math.min(maxChars, MAX_USIZE)));
}
