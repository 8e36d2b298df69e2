import { expect, SALES, test } from "./workbench.ts";

const goTo = async (page, row) => {
  await page.getByLabel("Go to row").fill(row);
  await page.keyboard.press("Enter");
};

test("rows are ordered, filtered by a bar, and keep their numbers @main", async ({ app, page }) => {
  await app.open(SALES);
  await app.radio("Worst first").check();
  await expect(app.rowNumbers()).toHaveText(["4", "2", "3", "5", "1"]);
  await expect(app.grid.getByRole("row").nth(1).getByRole("gridcell")).toHaveText([
    "0.333",
    "2/6",
    "T4",
    "empty",
    "empty",
    "2024-03-01 11:00",
    "empty",
    "empty",
  ]);
  await app.button("Score 0.65 to under 0.70: 2 rows").click();
  await expect(app.rowNumbers()).toHaveText(["2", "3"]);
  await goTo(page, "5");
  await expect(app.grid.getByRole("gridcell", { selected: true })).toHaveText("T5");
  await expect(app.button("Clear the filter")).toHaveCount(0);
});

test("every one of ten million rows can be reached", async ({ app, page }) => {
  const block = Array.from({ length: 1000 }, (_, at) => `${at + 1},x\n`).join("");
  await app.open(`n,v\n${block.repeat(10_000).slice(0, -2)}\n`, "tall.csv");
  await expect(app.score).toHaveText("99.9%");
  const cursor = app.grid.getByRole("gridcell", { selected: true });

  await goTo(page, "7,654,321");
  await expect(cursor).toHaveText("321");
  await page.keyboard.press("ArrowDown");
  await expect(cursor).toHaveText("322");

  await app.settled();
  const top = Number((await app.rowNumbers().first().textContent()).replaceAll(",", ""));
  await app.grid.hover();
  await page.mouse.wheel(0, 3 * 28);
  await expect(app.rowNumbers().first()).toHaveText((top + 3).toLocaleString("en"));

  await app.grid.evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  await expect(app.rowNumbers().last()).toHaveText("10,000,000");
  await expect(app.rowNumbers().last()).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.press("Control+Home");
  await expect(app.rowNumbers().first()).toHaveText("1");
  await app.radio("Worst first").check();
  await expect(app.rowNumbers().first()).toHaveText("10,000,000");
});

test("thousands of columns are searched and crossed by keyboard", async ({ app, page }) => {
  const line = (cell) => `${Array.from({ length: 5000 }, (_, at) => cell(at + 1)).join(",")}\n`;
  await app.open(line((at) => `q${at}`) + line((at) => at) + line((at) => (at === 4321 ? "" : at)), "wide.csv");
  await app.grid.focus();
  await page.keyboard.press("End");
  await expect(app.grid.getByRole("gridcell", { selected: true })).toHaveText("5000");
  await app.button("Missing").click();
  await expect(page.locator("[data-column]").first()).toHaveAttribute("data-column", "q4321");
  await page.getByLabel("Find a column").fill("Q4999");
  await expect(page.locator("[data-column]")).toHaveCount(1);
});

test("a column is resized, and a cell shows its whole text as text", async ({ app, page }) => {
  const long = `<b>bold</b>\n${"word ".repeat(200)}end`;
  await app.open(`__proto__,memo\n1,"${long}"\n2,short\n`);
  const heading = app.grid.getByRole("columnheader", { name: "__proto__" });
  const before = await heading.boundingBox();
  await page.mouse.move(before.x + before.width - 1, before.y + 10);
  await page.mouse.down();
  await page.mouse.move(before.x + before.width + 79, before.y + 10, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => Math.round((await heading.boundingBox()).width - before.width)).toBe(80);

  await app.grid.getByRole("gridcell", { name: "<b>bold</b>" }).click();
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("The cell's text")).toHaveValue(long);
});
