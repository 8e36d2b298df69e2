import { expect, seriousFaults, test } from "./workbench.ts";

const TOWNS = "town,people\nZürich,400\nBern,\nZURICH West,90\nBasel,1000\n";

test("rows are searched, sorted and exported in that order, by keyboard @main", async ({ app, page }) => {
  await app.open(TOWNS);
  const sort = app.button("Sort by people");
  for (const rows of ["3142", "4132", "1234", "3142"]) {
    await sort.press("Enter");
    await expect(app.rowNumbers()).toHaveText([...rows]);
  }
  const box = page.getByRole("searchbox", { name: "Search rows" });
  await box.pressSequentially("zur");
  await expect(app.grid.locator("mark")).toHaveText(["ZUR", "Zür"]);
  await expect(page.getByRole("search")).toContainText("2 rows match");
  expect(await seriousFaults(page)).toEqual([]);

  await app.button("Save these rows").press("Enter");
  expect((await app.download()).text).toBe("town,people\nZURICH West,90\nZürich,400\n");
  await page.keyboard.press("Escape");

  await page.getByLabel("Column to search").selectOption("people");
  await expect(page.getByRole("search")).toContainText("0 rows match");
  await box.press("Escape");
  await expect(app.rowNumbers()).toHaveText([..."3142"]);
});
