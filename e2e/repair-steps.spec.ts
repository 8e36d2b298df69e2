import { readFileSync } from "node:fs";
import { expect, seriousFaults, test } from "./workbench.ts";

const PEOPLE = `id,name,zip,city,born,pay
1,Ada King,5003,Bergen,03/04/1990,"$1,200"
2,Bo Lund,5003,Bergen,05/06/1985,$900
3,Cy Moe,5003,Bregen,07/08/1970,seven
4,Di Ness,0150,oslo,01/02/2000,-999
4,Di Ness,0150,oslo,01/02/2000,-999
5,Ed,0150,,09/10/1999,$50
`;

const steps = (page) => page.getByRole("list", { name: "Steps" }).getByRole("listitem");
const preview = (page) => page.getByRole("group", { name: "What the step would do" });
const changes = (page) => page.getByRole("table", { name: "Commonest changes" }).locator("tbody tr");
const field = (page, label) => page.getByTestId("tabs").getByLabel(label, { exact: true });

async function openSteps(app, page, recipeSteps, content = PEOPLE) {
  const path = await app.open(content);
  if (recipeSteps) await app.pick(app.file(JSON.stringify({ version: 1, steps: recipeSteps }), "steps.recipe.json"));
  await page.getByRole("tab", { name: "Steps" }).click();
  return path;
}

async function start(app, page, label, column) {
  await app.menu("Add step", label);
  if (column) await field(page, "Column").selectOption(column);
}

async function choose(page, picker, name) {
  await page.getByRole("button", { name: `${picker}:` }).click();
  await page.getByRole("dialog").getByRole("checkbox", { name, exact: true }).check();
  await page.keyboard.press("Escape");
}

async function addCondition(app, page, column, condition, text) {
  await app.button("Add condition").click();
  const popup = page.getByRole("dialog");
  await popup.getByLabel("Column").selectOption({ label: column });
  await popup.getByLabel("Condition").selectOption(condition);
  if (text) await popup.getByRole("textbox").fill(text);
  await app.button("Add").click();
}

test("each kind of step is made in its editor, on the columns as they then are, and the command agrees", async ({
  app,
  page,
}) => {
  const path = await openSteps(app, page);
  const apply = async (outcome) => {
    await expect(preview(page)).toContainText(outcome);
    await app.button("Apply").click();
  };
  await start(app, page, "Rename a column", "city");
  await expect(app.button("Apply")).toBeDisabled();
  await field(page, "New name").fill("town ");
  await apply("changes no cell");

  await start(app, page, "Change letter case", "town");
  await field(page, "Write in").selectOption("title");
  await expect(changes(page)).toHaveText(["osloOslo2"]);
  await apply("This changes 2 cells.");

  await start(app, page, "Follow the majority", "town");
  await choose(page, "Group by", "zip");
  await expect(changes(page)).toHaveText(["BregenBergen1"]);
  await apply("changes 1 cell");

  await start(app, page, "Drop duplicates");
  await apply("This drops 1 row. That leaves 5 rows.");

  await start(app, page, "Replace values", "pay");
  await field(page, "Old value 1").fill("-999");
  await apply("The score goes from 96.7% to 93.3%.");

  await start(app, page, "Convert numbers or dates", "pay");
  await expect(preview(page)).toContainText('Left as they are: "seven"');
  await apply("changes 3 cells, cannot read 1");

  await start(app, page, "Split a column", "name");
  await field(page, "New column 1").fill("id");
  await expect(app.alert).toContainText('two columns named "id"');
  await field(page, "New column 1").fill("first");
  await expect(changes(page).first().getByRole("cell")).toHaveText(["Ada King", "Ada", "King", "1"]);
  await apply("writes 9 cells in 2 new columns");

  await start(app, page, "Drop columns");
  await choose(page, "Columns", "born");
  await apply("drops 1 column");

  await start(app, page, "Set or clear cells");
  await expect(field(page, "Column").locator("option:enabled")).toHaveText([
    "id",
    "first",
    "name_2",
    "zip",
    "town",
    "pay",
  ]);
  await field(page, "Column").selectOption("town");
  await field(page, "Value").fill("Oslo");
  await addCondition(app, page, "town", "is missing");
  await apply("changes 1 cell");

  await start(app, page, "Find and replace text", "first");
  await page.getByLabel("Regular expression").check();
  await field(page, "Find").fill("^(.");
  await expect(preview(page)).toContainText("That is not a regular expression.");
  await field(page, "Find").fill("^(.).*");
  await field(page, "Replace with").fill("$1.");
  await apply("changes 5 cells");

  await start(app, page, "Drop rows");
  await addCondition(app, page, "name_2", "contains", "Lund");
  await apply("drops 1 row");

  await expect(steps(page)).toContainText([
    "Rename city to town",
    "Write town in title case",
    "Give town the majority value of its zip",
    "Drop rows that repeat another row, and keep the first",
    'Replace "-999" with a gap in pay',
    "Convert pay to numbers",
    "Split name at a space into first and name_2",
    "Drop born",
    'Set town to "Oslo" where town is missing',
    'Replace /^(.).*/ with "$1." in first',
    'Drop rows where name_2 contains "Lund"',
  ]);
  await app.button("Export").click();
  const { text } = await app.download();
  expect(text.replaceAll('"', "")).toBe(
    "id,first,name_2,zip,town,pay\n1,A.,King,5003,Bergen,1200\n3,C.,Moe,5003,Bergen,seven\n4,D.,Ness,0150,Oslo,\n5,E.,,0150,Oslo,50\n",
  );
  const recipe = app.file((await app.download("Save recipe")).text, "recipe.json");
  app.command("clean", path, "--recipe", recipe, "--out", app.path("out.csv"));
  expect(readFileSync(app.path("out.csv"), "utf8")).toBe(text);
});

