import { readFileSync } from "node:fs";
import { expect, test } from "./workbench.ts";

const OUTAGE = "2025-04-09";

const openTimeline = (page) => page.getByRole("tab", { name: "Timeline" }).click();
const verdicts = (page) => page.getByRole("list", { name: "Verdicts" }).getByRole("listitem");

async function saved(page, app, item) {
  const [download] = await Promise.all([page.waitForEvent("download"), app.menu(/^Save$/, item)]);
  return readFileSync(await download.path(), "utf8");
}

test("finds the retail sample's outage, and exports without it @main", async ({ page, app }) => {
  await page.getByRole("button", { name: "Try the retail" }).click();
  await openTimeline(page);
  await expect(verdicts(page)).toHaveText([/2025-04-09.*17 rows; \d+ to \d+ expected on a Wednesday/]);
  await app.button(OUTAGE).click();
  await expect(page.getByText("17 rows shown")).toBeVisible();

  const rowsOf = async (item) => (await saved(page, app, item)).trim().split("\n").slice(1);
  const [passing, held] = [await rowsOf("Passing periods"), await rowsOf("Held rows and rows without a timestamp")];
  expect([passing, held].map((rows) => rows.filter((row) => row.includes(OUTAGE)).length)).toEqual([0, 17]);
  expect(passing.length + held.length).toBe(24_294);
  const { periods } = JSON.parse(await saved(page, app, "Audit report"));
  expect(periods.filter(({ status }) => status === "fail")).toMatchObject([{ period: OUTAGE, rows: 17 }]);
});

test("rules apply at once, and a known event is accepted with a note", async ({ page, app }) => {
  await page.getByRole("button", { name: "Try the retail" }).click();
  await openTimeline(page);
  await app.button(`Accept ${OUTAGE}`).click();
  await page.keyboard.type("Stocktaking");
  await page.getByLabel("Min. rows").selectText();
  await page.keyboard.type("10", { delay: 150 });
  await expect(page.getByLabel("Min. rows")).toHaveValue("10");
  await verdicts(page).getByRole("button", { name: "Save" }).click();
  await expect(verdicts(page)).toHaveText([/accepted: Stocktaking/]);
  await page.getByLabel("Min. rows").fill("1000");
  await page.keyboard.press("Enter");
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
  await page.keyboard.press("Enter");
  await expect(verdicts(page)).toHaveCount(1);
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Overview" }).click();
  await openTimeline(page);
  expect(JSON.parse(await saved(page, app, "Audit report")).asOf).toBe("2024-03-01T10:30");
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

/** Daily totals from Monday 1 January 2024: nothing at weekends, and a fifth from 4 March on. */
const TOTALS = `day,orders\n${Array.from({ length: 89 }, (_, at) =>
  at % 7 > 4
    ? ""
    : `${new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10)},${(at < 63 ? 1000 : 200) + (at % 4)}\n`,
).join("")}`;

async function savedAudit(app) {
  await app.button("Export").click();
  const { text } = await app.download("Save recipe");
  await app.button("Save recipe").press("Escape");
  return JSON.parse(text).audit;
}

test("the audit on screen is saved with its own file's recipe, and a look is no edit", async ({ page, app }) => {
  await app.open(TOTALS, "first.csv");
  await openTimeline(page);
  await expect(page.getByText(/of 89 periods/)).toBeVisible();
  await expect(app.button("Undo")).toBeDisabled();
  expect(await savedAudit(app)).toEqual({ column: "day", every: "day" });
  await page.getByRole("tab", { name: "Overview" }).click();
  await app.open(TOTALS, "second.csv");
  expect(await savedAudit(app)).toBeUndefined();
});

test("a day that was accepted without a length does not accept its week", async ({ page, app }) => {
  const audit = { column: "day", minRows: 9, accepted: [{ period: "2024-01-08" }] };
  await app.open(TOTALS);
  await app.pick(app.file(JSON.stringify({ version: 1, audit }), "sales.recipe.json"));
  await openTimeline(page);
  await expect(page.getByText("64 of 89 periods fail")).toBeVisible();
  await page.getByLabel("Period", { exact: true }).selectOption("week");
  await app.button("Accept 2024-01-08").click();
  await page.keyboard.press("Enter");
  expect((await savedAudit(app)).accepted).toEqual([
    { period: "2024-01-08", every: "day" },
    { period: "2024-01-08", every: "week" },
  ]);
});

test("counts are added up, and a lasting drop becomes the new normal until it is withdrawn", async ({ page, app }) => {
  await app.open(TOTALS);
  await openTimeline(page);
  await page.getByLabel("Count column").selectOption("add up orders");
  await expect(page.getByText(/^Learned:.*closed at weekends/)).toBeVisible();
  await expect(page.getByText("20 of 89 periods fail")).toBeVisible();
  await app.button("This is the new normal").click();
  await expect(page.getByText("0 of 89 periods fail", { exact: true })).toBeVisible();
  expect((await savedAudit(app)).accepted).toEqual([{ period: "2024-03-04", every: "day", newLevel: true }]);
  await app.button("Withdraw 2024-03-04").click();
  await expect(page.getByText("20 of 89 periods fail")).toBeVisible();
});
