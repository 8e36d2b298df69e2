import { expect, SALES, test } from "./workbench.ts";

const openPanel = (page) => page.getByRole("button", { name: "How it was read" }).click();
const parsed = (page) => page.getByRole("group", { name: "The first rows as read" });

test("a wrong guess is put right in the panel, beside the raw lines @main", async ({ app, page }) => {
  await app.open(Buffer.from("town~fee\nR\xEEga~5\nCali~\n", "latin1"));
  await openPanel(page);
  await expect(page.getByRole("list", { name: "The first lines as saved" }).getByRole("listitem")).toHaveText([
    "town~fee",
    "Rîga~5",
    "Cali~",
  ]);
  for (const [setting, value] of [
    ["Delimiter", "~"],
    ["Encoding", "iso-8859-13"],
  ]) {
    await page.getByLabel(setting, { exact: true }).selectOption("other");
    await page.keyboard.type(value);
    await page.keyboard.press("Enter");
  }
  await expect(parsed(page).getByRole("cell")).toHaveText(["Rīga", "5", "Cali", "empty"]);

  await page.getByLabel("Header rows").fill("0");
  await page.keyboard.press("Enter");
  await expect(parsed(page).getByRole("columnheader")).toHaveText(["column_1", "column_2"]);
  await app.button("Detect again: Header rows").click();
  await expect(parsed(page).getByRole("columnheader")).toHaveText(["town", "fee"]);

  await page.keyboard.press("Escape");
  await app.button("Export").click();
  expect(JSON.parse((await app.download("Save recipe")).text).read).toEqual({
    delimiter: "~",
    encoding: "iso-8859-13",
  });
});

test("warnings are counted, name their lines, lead to their rows and offer a remedy", async ({ app, page }) => {
  await app.open(`Stock\n\nitem,kg\n${"salt,2\n".repeat(500)}rice\n${"oats,7\n".repeat(500)}Total,4500\n`);
  await expect(page.getByRole("button", { name: "How it was read" })).toContainText("3 warnings");
  await openPanel(page);
  const panel = page.getByRole("dialog");
  await expect(panel).toContainText("1 row has fewer cells than the table's 2 columns (line 504)");
  await panel.getByRole("button", { name: "Skip it" }).click();
  await expect(panel).toContainText("1,001 rows");
  await panel.getByRole("button", { name: "Go to row 501" }).click();
  await expect(app.grid.getByRole("gridcell", { selected: true })).toHaveText("rice");
});

test("a setting under which the file cannot be read stays as typed, says why, and blocks the export", async ({
  app,
  page,
}) => {
  await app.open(`n,v\n${"1,x\n".repeat(32)}2,\n`);
  await openPanel(page);
  const lines = page.getByRole("spinbutton", { name: "Lines above the table" });
  await lines.selectText();
  await page.keyboard.type("44\n");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("after its first 44 lines");
  await expect(lines).toHaveValue("44");
  await page.keyboard.press("Escape");
  await app.button("Export").click();
  await expect(app.button("Download")).toBeDisabled();
  await page.getByRole("dialog").getByRole("button", { name: "Go back" }).click();
  await expect(app.button("Download")).toBeEnabled();
  await expect(app.radio("Kept (33)")).toBeVisible();
});

test("a weight follows its column when the encoding is corrected", async ({ app, page }) => {
  await app.open("año,kg\n1,\n2,3\n");
  await openPanel(page);
  await page.getByLabel("Encoding").selectOption({ label: "Windows-1252" });
  await page.keyboard.press("Escape");
  await page.getByLabel("aÃ±o: exact weight").fill("3");
  await page.keyboard.press("Enter");
  await expect(app.score).toHaveText("87.5%");
  await openPanel(page);
  await app.button("Detect again: Encoding").click();
  await page.keyboard.press("Escape");
  await expect(app.weight("año")).toHaveValue("3");
  await expect(app.score).toHaveText("87.5%");
  await expect(page.getByRole("slider", { name: /^Weight of/ })).toHaveCount(2);
});

test("each open file has its own recipe, and a copy leaves the read settings behind", async ({ app, page }) => {
  await app.pick([app.file(SALES, "march.csv"), app.file(`${SALES}T6,,north,,1,\r\n`, "april.csv")]);
  await app.radio(/^Open separately/).check();
  await app.button("Open separately").click();
  await expect(page).toHaveTitle("april.csv – Lacuna");
  await app.weight("customer").fill("0");
  await openPanel(page);
  await page.getByLabel("Footer rows").fill("1");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(app.score).toHaveText("72.0%");
  await app.menu("april.csv", "march.csv");
  await expect(app.score).toHaveText("70.0%");

  await app.menu("march.csv", "Copy recipe…");
  await app.button("Copy").click();
  await expect(app.score).toHaveText("72.0%");
  await expect(app.rowNumbers()).toHaveCount(5);
  await app.button("Undo").click();
  await expect(app.score).toHaveText("70.0%");
  await app.menu("march.csv", "Close this file");
  await expect(app.score).toHaveText("72.0%");
});
