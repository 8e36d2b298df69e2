import { readFileSync } from "node:fs";
import { expect, seriousFaults, test } from "./workbench.ts";

const ORDERS = [
  "id,store,qty,contact",
  "A1,north,2,ana@example.org",
  "A2,south,-3,bo@example.org",
  "A3,north,1,",
  "A4,east,4,cy@example.org",
  "A5,south,5,nobody",
  "A6,north,-1,",
  "A7,north,2,di@example.org",
  "A8,south,3,ed@example.org",
  "",
].join("\n");
const STORES = "city,store\nOslo,north\nLima,south\n";

function rulesOf(app, page) {
  const form = page.getByRole("form", { name: /rule$/ });
  return {
    form,
    field: (label) => form.getByLabel(label, { exact: true }),
    counts: form.getByRole("status", { name: "Counts" }),
    lines: page.getByRole("list", { name: "Rules" }).getByRole("listitem"),
    cell: (text) => app.grid.getByRole("gridcell", { name: text, exact: true }),
    marked: app.grid.locator("[data-invalid]"),
    async start(column, check) {
      await page.getByRole("tab", { name: "Rules" }).click();
      await app.button("New rule").click();
      await form.getByLabel("Column", { exact: true }).selectOption(column);
      await form.getByLabel("Must").selectOption(check);
    },
  };
}

test("a rule from a cell's menu lowers the score, and the command keeps the same rows and finds the same violations @main", async ({
  app,
  page,
}) => {
  const { cell, form, counts, lines, marked } = rulesOf(app, page);
  const path = await app.open(ORDERS);
  await expect(app.score).toHaveText("93.8%");
  await cell("-3").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Add a rule…" }).click();
  await expect(form).toContainText("qty is at least 0");
  await expect(counts).toContainText("2 of 8 rows");
  await expect(counts).toContainText("from 93.8% to 87.5%");
  await app.button("Add rule").click();
  await expect(app.score).toHaveText("87.5%");
  await expect(lines).toHaveText([/Fails.*qty is at least 0.*2 of 8 rows/]);
  await expect(marked).toHaveText(["-3", "-1"]);
  await expect(cell("-3")).toHaveAttribute("title", "Invalid: must be at least 0");
  await page.getByRole("button", { name: /^Row key/ }).click();
  await page.getByRole("checkbox", { name: "id" }).check();
  await page.keyboard.press("Escape");

  await page.getByRole("tab", { name: "Overview" }).click();
  await expect(page.getByText("3 of 8 rows have a missing or invalid value")).toBeVisible();
  await app.drag(app.threshold, 0.9);
  await expect(app.kept).toHaveText("keeps 5 of 8 rows");
  await app.button("Export").click();
  const kept = await app.download();
  await app.radio("Violations").check();
  const violations = await app.download();
  const recipe = app.file((await app.download("Save recipe")).text, "orders.recipe.json");
  expect(violations.text).toContain("2,A2,qty,-3,qty is at least 0,must be at least 0");

  app.command("clean", path, "--recipe", recipe, "--out", app.path("kept.csv"));
  expect(readFileSync(app.path("kept.csv"), "utf8")).toBe(kept.text);
  const check = () => app.command("check", path, "--recipe", recipe, "--violations", app.path("violations.csv"));
  expect(check).toThrow(expect.objectContaining({ status: 1 }));
  expect(readFileSync(app.path("violations.csv"), "utf8")).toBe(violations.text);
});

test("a rule is added, narrowed, shown, deleted and brought back by keyboard", async ({ app, page }) => {
  const { cell, form, field, counts, lines } = rulesOf(app, page);
  await app.open(ORDERS);
  await cell("-3").click();
  await page.keyboard.press("Alt+ArrowDown");
  await page.getByRole("menuitem", { name: "Add a rule…" }).press("Enter");
  await expect(field("Column")).toBeFocused();
  await field("At least").fill("2");
  await expect(counts).toContainText("3 of 8 rows");
  await form.getByRole("button", { name: "Add condition" }).press("Enter");
  const popup = page.getByRole("dialog", { name: "New filter" });
  await popup.getByLabel("Column").selectOption("store");
  await popup.getByLabel("Text").fill("north");
  await popup.getByLabel("Text").press("Enter");
  await expect(counts).toContainText("2 of 4 rows");
  await field("Tolerance").fill("50");
  await field("Tolerance").press("Enter");
  await expect(counts).toContainText("Passes");
  await field("Name").press("Enter");

  await expect(page.getByRole("button", { name: /^Edit: qty is at least 2 where store/ })).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(app.rowNumbers()).toHaveText(["3", "6"]);
  await page.getByRole("button", { name: /^Delete: / }).press("Enter");
  await expect(app.button("New rule")).toBeFocused();
  await expect(app.rowNumbers()).toHaveCount(8);
  await expect(app.score).toHaveText("93.8%");
  await page.keyboard.press("Control+z");
  await expect(lines).toHaveText([/Passes.*tolerates 50%/]);
  await expect(app.score).toHaveText("87.5%");
  await page.getByRole("button", { name: "2 invalid", exact: true }).press("Enter");
  await expect(app.rowNumbers()).toHaveText(["3", "6"]);
});

