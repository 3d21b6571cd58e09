import type { Options } from "./options.js";
import type { Report } from "./report.js";

export type * from "./options.js";
export type * from "./report.js";

/** A plan, Prism JSON, configuration, a lock file, a log or a saved report. Bytes are faster than text. */
export type Input = { name: string; text: string } | { name: string; bytes: Uint8Array };

/** What `explain` and `render` throw. The message quotes none of the input. */
export interface WhyplanError extends Error {
  kind: "input" | "limit" | "options" | "internal";
}

/** Loads the engine, from the package's own `engine.wasm` unless a source is given. Safe to call again. */
export default function init(source?: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void>;

/** Explains the inputs, which may come in any order. */
export function explain(inputs: readonly Input[], options?: Options): Report;

/** Writes a report as the command line would. `max_chars` caps Markdown, by default at 65,536. */
export function render(report: Report, format: "text" | "markdown" | "html", options?: { max_chars?: number }): string;
