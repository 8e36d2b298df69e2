import { defineConfig } from "@playwright/test";
import { findTestChromium } from "./scripts/find-chromium.js";

// The tests run on the production build, served by the built command on a free port.
export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 860 },
    launchOptions: { executablePath: findTestChromium(), args: ["--disable-gpu"] },
  },
  webServer: {
    command: "node dist/cli/lacuna.js serve --port 0",
    wait: { stdout: /127\.0\.0\.1:(?<lacuna_test_port>\d+)/ },
  },
});