test("a slow pattern is stopped, and a common one needs no expression", async ({ app, page }) => {
  const { start, form, field, counts } = rulesOf(app, page);
  await app.open(`zip\n02134\n${"1".repeat(60)}x\n`);
  await start("zip", "pattern");
  await field("Expression").fill("(");
  await expect(form).toContainText("That is not a regular expression.");
  await expect(app.button("Add rule")).toBeDisabled();
  await field("Expression").fill("^([0-9]+)+$");
  await expect(counts).toContainText("was stopped");
  await field("Pattern").selectOption({ label: "Five digits" });
  await expect(form).toContainText("zip is five digits");
  await expect(counts).toContainText("1 of 2 rows");
});

test("a reference list follows its file as it is opened, closed and replaced", async ({ app, page }) => {
  const { start, field, counts, lines, marked } = rulesOf(app, page);
  const choose = async (button, content) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button(button).click()]);
    await chooser.setFiles(app.file(content, "stores.csv"));
  };
  const path = await app.open(ORDERS);
  await start("store", "reference");
  await choose("Open another file…", STORES);
  await expect(field("Its column")).toHaveValue("store");
  await expect(counts).toContainText("1 of 8 rows");
  await app.button("Add rule").click();
  await expect(marked).toHaveText(["east"]);

  await page.reload();
  await app.pick(path);
  await app.button("1 rule not checked").click();
  await expect(lines).toHaveText([/Fails.*"stores.csv" is not open/]);
  await expect(app.score).toHaveText("93.8%");
  await choose("Open the file…", "store\nnorth\neast\n");
  await expect(marked).toHaveText(["south", "south", "south"]);

  await app.menu("sales.csv", "stores.csv");
  await app.menu("stores.csv", "Close this file");
  await expect(app.button("1 rule not checked")).toBeVisible();
  await expect(marked).toHaveCount(0);
});

test("a limit typed as the column writes its thousands is no fraction", async ({ app, page }) => {
  const { start, field, counts } = rulesOf(app, page);
  await app.open("id;amount\na;1.234,50\nb;2,5\nc;900\nd;1.500\n");
  await start("amount", "range");
  await field("At least").fill("");
  await field("At most").fill("1.235");
  await expect(counts).toContainText("1 of 4 rows");
});

test("the keyboard returns to the tab that a cell's menu opened", async ({ app, page }) => {
  const { cell, field } = rulesOf(app, page);
  await app.open(ORDERS);
  await page.getByRole("tab", { name: "Gaps" }).click();
  await cell("-3").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Add a rule…" }).click();
  await expect(field("Column")).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("tab", { name: "Rules", selected: true })).toBeFocused();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the rules and their editors in the ${colorScheme} theme`, async ({
    app,
    page,
  }) => {
    test.slow();
    const { start, cell, field, lines } = rulesOf(app, page);
    await page.emulateMedia({ colorScheme });
    await app.open(ORDERS);
    await start("contact", "format");
    await app.button("Add rule").click();
    await expect(lines).toHaveText([/1 of 6 rows/]);
    await cell("nobody").click();
    await app.button("Record").click();
    await expect(page.getByRole("region", { name: "Record" })).toContainText("Invalid: must be an email address");
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("button", { name: /^Edit: / }).click();
    for (const check of ["allowed", "pattern", "unique", "reference"]) {
      await field("Must").selectOption(check);
      await expect(page.locator("[aria-label=Counts][aria-busy=true]")).toHaveCount(0);
      expect.soft(await seriousFaults(page, "[data-testid=tabs]"), check).toEqual([]);
    }
  });
}
