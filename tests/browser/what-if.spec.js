import { expect, test } from "./support/fixtures.js";
import { EXAMPLES, recordingPath } from "./support/inputs.js";

test("another provider version changes the verdict, as a forecast", async ({ app, page }) => {
  await app.example(EXAMPLES.version);
  const version = page.getByLabel("What if nutanix is");
  await version.selectOption("1.9.3");
  await expect(app.rows.locator(".badge")).toHaveText("reboot");
  await version.selectOption("2.4.2");
  await expect(app.rows.locator(".badge")).toHaveText("live");
  await expect(app.verdict.locator(".headline")).toContainText("Forecast");
  await expect(app.verdict).toContainText("Plan again to confirm it");

  await app.button("Back to the plan").click();
  await expect(app.verdict.locator(".headline")).toHaveText("May be disruptive");
  await expect(version).toHaveValue("");
});

test("a ticked fix changes the verdict, and can be withdrawn", async ({ app, page }) => {
  await app.example(EXAMPLES.cdrom);
  await page.getByLabel("Forecast the plan with this fix").first().click();
  await expect(app.verdict.locator(".headline")).toContainText("Forecast");
  await expect(page.locator(".badge", { hasText: "reboot" })).toHaveCount(0);
  await expect(page.locator(".fix-forecast")).toBeInViewport();
  await expect(page.getByLabel("Forecast the plan with this fix").first()).toBeFocused();

  await app.button(/^Stop supposing/).click();
  await expect(app.verdict.locator(".headline")).toHaveText("Disruptive");
  await expect(page.getByLabel("Forecast the plan with this fix").first()).not.toBeChecked();
});

test("the audit lists a VM's traps and what an upgrade cures", async ({ app, page }) => {
  const files = ["plan.json", "prism.json"];
  await app.choose(files.map((file) => recordingPath("nutanix-v3/description-on-uefi-reboots--1.9.3", file)));
  await page.getByLabel("Audit every VM").check();
  await expect(page.locator(".audit")).toContainText("reboots on any update");
  await expect(page.getByLabel("Audit every VM")).toBeFocused();
  await page.getByLabel("Upgrade to").selectOption("2.4.2");
  await expect(page.locator(".audit")).toContainText("cured: reboots on any update");
});
