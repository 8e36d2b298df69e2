import { readFileSync } from "node:fs";
import { expect, test } from "./workbench.ts";

const OUTAGE = "2025-04-09";

const openTimeline = (page) => page.getByRole("tab", { name: "Timeline" }).click();
const verdicts = (page) => page.getByRole("list", { name: "Verdicts" }).getByRole("listitem");

async function saved(page, app, item) {
  const [download] = await Promise.all([page.waitForEvent("download"), app.menu(/^Save$/, item)]);
  return readFileSync(await download.path(), "utf8");
}

test("finds the retail sample's outage, and exports without it", async ({ page, app }) => {
  await page.getByRole("button", { name: "Try the retail" }).click();
  await openTimeline(page);
  await expect(verdicts(page)).toHaveText([/2025-04-09.*17 rows; \d+ to \d+ expected on a Wednesday/]);
  await app.button(OUTAGE).click();
  await expect(page.getByText("17 rows shown")).toBeVisible();

  const rowsOf = async (item) => (await saved(page, app, item)).trim().split("\n").slice(1);
  const [passing, held] = [await rowsOf("Passing periods"), await rowsOf("Held rows and rows without a timestamp")];
  expect([passing, held].map((rows) => rows.filter((row) => row.includes(OUTAGE)).length)).toEqual([0, 17]);
  expect(passing.length + held.length).toBe(24_293);
  const { periods } = JSON.parse(await saved(page, app, "Audit report"));
  expect(periods.filter(({ status }) => status === "fail")).toMatchObject([{ period: OUTAGE, rows: 17 }]);
});

test("rules apply at once, and a known event is accepted with a note", async ({ page, app }) => {
  await page.getByRole("button", { name: "Try the retail" }).click();
  await openTimeline(page);
  await app.button(`Accept ${OUTAGE}`).click();
  await page.getByLabel("Why it is accepted").fill("Stocktaking");
  await page.keyboard.press("Enter");
  await expect(verdicts(page)).toHaveText([/accepted: Stocktaking/]);
  await page.getByLabel("Min. rows").fill("1000");
  await page.keyboard.press("Enter");
  await expect(page.getByText("62 of 63 periods fail")).toBeVisible();
});

test("a date and a time combine, a late period is pending, and a column is summed", async ({ page, app }) => {
  await app.open("date,clock,qty\n2024-03-01,09:10,2\n2024-03-01,09:50,3\n2024-03-01,10:05,4\n");
  await openTimeline(page);
  await page.getByLabel("Period", { exact: true }).selectOption("hour");
  await page.getByTitle("Zone, as-of time and lateness").click();
  await page.getByLabel("Time of day").selectOption("clock");
  await page.getByLabel("As of", { exact: true }).fill("2024-03-01T10:30");
  await page.getByLabel("Zone", { exact: true }).focus();
  await page.keyboard.press("Escape");
  await expect(verdicts(page)).toHaveText([/2024-03-01 10:00pending1 row so far/]);
  await page.getByLabel("Metric per period").selectOption("qty");
  await page.getByLabel("Measure").selectOption("sum");
  await expect(page.getByTestId("figure-chart").locator("[data-status] title")).toHaveText([/sum 5$/, /sum 4$/]);
});

test("a column of milliseconds since 1970 is offered as the time", async ({ page, app }) => {
  const rows = [1, 2, 3, 4, 5, 6].map((day) => `${day},${Date.UTC(2024, 2, day, 12)}\n`);
  await app.open(`id,at\n${rows.join("")}`);
  await openTimeline(page);
  await expect(page.getByText("2024-03-01 to 2024-03-06")).toBeVisible();
  await app.button("Read “at” as milliseconds since 1970").click();
  await expect(page.getByText("0 of 6 periods fail")).toBeVisible();
});
