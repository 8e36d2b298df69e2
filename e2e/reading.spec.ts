import { expect, SALES, test } from "./workbench.ts";

const openPanel = (page) => page.getByRole("button", { name: "How it was read" }).click();
const parsed = (page) => page.getByRole("group", { name: "The first rows as read" });

test("a wrong guess is put right in the panel, beside the raw lines", async ({ app, page }) => {
  await app.open(Buffer.from("town~fee\nR\xEEga~5\nCali~\n", "latin1"));
  await openPanel(page);
  await expect(page.getByRole("list", { name: "The first lines as saved" }).getByRole("listitem")).toHaveText([
    "town~fee",
    "Rîga~5",
    "Cali~",
  ]);
  for (const [setting, value] of [
    ["Delimiter", "~"],
    ["Encoding", "iso-8859-13"],
  ]) {
    await page.getByLabel(setting, { exact: true }).selectOption("other");
    await page.keyboard.type(value);
    await page.keyboard.press("Enter");
  }
  await expect(parsed(page).getByRole("cell")).toHaveText(["Rīga", "5", "Cali", "empty"]);

  await page.getByLabel("Header rows").fill("0");
  await expect(parsed(page).getByRole("columnheader")).toHaveText(["column_1", "column_2"]);
  await app.button("Detect again: Header rows").click();
  await expect(parsed(page).getByRole("columnheader")).toHaveText(["town", "fee"]);

  await page.getByLabel("Lines above the table").fill("50");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("after its first 50 lines");
  await expect(page.getByLabel("Lines above the table")).toHaveValue("0");
  await page.keyboard.press("Escape");
  await app.button("Export").click();
  expect(JSON.parse((await app.download("Save recipe")).text).read).toEqual({
    delimiter: "~",
    encoding: "iso-8859-13",
  });
});

test("warnings are counted, name their lines, lead to their rows and offer a remedy", async ({ app, page }) => {
  await app.open(`Stock\n\nitem,kg\n${"salt,2\n".repeat(500)}rice\n${"oats,7\n".repeat(500)}Total,4500\n`);
  await expect(page.getByRole("button", { name: "How it was read" })).toContainText("3 warnings");
  await openPanel(page);
  const panel = page.getByRole("dialog");
  await expect(panel).toContainText("1 row has fewer cells than the table's 2 columns (line 504)");
  await panel.getByRole("button", { name: "Skip it" }).click();
  await expect(panel).toContainText("1,001 rows");
  await panel.getByRole("button", { name: "Go to row 501" }).click();
  await expect(app.grid.getByRole("gridcell", { selected: true })).toHaveText("rice");
});

test("several files are open under one recipe, and an unlike file has its own", async ({ app, page }) => {
  await app.pick([
    app.file(SALES, "march.csv"),
    app.file("id;customer;store;sold_at;qty;note\nT9;;north;2024-04-01 09:00;1;ok\n", "april.csv"),
  ]);
  await expect(page).toHaveTitle("april.csv – Lacuna");
  await app.weight("customer").fill("0");
  await expect(app.score).toHaveText("100.0%");
  await app.menu("april.csv", "march.csv");
  await expect(app.score).toHaveText("72.0%");

  await app.open("item,kg\nsalt,\n", "stock.csv");
  await expect(app.score).toHaveText("50.0%");
  await app.menu("stock.csv", "Close this file");
  await expect(app.score).toHaveText("100.0%");
});
