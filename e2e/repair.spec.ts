import { readFileSync } from "node:fs";
import { expect, seriousFaults, test } from "./workbench.ts";

const HEADER = "id,name,city,joined";
const ROWS = [
  "1, Ann Lee ,Zurich,13/01/2024",
  "2,Bo Ek,Zürich,02/02/2024",
  "3,Cy Aa,zurich,25/03/2024",
  "4,Di Oh,Bern,04/04/2024",
  "4,Di Oh ,Bern,04/04/2024",
  "5,Ed Uy,Zürich,05/05/2024",
];
const csv = (rows) => [HEADER, ...rows, ""].join("\n");

const cell = (app, name) => app.grid.getByRole("gridcell", { name, exact: true });
const headings = (app) => app.grid.locator("[role=columnheader][id]");

async function columnMenu(page, column, ...items) {
  await page.getByRole("button", { name: `Menu of ${column}`, exact: true }).click();
  for (const name of items) await page.getByRole("menuitem", { name }).click();
}

async function apply(app) {
  await app.button("Apply").click();
  await expect(app.radio("After steps")).toBeChecked();
  await app.settled();
}

test("repairs made in the grid give the command's bytes, and an edit follows its row @main", async ({ app, page }) => {
  test.slow();
  const path = await app.open(csv(ROWS), "people.csv");
  await columnMenu(page, "name", "Add a step", "Trim spaces");
  await apply(app);

  await columnMenu(page, "city", "All values…");
  for (const name of ["Zurich 1", "zurich 1", "Zürich 2"])
    await page.getByRole("option", { name, exact: true }).click();
  await expect(page.getByLabel("Keep", { exact: true })).toHaveAttribute("placeholder", "Zürich");
  expect(await seriousFaults(page)).toEqual([]);
  await app.button("Merge 3 values").click();
  await apply(app);

  await columnMenu(page, "joined", "Add a step", "Convert numbers or dates");
  await apply(app);

  await cell(app, "Cy Aa").click();
  await page.keyboard.type("Cyd Aa");
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await cell(app, "Cyd Aa").click();
  await expect(page.getByText("was Cy Aa")).toBeVisible();

  await app.menu("Add step", "Drop duplicates");
  await apply(app);
  await app.button("Export").click();
  const { text } = await app.download();
  const clean = [
    "1,Ann Lee,Zürich,2024-01-13",
    "2,Bo Ek,Zürich,2024-02-02",
    "3,Cyd Aa,Zürich,2024-03-25",
    "4,Di Oh,Bern,2024-04-04",
    "5,Ed Uy,Zürich,2024-05-05",
  ];
  expect(text).toBe(csv(clean));

  const recipe = app.file((await app.download("Save recipe")).text, "recipe.json");
  const cleaned = (file) => {
    app.command("clean", file, "--recipe", recipe, "--out", `${file}.out.csv`);
    return readFileSync(`${file}.out.csv`, "utf8");
  };
  expect(cleaned(path)).toBe(text);
  expect(cleaned(app.file(csv(ROWS.toReversed()), "reversed.csv"))).toBe(csv(clean.toReversed()));
  const namesake = app.file(csv(ROWS.with(2, "9,Cy Aa,Bern,25/03/2024")), "namesake.csv");
  expect(cleaned(namesake)).toBe(csv(clean.with(2, "9,Cy Aa,Bern,2024-03-25")));
});

test("a cell is edited, cleared and undone, and never in the source", async ({ app, page }) => {
  await app.open(csv(ROWS));
  await cell(app, "Bo Ek").dblclick();
  await page.keyboard.type("!");
  await page.keyboard.press("Escape");
  await expect(app.grid).toBeFocused();
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Delete");
  await expect(page.getByText("Nothing was cleared")).toBeVisible();
  await expect(cell(app, "Cy Aa")).toBeVisible();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Delete");
  await expect(cell(app, "Bo Ek")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(cell(app, "Bo Ek")).toBeVisible();

  await cell(app, "Bern").first().click();
  await page.keyboard.press("F2");
  await page.keyboard.type("e");
  await page.keyboard.press("Tab");
  await app.button("Apply to all 2 cells like this").click();
  await expect(cell(app, "Berne")).toHaveCount(2);
  await columnMenu(page, "city", "Show the profile");
  await expect(page.getByRole("option", { name: "Berne 2" })).toBeVisible();

  await app.radio("Source").check();
  await expect(page.getByRole("option", { name: "Bern 2" })).toBeVisible();
  await expect(page.getByText("4 values · Source")).toBeVisible();
  await cell(app, "Bern").first().click();
  await page.keyboard.press("Delete");
  await app.button("Show the result").click();
  await expect(cell(app, "Berne")).toHaveCount(2);
});

test("the grid follows a split and a rename, and its filter becomes a step", async ({ app, page }) => {
  await app.open(csv(ROWS.slice(1, 4)));
  await columnMenu(page, "name", "Add a step", "Split a column");
  await apply(app);
  await columnMenu(page, "city", "Add a step", "Rename a column");
  await page.getByLabel("New name").fill("town");
  await apply(app);
  await expect(headings(app)).toContainText(["id", "name_1", "name_2", "town", "joined"]);
  await columnMenu(page, "name_2", "Show the profile");
  await expect(page.getByRole("option", { name: "Ek 1" })).toBeVisible();

  await cell(app, "Bern").click({ button: "right" });
  await page.getByRole("menuitem", { name: "All but these" }).click();
  await page.getByRole("option", { name: "Ek 1" }).click();
  await expect(app.rowNumbers()).toHaveText(["1"]);
  await app.radio("Source").check();
  await expect(headings(app)).toContainText(["id", "name", "city", "joined"]);
  await expect(app.rowNumbers()).toHaveText(["1", "2"]);
  await app.radio("After steps").check();

  await page.getByLabel("Search rows").fill("e");
  await app.button("Drop or keep").click();
  await expect(page.getByRole("menu")).toContainText("The search looks in every column");
  await page.keyboard.press("Escape");
  await page.getByLabel("Search rows").fill("");
  await app.menu("Drop or keep", "Keep only these");
  await apply(app);
  await app.button("Export").click();
  expect((await app.download()).text).toBe("id,name_1,name_2,town,joined\n2,Bo,Ek,Zürich,02/02/2024\n");
});
