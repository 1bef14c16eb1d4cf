/** @file How the tests in Firefox and WebKitGTK run. Playwright cannot drive a stock build of either, so it only runs them. */
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "games.js",
  outputDir: "../../../target/other-browser-tests",
  workers: 1,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
