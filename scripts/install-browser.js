// Makes sure that the browser tests have a Chromium: the user's own, else Playwright's, else Debian's.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "playwright";
import { findChromium } from "./find-chromium.js";

const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");

if (!findChromium() && !existsSync(chromium.executablePath())) {
  const command = canUseApt
    ? "apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell"
    : "npx playwright install chromium";
  try {
    execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  } catch {
    console.error("Could not install a browser. Install Chromium, or set LACUNA_CHROMIUM to its path.");
    process.exit(1);
  }
}
