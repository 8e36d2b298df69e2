import { readFileSync } from "node:fs";
import { expect, test } from "./workbench.ts";

const SHOPS = `store,zip,qty,weight\n${[
  "N,02134,1,100 g",
  "N,,2,200 g",
  "N,02134,3,",
  "N,02134,4,400 g",
  "S,98122,5,500 g",
  "S,98122,,600 g",
  "S,,7,700 g",
  "S,98122,8,800 g",
].join("\n")}\n`;

async function startFill(app, page, column) {
  await page.getByRole("tab", { name: "Steps" }).click();
  await app.menu("Add step", "Fill gaps");
  await page.getByLabel("Fill", { exact: true }).selectOption(column);
}

const steps = (page) => page.getByRole("list", { name: "Steps" }).getByRole("listitem");
const filledCells = (app) => app.grid.locator("[data-state=filled], [data-state=guessed]");

test("fills are previewed, applied, undone, redone and exported, and the command writes the same bytes @main", async ({
  app,
  page,
}) => {
  const path = await app.open(SHOPS);
  await startFill(app, page, "zip");
  await app.button("Look it up by store").click();
  await expect(filledCells(app)).toHaveText(["02134", "98122"]);
  await expect(steps(page)).toHaveCount(0);
  await app.button("Apply").click();
  await expect(steps(page)).toContainText([/lookup by store.*fills 2 cells/]);

  await startFill(app, page, "weight");
  await page
    .getByRole("list", { name: "Back-test" })
    .getByRole("button", { name: /^regression/ })
    .click();
  await expect(page.getByText(/Typically off by [\d.]+ g; the median is off by [\d.]+ g/)).toBeVisible();
  await expect(page.getByText("understate the spread")).toBeVisible();
  await app.button("Apply").click();
  await expect(page.getByTestId("filled-score")).toHaveText("96.9% after steps");
  await expect(app.score).toHaveText("87.5%");

  await app.button("Undo").click();
  await expect(page.getByTestId("filled-score")).toHaveText("93.8% after steps");
  await app.button("Redo").click();
  await expect(steps(page)).toHaveCount(2);

  await app.button("Export").click();
  await page.getByRole("checkbox", { name: "Flag the filled cells" }).check();
  const { text } = await app.download();
  expect(text.split("\n").slice(0, 4)).toEqual([
    "store,zip,qty,weight,zip_filled,weight_filled",
    "N,02134,1,100 g,false,false",
    "N,02134,2,200 g,true,false",
    expect.stringMatching(/^N,02134,3,[23]\d\d g,false,true$/),
  ]);
  await app.radio("Change log").check();
  const log = await app.download();
  expect(log.text).toContain("2,zip,,02134,lookup\n");

  const recipe = app.file((await app.download("Save recipe")).text, "recipe.json");
  app.command("clean", path, "--recipe", recipe, "--out", app.path("out.csv"), "--changes", app.path("log.csv"));
  expect([readFileSync(app.path("out.csv"), "utf8"), readFileSync(app.path("log.csv"), "utf8")]).toEqual([
    text,
    log.text,
  ]);
  expect(JSON.parse(app.command("backtest", path, "--column", "zip", "--json")).methods[0]).toMatchObject({
    method: "lookup",
    error: 0,
  });
});

test("one action fills many columns, and steps are moved, switched off and edited beside the threshold", async ({
  app,
  page,
}) => {
  await app.open(SHOPS);
  await app.threshold.fill("1");
  await startFill(app, page, "qty");
  await page.getByLabel("Method").selectOption("mode");
  await page.getByRole("button", { name: "Also fill" }).click();
  await app.button("Choose all").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("group", { name: "What the step would do" })).toContainText("zip mode: fills 2 cells");
  await app.button("Apply").click();
  await expect(steps(page)).toContainText(["fills 1 cell", "fills 2 cells", "fills 1 cell", "drops 0 rows"]);

  await page.getByLabel("Run step 2").uncheck();
  await expect(steps(page).last()).toContainText("drops 2 rows");
  await app.button("Move step 4 up").click();
  await expect(steps(page)).toContainText(["fills 1 cell", "switched off", "drops 3 rows", "fills 0 cells"]);

  await page.getByRole("tab", { name: "Overview" }).click();
  await app.drag(app.threshold, 0.5);
  await expect(page.getByTestId("filled-score")).toHaveText("93.8% after steps");
  await page.getByRole("tab", { name: "Steps" }).click();
  await app.button("Edit step 1").click();
  await page.getByLabel("Method").selectOption("linear");
  await app.button("Apply").click();
  await expect(steps(page).first()).toContainText("linear");
  await expect(filledCells(app)).toHaveText(["6"]);
});

test("a column that a method does not suit keeps its step and its error, and the other columns are filled", async ({
  app,
  page,
}) => {
  await app.open(SHOPS);
  await startFill(app, page, "zip");
  await page.getByLabel("Method").selectOption("mean");
  await expect(app.alert).toContainText('Step 1 (fill "zip" by mean) cannot run: it needs numbers');
  await page.getByRole("button", { name: "Also fill" }).click();
  await app.button("Choose all").click();
  await page.keyboard.press("Escape");
  await app.button("Apply").click();
  await expect(steps(page)).toContainText(["it needs numbers", "fills 1 cell", "fills 1 cell"]);
  await page.getByRole("tab", { name: "Overview" }).click();
  await expect(page.getByRole("region", { name: "Warnings" })).toContainText("It is left out");
  await app.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("It is left out");
  expect((await app.download()).text).toContain("N,,2,200 g\nN,02134,3,471 g\n");
});

