import { expect, test } from "./workbench.ts";

test("a second table is reported, and can be read instead", async ({ app, page }) => {
  await app.open("item,kg,bin\nsalt,2,A\nrice,5,B\noats,7,C\n\nday,sold\n2024-01-05,4\n2024-01-06,\n");
  await expect(app.score).toHaveText("100.0%");
  await page.getByRole("button", { name: "How it was read" }).click();
  const panel = page.getByRole("dialog");
  await expect(panel).toContainText("Another table starts on line 6");
  await panel.getByRole("button", { name: "Read the second table" }).click();
  await expect(panel).toContainText("2 rows");
  await page.keyboard.press("Escape");
  await expect(app.score).toHaveText("75.0%");
});

test("a summary opens in the context that it was saved in", async ({ app }) => {
  const summary = {
    lacuna: "summary",
    version: 1,
    rows: 1,
    read: { format: "parquet", encoding: "utf-8", delimiter: null, decimal: "." },
    recipe: { version: 1, contexts: [{ name: "First" }, { name: "Second", weights: { a: 3 } }] },
    context: "Second",
    lacking: [{ name: "b", label: "b", type: "text" }],
    columns: [{ name: "a", type: "text", markers: [] }],
    patterns: [["P", 1]],
  };
  await app.pick(app.file(JSON.stringify(summary), "a.summary.json"));
  await expect(app.score).toHaveText("75.0%");
});
