import { readFileSync } from "node:fs";
import { expect, SALES, test } from "./workbench.ts";

const PATTERNS = [
  ["PPP", 6_000_000_001],
  ["PMP", 2_999_999_999],
  ["PMM", 1_000_000_000],
];
const DAYS = Array.from({ length: 20 }, (_, at) => `2024-03-${String(at + 1).padStart(2, "0")}`);
/** Each day has a twentieth of the rows, but all that lack the amount fall on the 9th and 10th. */
const SUMMARY = {
  lacuna: "summary",
  version: 1,
  rows: 1e10,
  read: { format: "parquet", encoding: "utf-8", delimiter: null, decimal: "." },
  recipe: { version: 1, missing: ["tbd"], audit: { column: "day", minScore: 0.5 } },
  columns: ["day", "customer", "amount"].map((name) => ({ name, type: "text", markers: ["tbd"] })),
  patterns: PATTERNS,
  times: {
    undated: 0,
    strays: 0,
    periods: DAYS.map((day, at) => [day, `${day}T00:00:00.000Z`, [[at === 8 || at === 9 ? 2 : Number(at > 13), 5e8]]]),
  },
};

test("weights are tuned on a summary of ten billion rows @main", async ({ app, page }) => {
  await app.pick(app.file(JSON.stringify(SUMMARY), "sales.summary.json"));
  await expect(app.score).toHaveText("83.3%");
  await expect(page.getByRole("region", { name: "Row viewer" })).toContainText("summary of 10,000,000,000 rows");
  await app.threshold.fill("0.9");
  await expect(app.kept).toContainText("6,000,000,001");
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.getByText("2 of 20 periods fail")).toBeVisible();
  await app.weight("customer").fill("0");
  await expect(app.score).toHaveText("95.0%");
  await expect(page.getByText("0 of 20 periods fail")).toBeVisible();

  await page.getByRole("tab", { name: "Gaps" }).click();
  await app.radio("Patterns").check();
  await expect(page.getByRole("button", { name: "Missing only customer: 2,999,999,999 rows" })).toBeVisible();
  await app.radio("Contexts").check();
  await expect(page.getByRole("table", { name: "Contexts side by side" })).toContainText("9,000,000,000");
  for (const view of ["Fix first", "Matrix", "Correlations", "Groups"]) {
    await app.radio(view).check();
    await expect(page.getByText("a summary holds only their counts")).toBeVisible();
  }
  for (const name of ["Columns", "Steps", "Open data"]) {
    await page.getByRole("tab", { name }).click();
    await expect(page.getByText("a summary holds only their counts")).toBeVisible();
  }
  await app.button("Missing values").click();
  await expect(page.getByText("A summary cannot change what counts as missing")).toBeVisible();
  await page.keyboard.press("Escape");
  await app.button("Export").click();
  expect(JSON.parse((await app.download("Save recipe")).text)).toMatchObject({
    missing: ["tbd"],
    contexts: [{ weights: { customer: 0 } }],
    steps: [{ op: "dropRows", below: 0.9 }],
  });
  await expect(app.alert).toHaveCount(0);
});

test("Export saves the command's summary, and gives Spark SQL", async ({ app, page }) => {
  const path = await app.open(SALES);
  await app.button("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), app.menu("More", "Summary without values")]);
  app.command("score", path, "--summary", app.path("own.json"));
  expect(readFileSync(await download.path(), "utf8")).toBe(readFileSync(app.path("own.json"), "utf8"));

  await app.menu("More", "Spark SQL…");
  await page.getByLabel("Input").fill("s3a://lake/o'clock");
  await expect(page.getByLabel("SQL", { exact: true })).toHaveValue(
    /path 's3a:\/\/lake\/o\\'clock'[^]*LOCATION 'sales-clean'/,
  );
  expect((await app.download()).name).toBe("sales-clean.sql");
});
