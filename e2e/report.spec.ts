import { expect, test } from "./workbench.ts";

const long = (at) => "A Very Long Survey Question ".repeat(6) + at;

test("the fullest first page fits one sheet and a phone @main", async ({ app, page, context }) => {
  const names = Array.from({ length: 9 }, (_, at) => long(at));
  const rows = Array.from({ length: 300 }, (_, row) => [
    `2024-01-${String(1 + (row % 28)).padStart(2, "0")}`,
    ...names.map((_name, at) => (row % (3 + (at % 3)) === 0 ? "" : row)),
  ]);
  await app.open([["date", ...names], ...rows].join("\n"), `${long(0)}.csv`);
  const rules = names.map((column) => ({ check: "range", column, max: 100 }));
  const contexts = [{ name: long(1), weights: { date: 2 } }];
  await app.pick(
    app.file(JSON.stringify({ version: 1, rules, contexts, audit: { column: "date", minRows: 11 } }), "r.recipe.json"),
  );
  await expect(page.getByRole("button", { name: /^Context.*Very Long/ })).toBeVisible();

  await app.button("Export").click();
  await app.button("Report…").click();
  await page.getByRole("checkbox", { name: /open-data metrics/ }).check();
  const { text } = await app.download("Download HTML");

  const reader = await context.newPage();
  await reader.setViewportSize({ width: 390, height: 800 });
  await reader.goto(`file://${app.file(text, "report.html")}`);
  await expect(reader.locator(".verdict")).toContainText("fails all 9 of its rules, and 8 of 28 days");
  expect(await reader.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await reader.evaluate(() => document.querySelectorAll(".details, footer").forEach((part) => part.remove()));
  for (const format of ["A4", "Letter"])
    expect(String(await reader.pdf({ format })).match(/\/Type \/Page\b/g), format).toHaveLength(1);
});
