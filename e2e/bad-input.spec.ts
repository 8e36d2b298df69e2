import { appendFileSync } from "node:fs";
import { expect, SALES, test } from "./workbench.ts";

async function openTuned(app) {
  const path = await app.open(SALES);
  await app.weight("customer").fill("0");
  await expect(app.score).toHaveText("72.0%");
  return path;
}

for (const [name, content, cause] of [
  ["empty.csv", "", "The file is empty"],
  ["scan.csv", "%PDF-1.7\n\0\0\0", "is a PDF"],
  ["program.csv", Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * 37) % 256)), "binary data"],
  ["bad.recipe.json", '{"version":1,"stpes":[]}', 'unknown key "stpes"'],
]) {
  test(`${name} is refused, and the open work stays @main`, async ({ app }) => {
    await openTuned(app);
    await app.pick(app.file(content, name));
    await expect(app.alert).toContainText(cause);
    await expect(app.score).toHaveText("72.0%");
    await expect(app.rowNumbers()).toHaveCount(5);
  });
}

test("a recipe under which the file cannot be read says so, and can be undone", async ({ app }) => {
  await openTuned(app);
  await app.pick(app.file('{"version":1,"read":{"skipRows":99}}', "other.recipe.json"));
  await expect(app.alert).toContainText("after its first 99 lines");
  await app.button("Undo").click();
  await expect(app.alert).toHaveCount(0);
  await expect(app.weight("customer")).toHaveValue("0");
  await expect(app.score).toHaveText("72.0%");
});

test("a quote that never closes names its line, and can be read as text", async ({ app }) => {
  await app.pick(app.file('id,memo\n1,fine\n2,"oops\n3,\n'));
  await expect(app.alert).toContainText("line 3");
  await app.button("Read quotes as text").click();
  await expect(app.score).toHaveText("83.3%");
});

test("a file that changed on disk is opened again under the same recipe", async ({ app, page }) => {
  const path = await openTuned(app);
  // A browser compares modification times by the second.
  await page.waitForTimeout(1100);
  appendFileSync(path, "T6,C1,north,2024-03-03 10:00,1,ok\r\n");
  await app.grid.getByRole("gridcell", { name: "T2" }).click();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.alert).toContainText("changed");
  const chooser = page.waitForEvent("filechooser");
  await app.button("Open it again…").click();
  await (await chooser).setFiles(path);
  await expect(app.score).toHaveText("76.7%");
});

test("a dead worker is reported, and the recipe outlives it @main", async ({ app, page }) => {
  await openTuned(app);
  for (const worker of page.workers()) await worker.evaluate(() => void setTimeout(() => self.close()));
  await expect(app.alert).toContainText("Your recipe is kept");
  await app.button("Read the file again").click();
  await app.weight("note").fill("0");
  await expect(app.score).toHaveText("85.0%");
});

test("a long load shows progress and can be cancelled", async ({ app, page }) => {
  await openTuned(app);
  // A blob that repeats one piece is gigabytes long and takes no memory.
  await page.evaluate(() => {
    const piece = new Blob(["1,x\n2,\n".repeat(200_000)]);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["n,v\n", ...Array(3000).fill(piece)], "huge.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.getByText("75.0% complete so far")).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await app.weight("note").fill("0");
  await expect(app.score).toHaveText("85.0%");
});
