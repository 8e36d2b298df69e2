import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js";
import { expect, SALES, test } from "./workbench.ts";

const firstRow = (app) => app.grid.getByRole("row").nth(1).getByRole("gridcell");
const FIRST_SALE = ["1.000", "6/6", "T1", "C7", "north", "2024-03-01 09:00", "2", "gift, wrapped"];

for (const format of ["tsv", "jsonl", "json", "xlsx", "parquet"]) {
  test(`${format} is exported as the command writes it, and opens under any name @main`, async ({ app, page }) => {
    const path = await app.open(SALES);
    await app.button("Export").click();
    await page.getByLabel("Format").selectOption(format);
    const { name, bytes } = await app.download();
    expect(name).toBe(`sales-clean.${format}`);
    app.command("clean", path, "--out", app.path(name));
    if (format !== "xlsx") expect(bytes).toEqual(readFileSync(app.path(name)));
    await page.keyboard.press("Escape");

    for (const [content, opened] of [
      [bytes, "from-page.dat"],
      [readFileSync(app.path(name)), "from-command.dat"],
    ]) {
      await app.open(content, opened);
      await expect(app.score).toHaveText("70.0%");
      await expect(firstRow(app)).toHaveText(FIRST_SALE);
    }
  });
}

async function zipped(text) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  await zip.add("export/sales.csv", new TextReader(text));
  return Buffer.from(await (await zip.close()).arrayBuffer());
}

for (const [shown, make] of Object.entries({
  gzip: gzipSync,
  zip: zipped,
  "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
})) {
  test(`${shown} opens`, async ({ app, page }) => {
    await app.open(await make(SALES));
    await expect(firstRow(app)).toHaveText(FIRST_SALE);
    await expect(page.getByRole("button", { name: "How it was read" })).toContainText(shown);
  });
}

test("Shift_JIS opens", async ({ app }) => {
  // The guess is statistical, so it needs more than a word or two.
  const rows = Buffer.from("938c8b9e82cc93582c310a91e58de382cc82a8935882c582b72c320a".repeat(10), "hex");
  await app.open(Buffer.concat([Buffer.from("town,n\n"), rows]));
  await expect(firstRow(app).nth(2)).toHaveText("東京の店");
});

test("absent fields, nulls and NaN are told apart", async ({ app, page }) => {
  await app.open('{"id":1,"x":null}\n{"id":2}\n{"id":3,"x":NaN}\n{"id":4,"x":""}\n', "events.jsonl");
  await expect(page.locator('[data-column="x"]')).toContainText(
    "1 absent · 1 null · 1 empty or missing value · 1 NaN, not missing",
  );
  await expect(app.grid.locator('[data-slot="1"]')).toHaveText(["null", "absent", "NaN", "empty"]);
  await expect(app.score).toHaveText("62.5%");
});
