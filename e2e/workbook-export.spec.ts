import { book, grid } from "../src/testing/workbooks.ts";
import { expect, test } from "./workbench.ts";

test("the dialog says before the export what a workbook will lose", async ({ app, page }) => {
  const sums = '<row><c t="str"><v>oats</v></c><c><f>B2+B3</f><v>7</v></c></row>';
  const stock = grid(["item", "kg"], ["salt", 2], ["rice", 5]) + sums;
  await app.open(await book({ Stock: stock, Notes: grid(["Read me"]) }), "stock.xlsx");
  await app.button("Export").click();
  const losses = page.getByRole("region", { name: "What the export does not keep" });
  await page.getByLabel("Add score columns").check();
  await expect(losses).toContainText('1 other sheet ("Notes") and 1 formula');
  await page.screenshot({ path: app.path("dialog.png") });

  await page.getByLabel("Format").selectOption("csv");
  await expect(losses).toBeHidden();
  await page.getByLabel("Format").selectOption("same");
  const { bytes } = await app.download();
  await expect(page.getByText("It does not keep")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await app.open(bytes, "again.xlsx");
  await expect(app.grid.getByRole("row").nth(1)).toContainText("salt");
});
