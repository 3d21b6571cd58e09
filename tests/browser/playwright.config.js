import { defineConfig } from "@playwright/test";

// The tests drive what `cargo xtask site` wrote to dist/.
export default defineConfig({
  outputDir: "../../target/browser-tests",
  fullyParallel: true,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.WHYPLAN_CHROMIUM },
  },
});
