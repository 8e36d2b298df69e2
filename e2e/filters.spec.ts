import { expect, SALES, seriousFaults, test } from "./workbench.ts";

async function addFilter(app, page, column, condition, typed = {}) {
  await app.button("Add filter").press("Enter");
  const editor = page.getByRole("dialog", { name: "New filter" });
  await editor.getByLabel("Column").selectOption({ label: column });
  await editor.getByLabel("Condition").selectOption(condition);
  for (const [label, text] of Object.entries(typed)) await editor.getByLabel(label).fill(text);
  await app.button("Add").press("Enter");
}

test("a rare misspelling is found by value list, narrowed, sorted and exported @main", async ({ app, page }) => {
  const towns = Array.from({ length: 40 }, (_, at) => (at === 0 ? "Zürich" : `Town ${at}`));
  const misspelt = new Map([
    [17, 30],
    [40_000, 200],
    [70_001, 5],
    [99_999, 100],
  ]);
  const lines = Array.from({ length: 100_000 }, (_, row) =>
    misspelt.has(row) ? `r${row},Zürcih,${misspelt.get(row)}` : `r${row},${towns[row % 40]},${row % 300}`,
  );
  await app.open(`id,town,qty\n${lines.join("\n")}\n`);
  await app.button("town").first().click();
  await app.radio("Rarest").check();
  const values = page.getByRole("listbox", { name: "Every value of town" });
  await expect(values.getByRole("option").first()).toHaveText("Zürcih 4");
  await values.press("Space");
  await expect(app.rowNumbers()).toHaveCount(4);
  expect(await seriousFaults(page, "[role=listbox]")).toEqual([]);

  await addFilter(app, page, "qty", "is within limits", { "At least": "10" });
  await expect(app.rowNumbers()).toHaveCount(3);
  await app.button("Sort by qty").click();
  await expect(app.rowNumbers()).toHaveText(["18", "100,000", "40,001"]);
  await app.button("Save these rows").click();
  expect((await app.download()).text).toBe("id,town,qty\nr17,Zürcih,30\nr99999,Zürcih,100\nr40000,Zürcih,200\n");
});

test("typed conditions are checked, combine, and go one by one or all at once", async ({ app, page }) => {
  await app.open(SALES);
  await addFilter(app, page, "sold_at", "is within limits", { "At most": "soon" });
  await expect(app.alert).toContainText("must be a date");
  expect(await seriousFaults(page, "[role=dialog]")).toEqual([]);
  await page.getByLabel("At most").fill("2024-03-01");
  await page.keyboard.press("Enter");
  await expect(app.rowNumbers()).toHaveText(["1", "2", "4"]);
  await addFilter(app, page, "customer", "is missing");
  await addFilter(app, page, "store", "matches a pattern", { "Regular expression": "^n" });
  await expect(app.rowNumbers()).toHaveText(["2"]);
  await page.getByRole("group", { name: "customer is missing" }).getByRole("button").press("Enter");
  await expect(app.rowNumbers()).toHaveText(["1", "2"]);
  await app.button("Clear all").press("Enter");
  await expect(app.rowNumbers()).toHaveCount(5);
  await expect(app.button("Add filter")).toBeFocused();
});

test("a change of type keeps the filters that still apply, and names those that it removes", async ({ app, page }) => {
  await app.open(SALES);
  await addFilter(app, page, "qty", "is within limits", { "At least": "3" });
  await addFilter(app, page, "qty", "is present");
  await expect(app.rowNumbers()).toHaveText(["3", "5"]);
  await app.button("qty").first().click();
  await page.getByRole("combobox", { name: "Type" }).selectOption("date");
  await expect(page.getByText("the filter “qty is at least 3” was removed")).toBeVisible();
  await expect(app.rowNumbers()).toHaveText(["1", "2", "3", "5"]);
});

test("filters, search and sort outlast a visit to another file, and to a row that they leave out", async ({
  app,
  page,
}) => {
  await app.open(SALES);
  await addFilter(app, page, "customer", "is present");
  await page.getByRole("searchbox", { name: "Search rows" }).fill("c7");
  await app.button("Sort by qty").click();
  await expect(app.rowNumbers()).toHaveText(["5", "1"]);
  await app.open("id,customer\nx,\ny,C1\nz,C2\n", "other.csv");
  await expect(app.rowNumbers()).toHaveText(["1", "2", "3"]);
  await app.menu("other.csv", "sales.csv");
  await expect(app.rowNumbers()).toHaveText(["5", "1"]);

  await page.getByLabel("Go to row").fill("2");
  await page.keyboard.press("Enter");
  await expect(app.rowNumbers()).toHaveCount(5);
  await app.button("Filter again").click();
  await expect(app.rowNumbers()).toHaveText(["5", "1"]);
  await app.button("Save these rows").click();
  await expect(app.radio("Shown in the grid (2)")).toBeChecked();
});

test("on a phone, a chip shows its condition after a long name, and the table of columns its weights", async ({
  app,
  page,
}) => {
  const name = "How satisfied were you with the service at our branch on your last visit?";
  await page.setViewportSize({ width: 390, height: 760 });
  await app.open(`${name},id\nvery,1\n,2\n`);
  await page.getByRole("searchbox", { name: "Search rows" }).fill("2");
  await addFilter(app, page, name, "is missing");
  await expect(page.getByRole("group", { name: "Filters" }).getByText("is missing")).toBeInViewport({ ratio: 1 });
  await page.getByRole("tab", { name: "Columns" }).click();
  await expect(page.getByLabel("Weight given to id")).toBeInViewport({ ratio: 1 });
});
