import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];

/** The browser named by LACUNA_CHROMIUM, else one on the PATH. Undefined leaves Playwright to use its own. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return (
    process.env.LACUNA_CHROMIUM || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}
