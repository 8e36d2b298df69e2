import { expect, SALES, seriousFaults, test } from "./workbench.ts";

async function enter(field, text) {
  await field.fill("");
  await field.pressSequentially(text);
  await field.press("Enter");
}

test("columns are sorted, and changed together in one undo @main", async ({ app, page }) => {
  await app.open(SALES);
  await page.getByRole("tab", { name: "Columns" }).click();
  const table = page.getByRole("table", { name: "All columns" });
  await table.getByRole("button", { name: "Missing", exact: true }).press("Enter");
  await expect(table.getByRole("rowheader")).toHaveText(["note", "customer", "store", "sold_at", "qty", "id"]);
  await table.getByLabel("Select note").press("Space");
  await table.getByLabel("Select store").click({ modifiers: ["Shift"] });
  await enter(page.getByLabel("Weight of the selected columns"), "0,5");
  await expect(app.weight("customer")).toHaveValue("0.5");
  await page.keyboard.press("Control+z");
  for (const name of ["note", "store"]) await expect(app.weight(name)).toHaveValue("1");

  await app.button("Required").press("Enter");
  await expect(table.getByText("required")).toHaveCount(3);
  expect(await seriousFaults(page)).toEqual([]);
  await app.button("Set missing values…").press("Enter");
  await page.getByLabel("New missing value").fill("C7");
  await app.button("Add").click();
  await expect(table.getByRole("row", { name: /customer/ })).toContainText("80.0%");
  await page.keyboard.press("Escape");

  await app.button("Profile of qty").press("Enter");
  await app.button("Next column").press("Enter");
  await expect(page.getByRole("heading", { name: "id", exact: true })).toBeVisible();
  expect(await seriousFaults(page)).toEqual([]);
  await app.button("All columns").press("Enter");
  await expect(app.button("Profile of id")).toBeFocused();
});

test("a number field keeps no half-typed value, and undo waits behind a dialog", async ({ app, page }) => {
  await app.open(SALES);
  const field = page.getByLabel("Row threshold, exact");
  await enter(field, "80%");
  await expect(app.threshold).toHaveValue("0.8");
  await enter(field, "100");
  await expect(app.alert).toContainText("Not changed. Enter a number from 0 to 1");
  await app.button("Export").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Control+z");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a\tb\n1\t2\n");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.keyboard.press("Escape");
  await expect(field).toHaveValue("0.8");
  await enter(page.getByLabel("Go to row"), "0,5");
  await expect(page.getByLabel("Go to row")).toHaveAttribute("aria-invalid", "true");
  await expect(page).toHaveTitle("sales.csv – Lacuna");
});

test("one click counts all of a column's disguised gaps as missing", async ({ app, page }) => {
  await app.open(
    `id,temp\n${[12, 15, -999, 14, 19, -999, 11, 9999].map((value, row) => `r${row},${value}\n`).join("")}`,
  );
  await page.getByRole("tab", { name: "Gaps" }).click();
  await app.button("Count all 2 in temp as missing").click();
  await expect(app.score).toHaveText("81.3%");
});

test("the word context is explained where it is chosen and where it is named", async ({ app, page }) => {
  await app.open(SALES);
  await page.getByRole("button", { name: /^Context/ }).click();
  await expect(page.getByRole("menu")).toContainText("What is the data for?");
  await page.getByRole("menuitem", { name: "New context…" }).click();
  await expect(page.getByRole("dialog")).toContainText("What is the data for?");
});
