import { expect, test } from "./workbench.ts";

const rows = Array.from({ length: 20 }, (_, row) => `${"NS"[row % 2]},${row % 2 ? "Lyon" : "Lille"},${10 + row},x`);
const SHOPS = `store,town,qty,ticked\n${[...rows, "N,Lille,-999,", "S,,,"].join("\n")}\n`;

async function startFill(app, page, column) {
  await page.getByRole("tab", { name: "Steps" }).click();
  await app.menu("Add step", "Fill gaps");
  await page.getByLabel("Fill", { exact: true }).selectOption({ label: column });
}

test("a suspected gap is counted as missing from the preview, and guesses are marked apart", async ({ app, page }) => {
  await app.open(SHOPS);
  await startFill(app, page, "qty");
  await page.getByLabel("Method").selectOption("mean");
  const doubts = page.getByRole("list", { name: "Check before applying" });
  await expect(doubts).toContainText('learns from "-999" in 1 cell of qty');
  await doubts.getByRole("button", { name: "Count as missing" }).click();
  await expect(app.grid.locator("[data-state=guessed]")).toHaveText(["20", "20"]);
  await expect(doubts).toBeHidden();
  await app.button("Apply").click();

  await startFill(app, page, "town");
  await app.button("Look it up by store").click();
  await expect(app.grid.locator("[data-state=filled]")).toHaveText(["Lyon"]);
  await app.button("Apply").click();
  await app.button("Export").click();
  await expect(page.getByRole("row", { name: /Of those, guessed/ })).toContainText("2");
});

test("a column of one value, a constant of another type and a column with no name are questioned", async ({
  app,
  page,
}) => {
  await app.open(SHOPS);
  await startFill(app, page, "ticked");
  await expect(page.getByText("A back-test cannot tell")).toBeVisible();
  await expect(page.getByText("This fills 0 cells, leaves 2")).toBeVisible();
  await expect(page.getByText("Typically")).toBeHidden();

  await page.getByLabel("Fill", { exact: true }).selectOption("qty");
  await page.getByLabel("Method").selectOption("constant");
  await page.getByLabel("Value", { exact: true }).fill("lots");
  await expect(page.getByText('writes "lots" into a column of whole numbers')).toBeVisible();

  await page.getByLabel("Fill", { exact: true }).selectOption("new");
  await expect(page.getByText("Give the new column a name.")).toBeVisible();
  await expect(app.button("Apply")).toBeDisabled();
});

test("a renamed column is offered, back-tested and filled under its new name", async ({ app, page }) => {
  await app.open(SHOPS);
  const steps = [{ op: "rename", column: "town", to: "city" }];
  const buffer = Buffer.from(JSON.stringify({ version: 1, steps }));
  await page.getByLabel("Open data file").setInputFiles({ name: "recipe.json", mimeType: "application/json", buffer });
  await startFill(app, page, "city");
  await app.button("Look it up by store").click();
  await expect(app.grid.locator("[data-state=filled]")).toHaveText(["Lyon"]);
});
