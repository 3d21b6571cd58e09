import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Review, expect, test } from "./support/fixtures.js";
import { EXAMPLES, path, snippets } from "./support/inputs.js";

const NO_SCRIPT = { "content-security-policy": "default-src 'none'; frame-src *" };

async function expectWorks(page, app) {
  await app.example(EXAMPLES.cdrom);
  await expect(app.verdict).toContainText("Disruptive");
  await expect(app.verdict).toHaveCSS("display", "grid");
  await app.button("Copy").first().click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await app.export(page, "Markdown")).toContain("disk_list");
}

test("the page's own policy forbids other origins", async ({ page, server, otherOrigin, complaints }) => {
  const elsewhere = otherOrigin.serve("/collect", "", { "access-control-allow-origin": "*" });
  await page.goto(server.serveFolder("/", path("dist/site")));
  await expect(page.evaluate((url) => fetch(url), elsewhere)).rejects.toThrow();
  expect(otherOrigin.requested).toEqual([]);
  await expect.poll(() => complaints.length).toBe(2);
  expect(complaints.splice(0).join()).toContain("connect-src 'self'");
});

test("the single file works from file:// with no network", async ({ page, context }) => {
  const url = pathToFileURL(path("dist/whyplan.html")).href;
  const requests = [];
  context.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await context.setOffline(true);
  await page.goto(url);
  await expectWorks(page, new Review(page));
  expect(requests).toEqual([url]);
});

test("the page works in a plain iframe, on another origin, in a portal that allows no script", async ({ page, server, otherOrigin }) => {
  const url = otherOrigin.serveFolder("/whyplan-page/", path("dist/site"));
  await page.goto(server.serve("/", snippets("Iframe")[0].replace("/whyplan-page/", url), NO_SCRIPT));
  await expectWorks(page, new Review(page.frameLocator("iframe")));
});

test("the single file works in a sandboxed iframe", async ({ page, server, complaints }) => {
  server.serve("/whyplan.html", readFileSync(path("dist/whyplan.html")));
  await page.goto(server.serve("/", snippets("Iframe")[1], NO_SCRIPT));
  await expectWorks(page, new Review(page.frameLocator("iframe")));
  // The sandbox refuses the clipboard API, and the page copies a selection instead.
  expect(complaints.splice(0).filter((text) => !text.includes("Clipboard API"))).toEqual([]);
});

test("the site works in a sandboxed iframe if its server allows any origin", async ({ page, server }) => {
  server.serveFolder("/site/", path("dist/site"), { "access-control-allow-origin": "*" });
  await page.goto(server.serve("/", snippets("Iframe")[1].replace("/whyplan.html", "/site/"), NO_SCRIPT));
  const app = new Review(page.frameLocator("iframe"));
  await app.example(EXAMPLES.cdrom);
  await expect(app.verdict).toContainText("Disruptive");
});

test("a page whose engine is missing says so", async ({ page, server, complaints }) => {
  const url = server.serveFolder("/", path("dist/site"));
  server.serve("/engine.wasm", undefined);
  await page.goto(url);
  await expect(page.getByRole("alert")).toContainText(/could not load.*engine\.wasm answered 404/);
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});
