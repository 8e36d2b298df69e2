import { expect, test } from "./workbench.ts";

test("a guessed century is shown, and the user settles it", async ({ page, app }) => {
  await app.open("matures,face\n15/03/27,100\n15/03/29,\n15/03/32,200\n15/03/35,300\n");
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.getByText(/two-digit years in "matures" were read as 1936 to 2035/)).toBeVisible();

  await page.getByRole("tab", { name: "Columns" }).click();
  await app.button("Profile of matures").click();
  await expect(page.getByText("2035-03-15").first()).toBeVisible();
  await expect(page.getByText("their century is a guess")).toBeVisible();
  await page.getByLabel("Two-digit years").selectOption("1900");
  await expect(page.getByText("1935-03-15").first()).toBeVisible();
  await expect(page.getByText("their century is a guess")).toBeHidden();
});
