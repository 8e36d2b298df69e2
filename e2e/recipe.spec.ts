import { expect, SALES, test } from "./workbench.ts";

test("one drag is one undo @main", async ({ app, page }) => {
  await app.open(SALES);
  await app.drag(app.weight("customer"), 0);
  await app.drag(app.weight("note"), 0);
  await expect(app.score).toHaveText("85.0%");
  await app.button("Undo").click();
  await expect(app.score).toHaveText("72.0%");
  await page.keyboard.press("Control+z");
  await expect(app.score).toHaveText("70.0%");
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Redo").click();
  await expect(app.weight("customer")).toHaveValue("0");
  await expect(app.weight("note")).toHaveValue("1");
});

test("weights take exact numbers and shortcuts", async ({ app, page }) => {
  await app.open(SALES);
  await page.getByLabel("note: exact weight").fill("5");
  await page.keyboard.press("Enter");
  await expect(app.score).toHaveText("50.0%");
  await expect(app.weight("id")).toHaveAttribute("max", "5");
  await app.button("None").click();
  await expect(page.getByText("Every weight is 0")).toBeVisible();
  await app.button("Settings of customer").click();
  await app.button("Score only this column").click();
  await expect(app.score).toHaveText("60.0%");
  await page.keyboard.press("Escape");
  await app.button("All").click();
  await expect(app.score).toHaveText("70.0%");
});

test("contexts are copied, renamed, added and switched, and the saved recipe starts with the one in use", async ({
  app,
  page,
}) => {
  const name = async (item, text) => {
    await app.menu("Context", item);
    await page.getByRole("textbox", { name: "Name" }).fill(text);
    await app.button("Save").click();
  };
  await app.open(SALES);
  await app.weight("customer").fill("0");
  await name("Copy…", "Stock");
  await app.weight("note").fill("0");
  await name("Rename…", "Forecast");
  await name("New context…", "Billing");
  await expect(app.score).toHaveText("70.0%");
  await app.menu("Context", "General");
  await expect(app.score).toHaveText("72.0%");
  await app.menu("Context", "Forecast");
  await expect(app.score).toHaveText("85.0%");
  await app.button("Export").click();
  const { contexts } = JSON.parse((await app.download("Save recipe")).text);
  expect(contexts.map((context) => context.name)).toEqual(["Forecast", "General", "Billing"]);
});

test("markers are counted and edited, for the file and for a column", async ({ app, page }) => {
  await app.open("iso,rain,owner\nMZ,4,tbd\nNA,NA,Ann\nZA,-999,tbd\nKE,7,Bo\n");
  const missing = (column) => page.locator(`[data-column="${column}"]`);
  await app.button("Missing values").click();
  await page.getByLabel("New missing value").fill("tbd");
  await app.button("Add").click();
  await expect(page.getByRole("list", { name: "Missing cells by kind" }).getByRole("listitem")).toHaveText([
    /Empty\s*0/,
    /tbd\s*2/,
    /NA\s*1/,
  ]);
  await expect(missing("iso")).toHaveAttribute("data-missing", "0");
  await page.keyboard.press("Escape");

  await app.button("Settings of rain").click();
  await page.getByLabel("New missing value").fill("-999");
  await app.button("Add").click();
  await expect(missing("rain")).toHaveAttribute("data-missing", "2");
  await app.button("Stop counting NA as missing").click();
  await expect(missing("rain")).toHaveAttribute("data-missing", "1");
});

test("a reload keeps the recipe, and a later file with the same columns is offered it @main", async ({ app, page }) => {
  await app.open(SALES);
  await app.weight("customer").fill("0");
  await expect(app.score).toHaveText("72.0%");
  await page.reload();
  await expect(page.getByRole("region", { name: "Saved recipes" })).toContainText("sales.csv");
  await app.open(SALES);
  await expect(app.score).toHaveText("72.0%");

  await page.reload();
  await app.open(SALES, "next-week.csv");
  await expect(app.score).toHaveText("70.0%");
  await app.button("Copy recipe").click();
  await expect(app.score).toHaveText("72.0%");
});

test("the start page lists every stored recipe", async ({ app, page }) => {
  for (let at = 0; at < 6; at++) {
    await app.open(SALES, `${at}.csv`);
    await app.weight("note").fill("0");
  }
  await page.reload();
  await expect(page.getByRole("region", { name: "Saved recipes" }).getByRole("listitem")).toHaveCount(6);
});

test("a recipe opens before or after the data, and a column that vanished lowers the score", async ({ app, page }) => {
  const recipe = (weights, name) =>
    app.file(JSON.stringify({ version: 1, contexts: [{ name: "Use", defaultWeight: 0, weights }] }), name);
  await app.pick(recipe({ customer: 1 }, "first.json"));
  await expect(page.getByText("it applies to the file you open next")).toBeVisible();
  await app.open(SALES);
  await expect(app.score).toHaveText("60.0%");

  const chooser = page.waitForEvent("filechooser");
  await app.menu(/^Open$/, "Recipe…");
  await (await chooser).setFiles(recipe({ id: 1, stores: 1 }, "second.json"));
  await expect(app.score).toHaveText("50.0%");
  await expect(page.getByRole("region", { name: "Warnings" })).toContainText('The closest header is "store"');
  await app.button("Settings of stores").click();
  await app.button("Remove it from the recipe").click();
  await expect(app.score).toHaveText("100.0%");
});

test("blocked storage is reported, and the work goes on", async ({ app, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.open(SALES);
  await app.weight("customer").fill("0");
  await expect(app.alert).toContainText("storage is full or blocked");
  await expect(app.score).toHaveText("72.0%");
});

test("dates that read both ways take the order of an earlier file, also after a reload", async ({ app, page }) => {
  await app.open("on,n\n09-29-2024,1\n09-30-2024,2\n", "week-1.csv");
  await expect(page.getByTestId("workbench")).toHaveAttribute("data-profiled", "true");
  await page.reload();
  await app.open("on,n\n10-01-2024,1\n10-02-2024,2\n10-03-2024,3\n", "week-2.csv");
  await expect(page.getByText(/As in week-1.csv.*"on" month first/)).toBeVisible();
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.getByText("0 of 3 periods fail")).toBeVisible();
});

test("data that is named like a recipe opens as data", async ({ app }) => {
  await app.open('[{"item":"flour","grams":200},{"item":"egg","grams":null}]', "cookie_recipe.json");
  await expect(app.score).toHaveText("75.0%");
});