test("dates that read both ways get a choice", async ({ app, page }) => {
  await openSteps(app, page);
  await start(app, page, "Convert numbers or dates", "born");
  await field(page, "Convert to").selectOption("date");
  await expect(preview(page)).toContainText('Which day is "03/04/1990"?');
  await expect(preview(page).getByRole("button")).toHaveText(["3 April 1990 day first", "4 March 1990 month first"]);
  await app.button("4 March 1990 month first").click();
  await expect(changes(page).first().getByRole("cell")).toHaveText(["01/02/2000", "2000-01-02", "2"]);
  await page.keyboard.press("Enter");
  await expect(steps(page)).toContainText([/month first.*changes 6 cells/]);
});

test("a slow regular expression is stopped, by the user or by itself, and the page goes on", async ({ app, page }) => {
  await openSteps(app, page, undefined, `code\n${"a".repeat(60)}!\nb\n`);
  await start(app, page, "Find and replace text", "code");
  await page.getByLabel("Regular expression").check();
  await field(page, "Find").fill("^(a+)+$");
  await app.button("Stop the preview").click();
  await expect(preview(page)).toContainText("The preview was stopped.");
  await app.button("Run the preview").click();
  await expect(app.alert).toContainText("ran for more than 2 seconds");
  await field(page, "Find").fill("a+");
  await expect(preview(page)).toContainText("This changes 1 cell.");
});

test("selecting a step shows the table at that point, and the two scores stay apart", async ({ app, page }) => {
  await openSteps(app, page, [
    { op: "case", column: "city", to: "upper" },
    { op: "replace", column: "city", values: [{ from: "BREGEN", to: null }] },
  ]);
  const [source, result] = [/^Source/, /^After steps/].map((name) =>
    page.getByTestId("tabs").getByRole("button", { name }),
  );
  await expect(source).toContainText("6 rows · score 97.2%");
  await expect(result).toContainText("6 rows · score 94.4%");
  await expect(result).toHaveAttribute("aria-pressed", "true");
  const misspelled = app.grid.getByRole("gridcell", { name: /bregen/i });
  await source.click();
  await expect(misspelled).toHaveText("Bregen");
  await page.getByRole("button", { name: /^1\. Write/ }).click();
  await expect(misspelled).toHaveText("BREGEN");
  await page.getByLabel("Run step 1").uncheck();
  await expect(result).toHaveAttribute("aria-pressed", "true");
  await app.button("Undo").click();

  await page.getByRole("tab", { name: "Overview" }).click();
  await expect(page.getByRole("heading", { name: "Data set score, before steps" })).toBeVisible();
  await expect(app.score).toHaveText("97.2%");
  await expect(page.getByTestId("filled-score")).toHaveText("94.4% after steps");
  await expect(page.getByTestId("filled-score")).toHaveAttribute("data-change", "lower");
});

