import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { Review, expect, test } from "./support/fixtures.js";
import { SYSPREP, path, recording, snippets } from "./support/inputs.js";

const MAIN = `
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { PlanReview } from "./PlanReview.jsx";

const planText = ${JSON.stringify(recording(SYSPREP, "plan.json"))};
const onReport = (report) => (document.title = report.summary.impact);
createRoot(document.querySelector("main")).render(
  <StrictMode><PlanReview planText={planText} onReport={onReport} /></StrictMode>,
);`;

/** The directives of Backstage's default policy that bear on the element. */
const BACKSTAGE_POLICY = "default-src 'self'; script-src 'self' 'unsafe-eval'";

async function buildApp(root) {
  mkdirSync(root, { recursive: true });
  writeFileSync(join(root, "index.html"), '<!doctype html><main></main><script type="module" src="./main.jsx"></script>');
  writeFileSync(join(root, "main.jsx"), MAIN);
  writeFileSync(join(root, "PlanReview.jsx"), snippets("React")[0]);
  const alias = { "whyplan/element": path("dist/element/whyplan-report.js") };
  await build({ root, configFile: false, logLevel: "error", resolve: { alias } });
  return join(root, "dist");
}

test("the manual's React component works in a Vite build, under Backstage's policy with the manual's addition", async ({ page, server, complaints }, info) => {
  const app = await buildApp(info.outputPath("app"));
  const review = new Review(page);
  await page.goto(server.serveFolder("/", app, { "content-security-policy": BACKSTAGE_POLICY }));
  await expect(review.trouble).toContainText("worker-src blob:");
  expect(complaints.splice(0)).toEqual([expect.stringContaining("worker")]);

  const [, directive, sources] = /([\w-]+): (\[.*\])/.exec(snippets("Backstage")[0]);
  const policy = `${BACKSTAGE_POLICY}; ${directive} ${JSON.parse(sources).join(" ")}`;
  await page.goto(server.serveFolder("/", app, { "content-security-policy": policy }));
  await expect(review.verdict).toContainText("Disruptive");
  await expect(page).toHaveTitle("reboot");
});
