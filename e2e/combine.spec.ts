import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, seriousFaults, test } from "./workbench.ts";

const MONTHS = {
  "cases-march.csv": "Province_State;cases;rate\nHubei;5;0,5\n;6;\n",
  "cases-january.csv": "Province/State,cases,rate\nHubei,1,0.1\nAnhui,2,0.2\n",
  "cases-february.csv": "Province/State,cases,rate\nHubei,3,0.3\nAnhui,4,\n",
};

const write = (app, files) =>
  Object.entries(files).map(([name, text]) => {
    mkdirSync(dirname(app.path(name)), { recursive: true });
    return app.file(text, name);
  });
const byFile = (page) => page.getByRole("list", { name: "Score by file" }).getByRole("listitem");

/** A drop as the system makes it, which alone can hold a folder. */
async function drop(page, files) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

test("three months become one table, with a renamed column joined @main", async ({ app, page }) => {
  const paths = write(app, MONTHS);
  await app.pick(paths);
  await expect(app.radio(/^Combine/)).toBeChecked();
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("cases-*.csv – Lacuna");
  await expect(byFile(page)).toHaveText([/january.*2 rows 75.0%/, /february.*62.5%/, /march.*50.0% semicolon/]);
  expect(await seriousFaults(page)).toEqual([]);

  await app.weight("Province/State").fill("0.5");
  await app.button("Join Province/State and Province_State").click();
  await expect(byFile(page)).toHaveText([/100.0%/, /80.0%/, /70.0%/]);
  await app.button("Undo").click();
  await expect(app.weight("Province/State")).toHaveValue("0.5");
  await app.button("Redo").click();
  await app.weight("rate").fill("0");
  await expect(byFile(page)).toHaveText([/100.0%/, /100.0%/, /83.3%/]);
  await byFile(page).nth(1).getByRole("button").first().click();
  await expect(app.rowNumbers()).toHaveText(["3", "4"]);

  await page.getByLabel("File name as a column").check();
  await expect(app.weight("file")).toHaveValue("0");
  await app.button("How cases-february.csv was read").click();
  await expect(page.getByLabel("The first lines as saved")).toContainText("Hubei,3,0.3");
  await page.getByLabel("Footer rows").fill("1");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(byFile(page)).toHaveText([/2 rows/, /1 row /, /2 rows/]);

  await page.reload();
  await app.pick(paths);
  await app.button("Combine").click();
  await expect(page.getByText("Your recipe for this file is back")).toBeVisible();
  await app.button("Export").click();
  const { name, text } = await app.download();
  expect(name).toBe("cases-clean.csv");
  expect(text.trim().split(/\r?\n/)).toEqual([
    "Province_State,cases,rate,file",
    "Hubei,1,0.1,cases-january.csv",
    "Anhui,2,0.2,cases-january.csv",
    "Hubei,3,0.3,cases-february.csv",
    "Hubei,5,0.5,cases-march.csv",
    ",6,,cases-march.csv",
  ]);
});

test("a dropped folder keeps its partitions, and an unreadable file is left out only when asked", async ({
  app,
  page,
}) => {
  write(app, {
    "lake/day=2024-03-10/part.csv": "id,kg\n3,\n",
    "lake/day=2024-03-02/part.csv": "id,kg\n1,2\n2,3\n",
    "lake/day=2024-03-03/part.parquet": "PAR1 cut short",
    "lake/_temporary/part.csv": "id,kg\n9,9\n",
    "lake/day=2024-03-04/part-0": "",
    "lake/README.md": "# Notes",
  });
  await drop(page, [app.path("lake")]);
  await expect(page.getByRole("dialog", { name: "Open lake" })).toContainText(
    /3 of 5 files.*not data: README.md.*empty: day=2024-03-04.part-0/,
  );
  await app.button("Combine").click();
  await expect(app.alert).toContainText("day=2024-03-03/part.parquet");
  await app.button("Combine without it").click();
  await expect(page.getByLabel("Warnings", { exact: true })).toContainText("day=2024-03-03/part.parquet was left out");
  await expect(app.grid.getByRole("gridcell", { name: /^2024-03/ })).toHaveText([
    "2024-03-02",
    "2024-03-02",
    "2024-03-10",
  ]);

  await expect(byFile(page)).toHaveText([/2 rows/, /1 row /]);
  app.file("id,kg\n3,\n4,5\n", "lake/day=2024-03-10/part.csv");
  await page.getByLabel("File name as a column").check();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open it again…").click()]);
  await chooser.setFiles(app.path("lake"));
  await expect(byFile(page)).toHaveText([/2 rows/, /2 rows/]);
  await expect(app.weight("file")).toBeVisible();
});

test("a Delta table is refused by name, dropped or picked", async ({ app, page }) => {
  write(app, { "lake/_delta_log/0.json": "{}", "lake/a.csv": "id\n1\n" });
  await drop(page, [app.path("lake")]);
  await expect(app.alert).toContainText("a Delta table");
  await app.button("Dismiss").click();
  const opening = page.getByRole("button", { name: "Open a folder" }).click();
  await (await Promise.all([page.waitForEvent("filechooser"), opening]))[0].setFiles(app.path("lake"));
  await expect(app.alert).toContainText("a Delta table");
});

test("Compare opens two files, the older first", async ({ app, page }) => {
  await app.pick(write(app, MONTHS).slice(0, 2));
  await app.radio(/^Compare.*from cases-january.csv to cases-march.csv/).check();
  await app.button("Compare").click();
  await expect(page).toHaveTitle("cases-march.csv – Lacuna");
  await expect(page.getByRole("tab", { name: "Compare" })).toHaveAttribute("aria-selected", "true");
});