test("a laptop's window shows every field of a fill", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await openSteps(app, page);
  await app.menu("Add step", "Fill gaps");
  for (const control of [field(page, "Fill"), field(page, "Method"), field(page, "Order by"), app.button("Apply")])
    await expect(control).toBeInViewport({ ratio: 1 });
});

test("steps are added, moved, mended and removed by keyboard, which keeps its place", async ({ app, page }) => {
  await openSteps(app, page, [{ op: "rename", column: "city", to: "town" }]);
  await app.button("Add step").press("Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await page.keyboard.press("c");
  await expect(page.getByRole("menuitem", { name: "Change letter case" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(field(page, "Column")).toBeFocused();
  await expect(field(page, "Column")).toContainText("town");
  await page.keyboard.type("town");
  await app.button("Apply").press("Enter");
  await expect(app.button("Add step")).toBeFocused();

  await app.button("Move step 2 up").press("Enter");
  await expect(steps(page).first()).toContainText('the file has no column "town"');
  await expect(app.button("Edit step 1")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(field(page, "Column")).toBeFocused();
  await expect(field(page, "Column")).toContainText("city");
  await page.keyboard.type("city");
  await app.button("Apply").press("Enter");
  await expect(steps(page).first()).toContainText("changes 3 cells");
  await app.button("Remove step 2").press("Enter");
  await expect(app.button("Edit step 1")).toBeFocused();
});

test("a recipe says so when it holds cell values, and can be deleted from the browser", async ({ app, page }) => {
  const cells = [
    { row: ["3"], column: "city", from: "Bregen", to: "Bergen" },
    { row: ["9"], column: "city", from: "Olso", to: "Oslo" },
  ];
  await openSteps(app, page, [{ op: "trim" }, { op: "edit", by: ["id"], cells }]);
  await app.button("Edit step 2").click();
  await expect(preview(page)).toContainText('No single row fits: "Olso" in "city"');
  await app.button("Remove edit 2").click();
  await page.keyboard.press("Enter");
  await expect(steps(page).last()).toContainText('Change one "Bregen" to "Bergen" in city');
  await app.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("A saved recipe holds cell values: edited rows.");
  await page.keyboard.press("Escape");

  await app.button("Remove step 2").click();
  await expect(page.getByText("holds cell values")).toHaveCount(0);
  await app.button("Undo").click();
  await app.button("Delete stored recipes…").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/sales.csv.*holds values/]);
  await app.button("Forget the recipe for sales.csv").click();
  await page.keyboard.press("Escape");
  await app.menu("sales.csv", "Close this file");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Bregen");
});

for (const colorScheme of ["light", "dark"])
  test(`axe finds nothing serious in the list and the editors, in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await openSteps(app, page, [
      { op: "replace", column: "pay", values: [{ from: "-999", to: null }], where: [{ column: "id", min: 2 }] },
      { op: "split", column: "name", at: " ", into: ["first", "last"] },
      { op: "convert", column: "born", to: "date" },
      { op: "trim", enabled: false },
    ]);
    await expect(steps(page).nth(2)).toContainText("left out");
    await page.getByRole("button", { name: /^3\. Convert/ }).click();
    expect(await seriousFaults(page)).toEqual([]);
    for (const [number, text] of [
      [1, "changes 2 cells"],
      [2, "Part 1"],
      [3, "Which day"],
    ]) {
      await app.button(`Edit step ${number}`).click();
      await expect(preview(page)).toContainText(text);
      expect(await seriousFaults(page, "[data-testid=tabs]")).toEqual([]);
    }
  });
