import { readFileSync } from "node:fs";
import { expect, test } from "./workbench.ts";

const ORDERS = "id,zip,qty\nA1,02134,2\nA2,=1+1,5\nA3,,-1\nA1,98122,3\nA5,10115,\nA6,10117,4\n";
const RECIPE = {
  version: 1,
  key: ["id"],
  rules: [
    { check: "pattern", column: "zip", pattern: "^[0-9]{5}$" },
    { check: "range", column: "qty", min: 0 },
    { check: "unique", columns: ["id"] },
  ],
  steps: [{ op: "dropRows", below: 1 }],
};

async function openOrders(app) {
  const path = await app.open(ORDERS);
  await app.pick(app.file(JSON.stringify(RECIPE), "orders.recipe.json"));
  await expect(app.score).toContainText("72.2%");
  return path;
}

test("Export gives the command's violations, and its rejected rows with reasons", async ({ app, page }) => {
  const path = await openOrders(app);
  await app.button("Export").click();
  await app.radio("Violations").click();
  const violations = await app.download();
  expect(violations.name).toBe("sales-violations.csv");
  await app.radio(/^Rejected \(/).click();
  await page.getByRole("checkbox", { name: "Say why each row was rejected" }).check();
  const rejected = await app.download();
  expect(rejected.text).toContain("A3,,-1,3,Step 1 (drop rows): missing zip; invalid qty\n");

  const saved = app.file((await app.download("Save recipe")).bytes, "saved.json");
  expect(() => app.command("check", path, "--recipe", saved, "--violations", app.path("v.csv"))).toThrow();
  app.command("clean", path, "--recipe", saved, "--out", app.path("k.csv"), "--rejected", app.path("r.csv"));
  expect(violations.bytes).toEqual(readFileSync(app.path("v.csv")));
  expect(rejected.bytes).toEqual(readFileSync(app.path("r.csv")));

  await page.getByRole("button", { name: "More" }).click();
  await expect(page.getByRole("menu")).toContainText("with its missing-value markers, patterns and limits.");
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForTimeout(400);
});

test("the Spark SQL judges the rules", async ({ app, page }) => {
  await openOrders(app);
  await app.button("Export").click();
  await app.menu("More", "Spark SQL…");
  await expect(page.getByLabel("SQL", { exact: true })).toHaveValue(/-- qty is at least 0[^]*AS broken_3/);
});

test("Fix first counts invalid cells, and leads to their rows", async ({ app, page }) => {
  await openOrders(app);
  await page.getByRole("tab", { name: "Gaps" }).click();
  await page
    .getByLabel("Columns by gain")
    .getByRole("button", { name: /zip.*1 gap, 1 invalid/ })
    .click();
  await expect(app.rowNumbers()).toHaveText(["2", "3"]);
});

test("Export says which rule it cannot check", async ({ app, page }) => {
  await app.open(ORDERS);
  const rules = [{ name: "Known zip", check: "reference", column: "zip", file: "zips.csv", key: "zip" }];
  await app.pick(app.file(JSON.stringify({ version: 1, rules }), "orders.recipe.json"));
  await expect(page.getByText("Opened the recipe")).toBeVisible();
  await app.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText('The rule "Known zip" is left out.');
});
