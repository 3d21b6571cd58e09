// The engine's JavaScript API, the same on every host. Hosts differ only in where the binary is.

import instantiate, * as bindings from "#bindings/whyplan_wasm.js";
import { checkOptions } from "./options.js";
import { refusal } from "./refusal.js";
import { toSources } from "./sources.js";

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
