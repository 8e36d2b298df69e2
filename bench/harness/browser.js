import { chromium } from "playwright";
import { findChromium } from "../../scripts/find-chromium.js";

export const VIEWPORT = { width: 1440, height: 900 };
const VISIT_LIMIT_MS = 5 * 60_000;

const OPTIONS = {
  executablePath: findChromium(),
  // No name resolves, so a peer that tries to fetch an extension fails instead of timing the network.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
};

/** Runs `work` on a page in a browser of its own, so that no run inherits compiled code, caches or memory. */
export async function withPage(url, work, initScriptPath) {
  // With a profile on disk, as users have. A private window keeps downloads in memory, and has no room for large ones.
  const browser = await chromium.launchPersistentContext("", {
    ...OPTIONS,
    viewport: VIEWPORT,
    serviceWorkers: "block",
  });
  let timer;
  try {
    const page = browser.pages()[0];
    if (initScriptPath) await page.addInitScript({ path: initScriptPath });
    const failure = new Promise((_, reject) => {
      page.on("pageerror", reject);
      page.on("crash", () => reject(new Error("The tab crashed.")));
      timer = setTimeout(
        () => reject(new Error(`A run took over ${VISIT_LIMIT_MS / 60_000} minutes.`)),
        VISIT_LIMIT_MS,
      );
    });
    return await Promise.race([failure, page.goto(url).then(() => work(page))]);
  } finally {
    clearTimeout(timer);
    await browser.close();
  }
}

export async function browserVersion() {
  const browser = await chromium.launch(OPTIONS);
  const version = browser.version();
  await browser.close();
  return version;
}
