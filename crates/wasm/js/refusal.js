/**
 * An `Error` with the `kind` that callers tell failures apart by.
 * @param {"input" | "limit" | "options" | "internal"} kind
 * @param {string} message
 * @param {ErrorOptions} [options]
 */
export function refusal(kind, message, options) {
  return Object.assign(new Error(message, options), { kind });
}
