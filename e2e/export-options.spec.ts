import { expect, test } from "./workbench.ts";

test("blanking is a choice that shows each format's default, and added columns are counted", async ({ app, page }) => {
  await app.open("id,qty\na,N/A\nb,2\n");
  await app.button("Export").click();
  const blank = page.getByRole("checkbox", { name: "Blank the missing values" });
  await expect(blank).not.toBeChecked();
  await page.getByLabel("Format").selectOption("csv");
  await expect(blank).toBeChecked();
  await page.getByLabel("Format").selectOption("same");
  await blank.check();
  await expect(page.getByText("2 columns to write")).toBeVisible();
  expect((await app.download()).text).toBe("id,qty\na,\nb,2\n");

  await page.getByRole("checkbox", { name: "Add score columns" }).check();
  await expect(page.getByText("4 columns to write")).toBeVisible();
});
