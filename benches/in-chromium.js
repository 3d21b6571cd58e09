// The npm package and the page in Chromium.

import { chromium as browserType } from "@playwright/test";
import { preview } from "vite";
import { MEGABYTES, ROUNDS, path, race, ratioRow, saved } from "./measure.js";
import { estate } from "./plans.js";

/**
 * Serves the checkout's `dist`, opens `url` there and returns what `measure` does.
 * @template T
 * @param {string} url
 * @param {(page: import("@playwright/test").Page) => Promise<T>} measure
 */
async function withPage(url, measure) {
  const server = await preview({ root: path(""), configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await browserType.launch({
    executablePath: process.env.WHYPLAN_CHROMIUM,
    args: ["--js-flags=--expose-gc"],
  });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.resolvedUrls?.local[0]}${url}`, { waitUntil: "networkidle" });
    return await measure(page);
  } finally {
    await browser.close();
    await server.close();
  }
}

/**
 * Hands the plan to the page as a file, which is far quicker than as an argument.
 * @param {import("@playwright/test").Page} page
 */
async function planIn(page) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
  await input.setInputFiles(saved("estate.json", estate(MEGABYTES)));
  return input.evaluateHandle(({ files }) => /** @type {FileList} */ (files)[0]);
}

export async function* chromium() {
  const [fromText, fromBytes, parse] = await withPage("npm/package.json", async (page) => {
    const jobs = await (
      await planIn(page)
    ).evaluateHandle(async (file) => {
      const { default: init, explain } = await import(`${location.origin}/npm/browser.js`);
      await init();
      const [text, bytes] = [await file.text(), new Uint8Array(await file.arrayBuffer())];
      return [
        () => explain([{ name: "plan", text }]),
        () => explain([{ name: "plan", bytes }]),
        () => JSON.parse(text),
      ];
    });
    return jobs.evaluate(race, ROUNDS * 2);
  });
  yield ratioRow("Chromium, 5% changed, from a string / `JSON.parse`", [fromText, parse], "ms", 1);
  yield ratioRow("Chromium, 5% changed, from bytes / `JSON.parse`", [fromBytes, parse], "ms", 0.7);
}

/**
 * Runs in the page: pastes the file's text, and waits until the verdict is painted.
 * @param {File} file
 */
async function pasteAndWait(file) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", await file.text());
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await painted();

  // The gaps between timer ticks also show tasks under the 50 ms that the Long Tasks API reports.
  const start = performance.now();
  let [lastTick, longestTask] = [start, 0];
  const ticker = setInterval(() => {
    longestTask = Math.max(longestTask, performance.now() - lastTick);
    lastTick = performance.now();
  });
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  document.querySelector("#input-box")?.dispatchEvent(paste);
  while (!document.querySelector(".verdict h2")) {
    if (performance.now() - start > 60_000) throw new Error("the page showed no verdict");
    await painted();
  }
  await painted();
  clearInterval(ticker);
  return { toVerdict: performance.now() - start, longestTask };
}

export async function* page() {
  const runs = [];
  for (let round = 0; round < 3; round++) {
    runs.push(await withPage("site/", async (page) => (await planIn(page)).evaluate(pasteAndWait)));
  }
  const [, { toVerdict, longestTask }] = runs.sort((a, b) => a.toVerdict - b.toVerdict);
  yield { what: "The page, from the first paste to the verdict", figures: `${toVerdict.toFixed(0)} ms` };
  yield { what: "The page, longest task on its thread meanwhile", figures: `${longestTask.toFixed(0)} ms` };
}
