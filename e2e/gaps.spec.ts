import { expect, SALES, test } from "./workbench.ts";

const gapsView = async (app, page, name) => {
  await page.getByRole("tab", { name: "Gaps" }).click();
  await app.radio(name).check();
};
const figure = (page, name) =>
  page
    .getByLabel(/^Statistics of /)
    .locator("div", { hasText: name })
    .getByRole("definition");

test("two clicks lead from the sample's score to the broken till's rows, which export @main", async ({ app, page }) => {
  await page.getByRole("button", { name: "Try the retail sample" }).click();
  await app.button("See all problems").click();
  const finding = page
    .getByRole("listitem")
    .filter({ hasText: "84% of the gaps in zip_code are where store_id is S07" });
  await finding.getByRole("button", { name: "Show 1,488 rows" }).click();
  await expect(page.getByText("1,488 rows shown")).toBeVisible();
  await app.button("Save these rows").click();
  const lines = (await app.download()).text.trim().split("\n").slice(1);
  expect([lines.length, lines.every((line) => line.includes(",S07,,"))]).toEqual([1488, true]);
});

test("an export warns that the threshold thins out one store", async ({ app, page }) => {
  await page.getByRole("button", { name: "Try the retail sample" }).click();
  await app.threshold.fill("0.8");
  await app.button("Export").click();
  await expect(page.getByRole("region", { name: "Bias in the dropped rows" })).toContainText(
    "of the rows where store_id is S07",
  );
});

test("every view of the gaps filters the grid", async ({ app, page }) => {
  await app.open(SALES);
  const shows = async (view, target, rows) => {
    await gapsView(app, page, view);
    await target.click();
    await expect(app.rowNumbers()).toHaveText(rows);
    await app.button("Clear the filter").click();
  };
  await shows("Fix first", page.getByRole("list", { name: "Columns by gain" }).getByRole("button").first(), [
    "2",
    "3",
    "4",
    "5",
  ]);
  await shows("Patterns", app.button("Missing only note and customer: 1 row"), ["2"]);
  await shows("Matrix", page.getByRole("application"), ["3"]);
  await shows(
    "Correlations",
    page.getByRole("button", { name: /^store and qty are missing together in 1 row; correlation 1.00/ }),
    ["4"],
  );
  await shows("Contexts", app.button("Score 1: 1 row"), ["1"]);
  await gapsView(app, page, "Groups");
  await page.getByLabel("Column to group by").selectOption("store");
  await shows("Groups", page.getByRole("button", { name: /^north 2 rows 83.3%/ }), ["1", "2"]);
  await app.weight("customer").fill("0");
  await expect(page.getByRole("button", { name: /^north 2 rows 90.0%/ })).toBeVisible();
  await expect(app.rowNumbers()).toHaveCount(5);
});

test("a disguised gap is offered beside the score, and its fix makes it a marker", async ({ app, page }) => {
  await app.open(`id,temp\n${[12, 15, -999, 14, 19, -999, 11, 13].map((value, row) => `r${row},${value}\n`).join("")}`);
  await expect(app.score).toHaveText("100.0%");
  await expect(page.getByRole("list", { name: "Largest problems" })).toContainText('"-999"');
  await app.button("See all problems").click();
  await app.button("Fix…").click();
  await app.button("Apply").click();
  await expect(app.score).toHaveText("87.5%");
  await app.grid.getByRole("columnheader", { name: "temp" }).click();
  await expect(figure(page, "Mean")).toHaveText("14");
  await app.button("temp is 19: 1 row").click();
  await expect(app.rowNumbers()).toHaveText(["5"]);
});

test("NaN propagates until one click fixes it, and values of the wrong type are listed", async ({ app, page }) => {
  await app.open('{"x":1,"y":"7"}\n{"x":NaN,"y":"seven"}\n{"x":3,"y":"8"}\n', "events.jsonl");
  await page.getByRole("tab", { name: "Columns" }).click();
  await app.button("Profile of x").click();
  await expect(figure(page, "Sum")).toHaveText("NaN");
  await app.button("Count NaN as missing").click();
  await expect(figure(page, "Sum")).toHaveText("4");

  await page.getByLabel("Column to profile").selectOption("y");
  await page.getByLabel("Type", { exact: true }).selectOption("integer");
  await expect(figure(page, "Sum")).toHaveText("15");
  await app.button("1 cell").click();
  await expect(app.rowNumbers()).toHaveText(["2"]);
});

test("a conditional column leaves the denominator, and looks different in the grid", async ({ app, page }) => {
  await app.open("id,kind,tax_id\n1,person,\n2,company,T9\n3,company,\n4,person,\n");
  await page.locator("[data-column]").getByRole("button", { name: "tax_id", exact: true }).click();
  await page.getByLabel("Applies").selectOption("when");
  await page.getByLabel("Column of the condition").selectOption("kind");
  await page.getByLabel("Test of the condition").selectOption("in");
  await page.getByRole("checkbox", { name: "company" }).check();
  await expect(app.score).toHaveText("91.7%");
  await expect(app.grid.locator('[data-slot="2"]')).toHaveText(["not applicable", "T9", "empty", "not applicable"]);
});

test("Little's test runs on demand, and the command agrees", async ({ app, page }) => {
  const path = await app.open("x,y,z\n1,4,a\n2,1,\n3,9,b\n4,,a\n5,,b\n6,,a\n");
  await gapsView(app, page, "Correlations");
  await app.button("Run Little’s test").click();
  await expect(page.getByText("unlikely to be pure chance (p = 0.031")).toBeVisible();
  expect(JSON.parse(app.command("profile", path, "--json")).mcar.p).toBeCloseTo(0.031, 3);
  expect(JSON.parse(app.command("score", path, "--by", "z", "--json")).groups.map(({ value }) => value)).toEqual([
    null,
    "a",
    "b",
  ]);
});
