import { expect, test } from "./support/fixtures.js";
import { EXAMPLES, USER_DATA, recording } from "./support/inputs.js";

test("every export is masked, even while secrets are revealed", async ({ app, page }) => {
  await app.paste(recording(USER_DATA, "plan.json"));
  await app.button("Reveal").first().click();
  await expect(page.locator("body")).toContainText("CANARY");

  for (const [format, opening] of [["Markdown", /^[#*<]/], ["JSON", /^\{/], ["HTML", /^<!doctype html/i]]) {
    const text = await app.export(page, format);
    expect(text).toMatch(opening);
    expect(text).toContain("aws_instance");
    expect(text).not.toContain("CANARY");
  }
});

test("an exported JSON report opens again, without the tools that need the plan", async ({ app, page }) => {
  await app.example(EXAMPLES.release);
  const verdict = await app.verdict.textContent();
  const rows = await app.rows.locator("> h3").allTextContents();
  const saved = await app.export(page, "JSON");

  await app.button("Start over").click();
  await app.paste(saved);
  await expect(app.chips).toHaveText([/saved report/]);
  await expect(app.verdict).toHaveText(verdict);
  await expect(app.rows.locator("> h3")).toHaveText(rows);
  await app.openAll();
  await expect(app.button("Reveal").or(page.locator("select, [type=checkbox]"))).toHaveCount(0);
});

test("a report saved with its secrets shown is not passed on", async ({ app, page }) => {
  const resources = [{ address: "example_thing.this", changes: [{ path: "password", after: "CANARY" }] }];
  await app.paste(JSON.stringify({ report_version: 1, inputs: [], summary: {}, secrets_shown: true, resources }));
  await app.button("Export as JSON").click();
  await expect(page.getByRole("alert")).toContainText("cannot be exported");
});
