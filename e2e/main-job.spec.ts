import { readFileSync } from "node:fs";
import { expect, SALES, test } from "./workbench.ts";

const CLEANED =
  "id,customer,store,sold_at,qty\r\nT1,C7,north,2024-03-01 09:00,2\r\nT2,,north,2024-03-01 09:30,1\r\n" +
  '"T5",C7,Bogotá,2024-03-02 10:00,03\r\n';

async function tuneForForecast(app, page) {
  const path = await app.open(SALES);
  await expect(app.score).toHaveText("70.0%");
  await app.drag(app.weight("customer"), 0);
  await expect(app.score).toHaveText("72.0%");
  await app.button("Require sold_at").click();
  await expect(app.score).toHaveText("60.0%");
  await app.drag(app.threshold, 0.7);
  await expect(app.kept).toHaveText("keeps 3 of 5 rows");
  await page.getByRole("slider", { name: "Minimum column fill" }).fill("0.5");
  await expect(page.getByTestId("dropped-columns")).toHaveText("drops 1 column: note");
  return path;
}

/** The save dialog cannot be driven, so it answers with a real file of the browser's private file system. */
const answerSaveDialog = (page, name) =>
  page.evaluate((name) => {
    window.showSaveFilePicker = async () => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
      // As Chromium does with the file that is picked.
      await (await handle.createWritable()).close();
      return handle;
    };
  }, name);

const savedText = (page, name) =>
  page.evaluate(
    async (name) => (await (await (await navigator.storage.getDirectory()).getFileHandle(name)).getFile()).text(),
    name,
  );

test("a file is tuned, downloaded, and cleaned the same way by the command @main", async ({ app, page }) => {
  const path = await tuneForForecast(app, page);
  await expect(page.locator('[data-bin="16"]')).toHaveAttribute("data-count", "2");
  await app.radio("Rejected").check();
  await expect(app.rowNumbers()).toHaveText(["3", "4"]);

  await app.button("Export").click();
  await expect(page.getByRole("row", { name: "Rows 5 3 2" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Missing cells 9 1 8" })).toBeVisible();
  expect(await app.download()).toMatchObject({ name: "sales-clean.csv", text: CLEANED });
  await app.radio("Rejected (2)").check();
  const rejected = await app.download();
  expect(rejected.text).toBe(
    "id,customer,store,sold_at,qty,note\r\nT3,C9,south,null,4,\r\nT4,,,2024-03-01 11:00,,\r\n",
  );

  const recipe = app.file((await app.download("Save recipe")).text, "recipe.json");
  app.command("clean", path, "--recipe", recipe, "--out", app.path("kept.csv"), "--rejected", app.path("rejected.csv"));
  expect(readFileSync(app.path("kept.csv"), "utf8")).toBe(CLEANED);
  expect(readFileSync(app.path("rejected.csv"), "utf8")).toBe(rejected.text);
  const { score } = JSON.parse(app.command("score", path, "--recipe", recipe, "--json"));
  await page.keyboard.press("Escape");
  await expect(app.score).toHaveAttribute("data-mean", String(score.mean));
});

test("the save dialog gets the same bytes, and score columns when asked @main", async ({ app, page }) => {
  await tuneForForecast(app, page);
  await answerSaveDialog(page, "forecast.csv");
  await app.button("Export").click();
  await app.button("Save as…").click();
  await expect(page.getByText("Wrote 3 rows and 5 columns to forecast.csv")).toBeVisible();
  expect(await savedText(page, "forecast.csv")).toBe(CLEANED);

  await page.getByRole("checkbox", { name: "Add score columns" }).check();
  const lines = (await app.download()).text.split("\r\n");
  expect(lines[0]).toBe("id,customer,store,sold_at,qty,complete_fields,completeness_score");
  expect(lines[2]).toBe("T2,,north,2024-03-01 09:30,1,4,1.000");
});

test("picking the open file in the save dialog leaves it as it was @main", async ({ app, page }) => {
  await page.evaluate(async (text) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("sales.csv", { create: true });
    await new Blob([text]).stream().pipeTo(await handle.createWritable());
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(await handle.getFile());
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, SALES);
  await app.threshold.fill("0.8");
  await answerSaveDialog(page, "sales.csv");
  await app.button("Export").click();
  await app.button("Save as…").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("never replaces its own input");
  expect(await savedText(page, "sales.csv")).toBe(SALES);
});

test("a browser without a save dialog downloads, and an untouched file comes back identical @main", async ({
  app,
  page,
}) => {
  await page.evaluate(() => (window.showSaveFilePicker = undefined));
  await app.open(`\uFEFF${SALES}`);
  await app.button("Export").click();
  await expect(app.button("Save as…")).toHaveCount(0);
  expect((await app.download()).bytes).toEqual(Buffer.from(`\uFEFF${SALES}`));
});

test("pasted cells open, and so does the sample with its forecast context @main", async ({ app, page }) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "item\tkg\nsalt\t2\nrice\t\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(app.score).toHaveText("75.0%");
  await app.menu(/^Open$/, "Retail sample");
  await expect(app.score).toHaveText("95.2%");
  await app.menu("Context", "Demand forecast");
  await expect(app.weight("customer_id")).toHaveValue("0");
  await expect(app.button("Require timestamp")).toHaveAttribute("aria-pressed", "true");
});

test("at every stop of a drag, there and back, the score is that of the weight @main", async ({ app, page }) => {
  await app.open("a,b\n1,\n1,\n1,1\n1,\n");
  const box = await app.weight("b").boundingBox();
  const moveTo = (share) => page.mouse.move(box.x + 7 + share * (box.width - 14), box.y + box.height / 2);
  await moveTo(1);
  await page.mouse.down();
  for (const share of [0.95, 0.9, 0.8, 0.3, 0.2, 0.25, 0.8, 0]) {
    await moveTo(share);
    const weight = Number(await app.weight("b").inputValue());
    expect(weight).toBeCloseTo(share, 1);
    await expect
      .poll(async () => Number(await app.score.getAttribute("data-mean")))
      .toBeCloseTo((1 + weight / 4) / (1 + weight), 10);
  }
  await page.mouse.up();
});
