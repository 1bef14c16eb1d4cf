/** @file How the browser tests run. They drive the built command. */
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/harness/chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/browser-tests",
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 10_000 },
  use: { launchOptions: launchOptions(), actionTimeout: 10_000, screenshot: "only-on-failure" },
});
