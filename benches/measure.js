// What the groups of measurements share.

import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** @typedef {{ what: string, figures: string, ratio?: number, limit?: number }} Row */

export const MEGABYTES = 25;
export const ROUNDS = 7;

/** @param {string} relative from the root of the checkout */
export const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

/**
 * Writes an input to `target/bench` and returns its path.
 * @param {string} name
 * @param {string} text
 */
export function saved(name, text) {
  mkdirSync(path("target/bench"), { recursive: true });
  writeFileSync(path(`target/bench/${name}`), text);
  return path(`target/bench/${name}`);
}

/**
 * The best time of each job in milliseconds. They take turns, so that a busy spell slows all alike.
 * Also runs in the browser, so it refers to nothing outside itself.
 * @param {(() => unknown)[]} jobs
 * @param {number} rounds
 */
export function race(jobs, rounds) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      globalThis.gc?.();
      const start = performance.now();
      job();
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return best;
}

/**
 * @param {string} what
 * @param {number[]} pair ours, and what it is held against
 * @param {string} unit
 * @param {number} limit
 * @returns {Row}
 */
export function ratioRow(what, [ours, theirs], unit, limit) {
  return { what, figures: `${ours.toFixed(0)} ${unit} / ${theirs.toFixed(0)} ${unit}`, ratio: ours / theirs, limit };
}