test("a form outlasts a visit to another tab and file, and an edit leaves a step switched off", async ({
  app,
  page,
}) => {
  await app.open("a\n1\n", "other.csv");
  await app.open(SHOPS);
  await startFill(app, page, "qty");
  await page.getByLabel("Method").selectOption("constant");
  await page.getByLabel("Value", { exact: true }).fill("42");
  await page.getByRole("tab", { name: "Gaps" }).click();
  await app.menu("sales.csv", "other.csv");
  await page.getByRole("tab", { name: "Steps" }).click();
  await expect(app.button("Apply")).toHaveCount(0);
  await app.menu("other.csv", "sales.csv");
  await expect(page.getByLabel("Value", { exact: true })).toHaveValue("42");
  await app.button("Apply").click();

  await page.getByLabel("Run step 1").uncheck();
  await app.button("Edit step 1").click();
  await page.getByLabel("Value", { exact: true }).fill("43");
  await app.button("Apply").click();
  await expect(steps(page)).toContainText([/with "43".*switched off/]);
});

test("the grid, a copied cell and the saved rows agree on a filled cell", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open(SHOPS);
  await startFill(app, page, "zip");
  await app.button("Look it up by store").click();
  await app.button("Apply").click();
  await expect(steps(page)).toContainText(["fills 2 cells"]);
  await filledCells(app).last().click();
  await page.keyboard.press("Control+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("98122");
  await app.button("Save these rows").click();
  expect((await app.download()).text).toBe("store,zip,qty,weight\nN,02134,2,200 g\nS,98122,7,700 g\n");
});

test("a trim is previewed, marked, logged and exported, and the command writes the same bytes", async ({
  app,
  page,
}) => {
  const path = await app.open('town,note\r\n Oslo ,"a  b"\r\n"Lima",\r\nRīga\u200B, \r\n');
  await page.getByRole("tab", { name: "Steps" }).click();
  await app.menu("Add step", "Trim spaces");
  await expect(page.getByText("This changes 2 cells.")).toBeVisible();
  await page.getByLabel("Collapse inner spaces too").check();
  await expect(app.grid.locator("[data-state=changed]")).toHaveText(["Oslo", "a b", "Rīga"]);
  await app.button("Apply").click();
  await expect(steps(page)).toContainText([/every column.*changes 3 cells/]);

  await app.button("Export").click();
  await expect(page.getByRole("row", { name: /^Changed cells/ })).toContainText("3");
  const { text } = await app.download();
  expect(text).toMatch(/^town,note\r\nOslo,"?a b"?\r\n"Lima",\r\nRīga, \r\n$/);
  await app.radio("Change log").check();
  expect((await app.download()).text).toMatch(/\n1,town,"? Oslo "?,Oslo,trim\n/);
  const recipe = app.file((await app.download("Save recipe")).text, "recipe.json");
  app.command("clean", path, "--recipe", recipe, "--out", app.path("out.csv"));
  expect(readFileSync(app.path("out.csv"), "utf8")).toBe(text);
});

test("a long fill shows progress, and cancelling it switches it off and keeps later edits", async ({ app, page }) => {
  const row = (at) => `${at % 997},${(at * 7) % 991},${(at * 13) % 983},${at % 2 ? "" : at % 89}\n`;
  await app.open(
    `a,b,c,v\n${Array.from({ length: 10_000 }, (_, at) => row(at))
      .join("")
      .repeat(200)}`,
  );
  await app.pick(app.file('{"version":1,"steps":[{"op":"fill","column":"v","method":"nearest"}]}', "slow.recipe.json"));
  await expect(page.getByRole("progressbar", { name: /^Step 1 \(fill "v" by nearest\)/ })).toBeVisible();
  await app.weight("v").fill("0");
  await expect(app.score).toHaveText("100.0%");
  await app.button("Cancel").click();
  await app.settled();
  await page.getByRole("tab", { name: "Steps" }).click();
  await expect(steps(page)).toContainText(["switched off"]);
  await expect(app.weight("v")).toHaveValue("0");
});

test("a fill neither shows in how the file was read, nor bars correcting that", async ({ app, page }) => {
  await app.open(SHOPS);
  await startFill(app, page, "qty");
  await app.button("Apply").click();
  await expect(steps(page)).toContainText(["fills 1 cell"]);
  await page.getByRole("button", { name: "How it was read" }).click();
  await expect(page.getByRole("dialog").locator("[data-state=empty]")).toHaveCount(4);
  await page.getByLabel("Header rows").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("9 rows");
  await page.keyboard.press("Escape");
  await expect(steps(page)).toContainText([/Fill column_3.*fills 1 cell \(1 guessed\) by mode/]);
  await app.button("Undo").click();
  await expect(steps(page)).toContainText(["fills 1 cell"]);
  await expect(app.alert).toHaveCount(0);
});

test.describe("while the back-test's script is still on its way", () => {
  test.use({ serviceWorkers: "block" });

  test("a change of column gets its back-test", async ({ app, page, context }) => {
    let choose;
    const isChosen = new Promise((resolve) => (choose = resolve));
    await context.route(/fill-reports/, async (route) => {
      await isChosen;
      await route.continue();
    });
    await app.open(SHOPS);
    await page.getByRole("tab", { name: "Steps" }).click();
    await app.menu("Add step", "Fill gaps");
    for (const label of ["weight", "qty"]) await page.getByLabel("Fill", { exact: true }).selectOption({ label });
    choose();
    await expect(page.getByRole("list", { name: "Back-test" })).toContainText("median");
  });
});
