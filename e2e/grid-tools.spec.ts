import { expect, SALES, seriousFaults, test } from "./workbench.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const cell = (app, name) => app.grid.getByRole("gridcell", { name, exact: true });

async function choose(page, keys, item) {
  await page.keyboard.press(keys);
  await page.getByRole("menuitem", { name: item }).press("Enter");
  await expect(page.getByRole("menu")).toHaveCount(0);
}

test("a range is copied whole, in the shown order and columns", async ({ app, page }) => {
  const long = "word ".repeat(100) + "end";
  await app.open(`id,secret,memo,n\na,x,=1+1,1\nb,y,"two\nlines",3\nc,z,${long},2\nd,z,low,0\n`);
  await cell(app, "x").click();
  await choose(page, "Alt+ArrowDown", "Hide");
  await expect(app.grid).toBeFocused();
  await page.keyboard.press("End");
  await choose(page, "Shift+F10", "At least this");
  await expect(app.rowNumbers()).toHaveText(["1", "2", "3"]);
  await choose(page, "Alt+ArrowDown", "Sort descending");
  await expect(app.rowNumbers()).toHaveText(["2", "3", "1"]);
  await choose(page, "Alt+ArrowDown", "Pin to the left");
  await expect(app.grid).toBeFocused();
  await page.keyboard.press("Control+Shift+End");
  await page.keyboard.press("Control+c");
  await expect.poll(() => clipboard(page)).toBe(`3\tb\t"two\nlines"\n2\tc\t${long}\n1\ta\t'=1+1`);

  await cell(app, "b").dragTo(cell(app, "c"));
  await cell(app, "b").click({ button: "right" });
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("menuitem", { name: "Copy with column names" }).click();
  await expect.poll(() => clipboard(page)).toBe("id\nb\nc");
  await app.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("1 column is hidden in the grid");
});

test("a far column is found by name, and the record follows the cursor", async ({ app, page }) => {
  const line = (text) => `${Array.from({ length: 65 }, (_, at) => text(at)).join(",")}\n`;
  await app.open(line((at) => `How do you rate film ${at}?`) + line((at) => `a${at}`) + line((at) => `b${at}`));
  await app.button("Columns").press("Enter");
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByLabel("Go to column").fill("RATE 50");
  await page.keyboard.press("Enter");
  await expect(app.grid.getByRole("gridcell", { selected: true })).toBeInViewport({ ratio: 0.9 });
  await expect(app.grid).toBeFocused();
  await choose(page, "ContextMenu", "Show the record");
  await page.getByLabel("Find a field").fill("film 64");
  await app.grid.press("ArrowDown");
  await expect(page.getByRole("region", { name: "Record" }).getByRole("definition")).toHaveText(["b64"]);
  expect(await seriousFaults(page)).toEqual([]);
  await choose(page, "Alt+ArrowDown", "All values");
  await expect(page.getByRole("dialog")).toContainText("b50");
  await page.keyboard.press("Escape");
  await expect(app.grid).toBeFocused();
});

test("too large a copy is refused, and hidden columns stay with their file", async ({ app, page }) => {
  await app.open(`id,v\n${"1,x\n".repeat(100_001)}`, "tall.csv");
  await app.grid.press("Control+a");
  await page.keyboard.press("Control+c");
  await expect(app.alert).toContainText("at most 200,000 cells");
  await choose(page, "Alt+ArrowDown", "Hide");
  await expect(app.button("Columns 1 hidden")).toBeVisible();
  await app.open(SALES);
  await expect(cell(app, "T1")).toBeVisible();
});

test("a renamed column stays pinned, and keeps its width", async ({ app, page }) => {
  await app.open("id,qty\na,1\nb,2\n");
  await cell(app, "2").click();
  await page.keyboard.press("Alt+Shift+ArrowRight");
  await choose(page, "Alt+ArrowDown", "Pin to the left");
  const heading = (name) => app.grid.getByRole("columnheader", { name, exact: true });
  await expect(heading("qty")).toHaveAttribute("aria-colindex", "4");
  const { width } = await heading("qty").boundingBox();
  const steps = [{ op: "rename", column: "qty", to: "units" }];
  await app.pick(app.file(JSON.stringify({ version: 1, steps }), "recipe.json"));
  await expect(heading("units")).toHaveAttribute("aria-colindex", "4");
  expect((await heading("units").boundingBox()).width).toBe(width);
});
