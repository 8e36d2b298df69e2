import { expect, SALES, test } from "./workbench.ts";

/** Makes a method of the browser throw, but not for the frames of the panels, and returns a function that repairs it. */
async function breakMethod(app, page, owner, method) {
  app.allowErrors(/Out of order/);
  const original = await page.evaluateHandle(`${owner}.${method}`);
  await page.evaluate(`void (${owner}.${method} = function (element) {
    if (!element?.matches?.("[data-group], [data-panel], [data-separator]")) throw new Error("Out of order");
  })`);
  const target = await page.evaluateHandle(owner);
  return () => page.evaluate(([on, key, value]) => void (on[key] = value), [target, method, original]);
}

const failure = (page) => page.getByTestId("failed-view");
const openTab = (page, name) => page.getByRole("tab", { name }).click();

test("a failed view shows its error, leaves the rest working, and can be tried again @main", async ({ app, page }) => {
  await app.open(SALES);
  await app.weight("qty").fill("0.5");
  const repair = await breakMethod(app, page, "HTMLCanvasElement.prototype", "getContext");
  await openTab(page, "Gaps");
  await app.radio("Matrix").check();
  await expect(failure(page)).toContainText(/The Matrix view could not be shown.*Out of order/);
  await expect(app.weight("qty")).toHaveValue("0.5");
  await expect(app.rowNumbers()).toHaveCount(5);

  await app.radio("Patterns").check();
  await expect(failure(page)).toHaveCount(0);
  await app.radio("Matrix").check();
  await expect(failure(page)).toBeVisible();
  await repair();
  await app.button("Try again").click();
  await expect(page.getByRole("application", { name: /^Gaps in row order/ })).toBeVisible();
  await app.button("Undo").click();
  await expect(app.weight("qty")).toHaveValue("1");
});

test("failed panels come back when the tab or the file changes", async ({ app, page }) => {
  let repair = await breakMethod(app, page, "ResizeObserver.prototype", "observe");
  await app.pick(app.file(SALES));
  for (const name of ["The column panel", "The Overview tab", "The rows"])
    await expect(failure(page).filter({ hasText: name })).toBeVisible();
  await expect(app.button("Export")).toBeVisible();
  await repair();
  await openTab(page, "Gaps");
  await expect(failure(page)).toHaveCount(0);
  await expect(app.rowNumbers()).toHaveCount(5);

  repair = await breakMethod(app, page, "ResizeObserver.prototype", "observe");
  await openTab(page, "Overview");
  await expect(failure(page)).toHaveCount(1);
  await repair();
  await app.open("a,b\n1,\n", "other.csv");
  await expect(failure(page)).toHaveCount(0);
});

test("a failed dialog or popover can be closed, and leaves the view that opened it", async ({ app, page }) => {
  await app.open(SALES);
  await openTab(page, "Timeline");
  await breakMethod(app, page, "Intl", "supportedValuesOf");
  await page.getByTitle("Zone, as-of time and lateness").click();
  await expect(page.getByRole("dialog")).toContainText("This panel could not be shown");
  await page.keyboard.press("Escape");
  await expect(app.button("Zoom in")).toBeVisible();

  await page.evaluate(() => Object.defineProperty(Blob.prototype, "size", { get: () => Intl.supportedValuesOf() }));
  await app.button("Export").click();
  await expect(page.getByRole("dialog", { name: "Export" })).toContainText("This dialog could not be shown");
  await app.button("Close").click();
  await expect(failure(page)).toHaveCount(0);
  await expect(app.button("Export")).toBeVisible();
});

test("an error outside every panel does not blank the page", async ({ app, page }) => {
  await page.evaluate(() => {
    const refuse = () => {
      throw new Error("Out of order");
    };
    Object.defineProperty(document, "title", { set: refuse, configurable: true });
  });
  app.allowErrors(/Out of order/);
  await app.pick(app.file(SALES));
  await expect(failure(page)).toContainText("The page could not be shown");
  await page.evaluate(() => delete document.title);
  await app.button("Try again").click();
  await expect(app.rowNumbers()).toHaveCount(5);
});
