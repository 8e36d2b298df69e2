import { expect, seriousFaults, test } from "./workbench.ts";

const lines = (header, count, row) => `${[header, ...Array.from({ length: count }, (_, at) => row(at))].join("\n")}\n`;
const storeOf = (at) => ["north", "south", "east"][at % 3];

const MARCH = lines("order_id,store,Unit Fee,email", 300, (at) => `A${at},${storeOf(at)},${at % 7}.50,m${at}@x.org`);
/** It lacks the first 10 orders, has 20 new ones and 50 without an email, and writes its fees in another way. */
const APRIL = lines("order_id;store;unit_fee;email", 310, (line) => {
  const at = line + 10;
  return `A${at};${storeOf(at)};${at === 12 ? "9,9" : `${at % 7},5`};${at >= 100 && at < 150 ? "" : `m${at}@x.org`}`;
});

async function compare(app, page) {
  await app.open(MARCH, "march.csv");
  await expect(page.getByRole("tab", { name: "Compare" })).toHaveCount(0);
  await app.open(APRIL, "april.csv");
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.getByTestId("verdict")).toContainText('fell from 100.0% to 96.0% because of "email"');
}

test("compares two deliveries, down to the changed cells @main", async ({ app, page }) => {
  await compare(app, page);
  const parts = page.getByRole("list", { name: "Parts in the change of score" });
  await expect(parts).toContainText("email");
  await expect(app.radio("Changed 50")).toBeChecked();
  await expect(app.button("20 added, 10 removed and 50 changed")).toBeVisible();

  await app.button("Accept that Unit Fee is now unit_fee").click();
  await app.button("unit_fee 1").click();
  await expect(page.getByRole("table", { name: "Changed rows" }).getByRole("row").nth(1)).toContainText(
    "A125.50 → 9,9",
  );
  expect(await seriousFaults(page, "[data-testid=comparison]")).toEqual([]);

  await app.button("Export changes").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  const changes = Buffer.concat(await (await download.createReadStream()).toArray())
    .toString()
    .trimEnd()
    .split("\n");
  expect(download.suggestedFilename()).toBe("march-to-april-changes.csv");
  expect(changes.slice(0, 2)).toEqual(["key,change,column,old,new", 'A12,changed,unit_fee,5.50,"9,9"']);
  expect(changes).toHaveLength(1 + 51 + 20 + 10);
  expect((await app.download("Save as HTML")).text).toContain("fell from 100.0% to 96.0%");

  await app.button("Show the rows").click();
  await expect(app.rowNumbers().first()).toHaveText("91");

  await app.weight("email").fill("0");
  await expect(page.getByTestId("verdict")).toContainText("stayed at 100.0%");
  await app.button("Swap old and new").click();
  await expect(app.button("10 added, 20 removed and 51 changed")).toBeVisible();

  await app.menu("april.csv", "march.csv");
  await expect(app.weight("email")).toHaveValue("1");
  await expect(page.getByTestId("verdict")).toContainText("rose from 96.0% to 100.0%");
});

test("compares a combined table with a summary, for the parts that need no rows", async ({ app, page }) => {
  app.command("score", app.file(MARCH, "march.csv"), "--summary", app.path("march.summary.json"));
  await app.pick(app.path("march.summary.json"));
  await expect(page).toHaveTitle(/march/);
  const [header, ...rows] = APRIL.split(/(?<=\n)/);
  await app.pick(
    [0, 1].map((half) => app.file(header + rows.slice(155 * half, 155 * (half + 1)).join(""), `april-${half}.csv`)),
  );
  await page.getByRole("button", { name: /^Combine/ }).click();
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText('Missing values in "email" rose');
  await expect(page.getByTestId("comparison")).toContainText("The old delivery is a summary");
  await expect(page.getByRole("region", { name: "Rows by key" })).toHaveCount(0);
  await app.button("Accept that Unit Fee is now unit_fee").click();
  await expect(page.getByTestId("verdict")).not.toContainText("renamed");
});

test("refuses a key that repeats, and outlasts the other file's worker and its closing", async ({ app, page }) => {
  await compare(app, page);
  await app.button("Key: order_id").click();
  await page.getByRole("checkbox", { name: "order_id", exact: true }).click();
  await page.getByRole("checkbox", { name: "store", exact: true }).click();
  await page.keyboard.press("Escape");
  await expect(app.alert).toContainText('not unique in march.csv: rows 1 and 4 both have "north"');

  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByText("march.csv cannot be compared")).toBeVisible();
  await app.button("Read the file again").click();
  await expect(page.getByTestId("verdict")).toContainText("fell from 100.0%");
  await expect(page).toHaveTitle("april.csv – Lacuna");

  await app.menu("april.csv", "Close this file");
  await expect(page.getByRole("tab", { name: "Overview" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("tab", { name: "Compare" })).toHaveCount(0);
});

test("gives no verdict on files with no column in common", async ({ app, page }) => {
  await app.open(MARCH, "march.csv");
  await app.open("code,name\nCO,\nOR,Oregon\n", "states.csv");
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.getByTestId("verdict")).toContainText("no column in common");
  await expect(page.getByTestId("comparison")).not.toContainText("score");
});

test("a comparison asks for the file that a rule looks values up in, and goes on with it", async ({ app, page }) => {
  await compare(app, page);
  const rules = [{ check: "reference", column: "store", file: "lists/stores.csv", key: "store" }];
  await app.pick(app.file(JSON.stringify({ version: 1, rules }), "recipe.json"));
  await expect(page.getByTestId("comparison")).toContainText('"lists/stores.csv", which is not open');
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open the file…").click()]);
  await chooser.setFiles(app.file("store,size\nnorth,1\nsouth,2\n", "stores.csv"));
  // A third of the stores are not listed, in one column of four.
  await expect(page.getByTestId("verdict")).toContainText("fell from 91.7% to 87.7%");
});
