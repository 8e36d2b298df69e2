import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];

function findBrowser(names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return (
    process.env.LACUNA_CHROMIUM || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}

/** The browser named by LACUNA_CHROMIUM, else one on the PATH. Undefined leaves Playwright to use its own. */
export const findChromium = () => findBrowser(NAMES);

/** Tests open a window each, so they prefer the headless shell, which has no toolbar to draw and takes a third less time. */
export const findTestChromium = () => findBrowser(["chromium-headless-shell", ...NAMES]);
