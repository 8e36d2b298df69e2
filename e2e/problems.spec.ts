import { expect, seriousFaults, test } from "./workbench.ts";

const summary = (page) => page.getByTestId("problem-summary");
const entry = (page, hasText) => page.getByRole("list", { name: "Problems" }).getByRole("listitem").filter({ hasText });
const ALL = "7 likely problems in 34 cells and 3 rows, and 3 possible.";

async function openSample(page) {
  await page.getByRole("button", { name: "Try the messy sample" }).click();
  await page.getByRole("button", { name: "Likely problems in 34 cells and 3 rows" }).click();
  await expect(summary(page)).toHaveText(ALL);
}

test("eight clicks take the messy sample to a clean export @main", async ({ app, page }) => {
  await page.evaluate(() => {
    window.clicks = 0;
    addEventListener("click", ({ isTrusted }) => isTrusted && window.clicks++, true);
  });
  await openSample(page);
  await app.button("Fix all likely problems").click();
  await expect(page.getByRole("table", { name: "Commonest changes" })).toBeVisible();
  await app.button("Apply").click();
  await expect(summary(page)).toHaveText("No likely problems, and 3 possible.");
  await entry(page, '"card"').getByRole("button", { name: "Fix…" }).click();
  await app.button("Apply").click();
  await expect(summary(page)).toHaveText("No likely problems, and 2 possible.");
  await page.getByRole("button", { name: /^Export/ }).click();
  const { text } = await app.download();
  expect(await page.evaluate(() => window.clicks)).toBe(8);

  const rows = text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  const distinct = (column) => new Set(rows.map((row) => row[column])).size;
  expect([rows.length, distinct(0), distinct(3), distinct(4)]).toEqual([600, 600, 4, 4]);
  expect(text).not.toMatch(/Ã| ,| {2}|\/|LC\d/);
});

test("fixing all is one undo, and works by keyboard", async ({ app, page }) => {
  await openSample(page);
  await app.button("Fix all likely problems").press("Enter");
  await app.button("Apply").press("Enter");
  await expect(summary(page)).toHaveText(/^No likely/);
  await expect(summary(page)).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(summary(page)).toHaveText(ALL);
});

test("a problem shows its rows and its rule, and can be dismissed and brought back", async ({ app, page }) => {
  await openSample(page);
  const problem = entry(page, '"orders"');
  await problem.getByRole("button", { name: "Show rows" }).click();
  await expect(app.rowNumbers()).toHaveText(["10", "292"]);
  await expect(app.grid.getByRole("gridcell", { name: "seven" })).toHaveAttribute("title", /^Suspected: is not of/);
  await problem.getByRole("button", { name: "Not a problem" }).press("Enter");
  await expect(problem).toHaveCount(0);
  await expect(summary(page)).toBeFocused();
  await expect(app.grid.getByRole("gridcell", { name: "seven" })).not.toHaveAttribute("data-suspected");
  await page.getByText("1 marked as not a problem").click();
  await page.getByRole("button", { name: /^Bring back/ }).click();
  await problem.getByRole("button", { name: "Add rule…" }).click();
  await expect(page.getByRole("tab", { name: "Rules", selected: true })).toBeVisible();
});

test("a review changes only the ticked spellings, to the chosen one", async ({ app, page }) => {
  const towns = [...Array(40).fill(["Lisbon", "Bergen"]).flat(), "LISBON", "lisbon", "Bregen"];
  await app.open(`id,town\n${towns.map((town, row) => `r${row},${town}\n`).join("")}`);
  await app.button("See all problems").click();
  await app.button("Review…").click();
  await page.getByRole("checkbox", { name: "Bregen" }).uncheck();
  await page.getByRole("group", { name: "Spellings of Lisbon" }).getByRole("combobox").selectOption("LISBON");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("41 cells");
  expect(await seriousFaults(page)).toEqual([]);
  await app.button("Apply").click();
  await expect(summary(page)).toHaveText("1 likely problem in 1 cell.");
  await expect(entry(page, "Bregen")).toBeVisible();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious among the problems in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await openSample(page);
    await app.settled();
    expect(await seriousFaults(page)).toEqual([]);
  });
}
