import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { startHost } from "./static-host.ts";
import { expect, SALES, test } from "./workbench.ts";

const MOST_SCRIPT_BYTES = 150_000;
const BUILT = readdirSync("dist/app", { recursive: true }).filter((name) => /\.(?!md$)\w+$/.test(name));

const isKept = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
const cacheNames = (page) => page.evaluate(() => caches.keys());

/** Goes through readers and writers that are loaded on demand, and the worker that runs patterns. */
async function useLazyParts(app, page) {
  await app.open(gzipSync(SALES), "sales.csv.gz");
  for (const format of ["parquet", "xlsx"]) {
    await app.button("Export").click();
    await page.getByLabel("Format").selectOption(format);
    const { bytes } = await app.download();
    await page.keyboard.press("Escape");
    await app.open(bytes, `sales.${format}`);
    await expect(app.score).toHaveText("70.0%");
  }
  await page.getByRole("tab", { name: "Rules" }).click();
  await app.button("New rule").click();
  await page.getByLabel("Must").selectOption("pattern");
  await page.getByLabel("Expression").fill("^T[1-4]$");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "Open data" }).click();
  await expect(app.button("1 violation")).toBeVisible();
}

test("the page works from a sub-path of a static host", async ({ app, page }) => {
  const host = await startHost();
  await page.goto(host.url);
  await useLazyParts(app, page);
  expect(host.refused).toEqual([]);
  host.stop();
});

test("after one visit the page works without its host, in that tab and after a reload @main", async ({ app, page }) => {
  const host = await startHost();
  await page.goto(host.url);
  await isKept(page);
  host.stop();
  await useLazyParts(app, page);

  await page.evaluate(() => localStorage.clear());
  await page.goto(`${host.url}?from=bookmark`);
  await useLazyParts(app, page);
  const files = BUILT.filter((name) => name !== "service-worker.js");
  const statuses = await page.evaluate(
    (all) => Promise.all(all.map(async (name) => (await fetch(name)).status)),
    files,
  );
  expect(statuses).toEqual(files.map(() => 200));
});

/** Puts a release in place of the one in the folder. None of their scripts and styles has the same name. */
function deploy(folder, release) {
  rmSync(folder, { recursive: true, force: true });
  const renamed = (text) => text.replace(/-[\w-]{8}(?=\.(js|css)\b)/g, `$&-${release}`);
  for (const name of BUILT) {
    const to = join(folder, renamed(name));
    cpSync(join("dist/app", name), to);
    if (/\.(js|html)$/.test(name))
      writeFileSync(to, renamed(readFileSync(to, "utf8")).replace(/(?<=^const BUILD = \{"id":")\w+/, release));
  }
}

test("an update leaves an open tab working, shows in a new one, and then replaces the kept build", async ({
  app,
  page,
  context,
}) => {
  deploy(app.path("site"), "first");
  const host = await startHost(app.path("site"));
  await page.goto(host.url);
  await isKept(page);

  deploy(app.path("site"), "second");
  const newTab = await context.newPage();
  await newTab.goto(host.url);
  await expect(newTab.locator("script[type=module]")).toHaveAttribute("src", /-second\.js$/);
  const isWaiting = async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting);
  await newTab.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(() => newTab.evaluate(isWaiting)).toBe(true);
  await newTab.close();
  await page.bringToFront();
  await useLazyParts(app, page);
  await expect(page.locator("script[type=module]")).toHaveAttribute("src", /-first\.js$/);

  // An address of the same origin that the service worker does not cover.
  await page.route("**/elsewhere", (route) => route.fulfill({ contentType: "text/html", body: "Elsewhere" }));
  await page.goto(new URL("/elsewhere", host.url).href);
  await expect.poll(() => cacheNames(page)).toEqual([expect.stringMatching(/second$/)]);
  host.stop();
  await page.goto(host.url);
  await expect(page.locator("script[type=module]")).toHaveAttribute("src", /-second\.js$/);
  await app.open(SALES, "later.csv");
});

test("the page's own policy refuses inline and remote scripts and eval, and allows WebAssembly", async ({
  app,
  page,
}) => {
  const [host, other] = [await startHost(), await startHost()];
  await page.goto(host.url);
  app.allowErrors(/Content Security Policy/);
  await page.evaluate((remote) => {
    window.refusals = [];
    document.addEventListener("securitypolicyviolation", ({ blockedURI }) => window.refusals.push(blockedURI));
    for (const script of [{ text: "window.hasRun = true" }, { src: remote }])
      document.head.append(Object.assign(document.createElement("script"), script));
    setTimeout("window.hasRun = true");
    // In a task of its own, since the policy does not bind the debugger's.
    setTimeout(() => (window.module = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))));
  }, `${other.url}service-worker.js`);
  await expect
    .poll(() => page.evaluate(() => window.refusals.toSorted()))
    .toEqual(["eval", `${other.url}service-worker.js`, "inline"]);
  await page.waitForFunction(() => window.module instanceof WebAssembly.Module);
  expect(await page.evaluate(() => window.hasRun)).toBeUndefined();
  host.stop();
  other.stop();
});

test("opening, cleaning and exporting a file asks only for the page's own files @main", async ({
  app,
  page,
  context,
}) => {
  const requests = [];
  context.on("request", (request) => requests.push(request));
  page.on("websocket", (socket) => requests.push(socket));
  await page.reload();
  await useLazyParts(app, page);
  await page.getByRole("tab", { name: "Overview" }).click();
  await app.threshold.fill("0.8");
  await app.button("Export").click();
  await app.download();
  await app.download("Save recipe");

  const own = new Set(["", ...BUILT].map((name) => `GET ${page.url()}${name} null`));
  const made = requests.map((request) => `${request.method()} ${request.url()} ${request.postData()}`);
  expect(made.filter((request) => !own.has(request))).toEqual([]);
  // What the workers ask for is seen too.
  expect(made).toContainEqual(expect.stringMatching(/assets\/gzip-/));
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("a browser that lacks a feature, or cannot parse the script, is told which versions work @main", async ({
    app,
    page,
  }) => {
    const note = page.getByText("Chrome or Edge 120, Firefox 124, Safari 17.4");
    await expect(note).toBeHidden();

    app.allowErrors(/Unexpected/);
    await page.route("**/assets/index-*.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: "a ?! b" }),
    );
    await page.reload();
    await expect(note).toBeVisible();

    await page.unrouteAll();
    await page.addInitScript(() => delete AbortSignal.any);
    await page.reload();
    await expect(note).toBeVisible();
    await expect(page.getByRole("button")).toHaveCount(0);
  });

  test("the empty page needs under 150 kB of gzipped script @main", async ({ app, page }) => {
    const needed = [...readFileSync("dist/app/index.html", "utf8").matchAll(/"\.\/([^"]+\.js)"/g)].map(
      ([, name]) => name,
    );
    const bytes = needed.reduce((sum, name) => sum + gzipSync(readFileSync(join("dist/app", name))).length, 0);
    expect(bytes).toBeLessThan(MOST_SCRIPT_BYTES);

    // Those are enough to show it: every other script is held back.
    await page.route("**/*.js", (route) =>
      needed.some((name) => route.request().url().endsWith(name)) ? route.continue() : undefined,
    );
    await page.reload({ waitUntil: "commit" });
    await page.getByRole("button", { name: "Open from a link" }).click();
    await expect(app.button("Fetch")).toBeVisible();
  });
});
