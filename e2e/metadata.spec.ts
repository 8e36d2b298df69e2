import { socrataView, startPortal } from "../src/testing/portal.ts";
import { expect, test } from "./workbench.ts";

test("the page shows which metadata describes which file, and lets it be changed", async ({ app, page }) => {
  const [older, newer] = [2023, 2024].map((year) => [
    app.file("id,fee\na,1\n", `fees.${year}.csv`),
    app.file(JSON.stringify({ title: `Fees of ${year}`, publisher: "Office" }), `fees.${year}.json`),
  ]);
  await app.pick([...older, ...newer]);
  await expect(page.getByText("Fees of 2024 · fees.2024.json")).toBeVisible();
  await app.button("Metadata files…").click();
  await expect(page.getByRole("dialog").locator("option:checked")).toHaveText(["fees.2023.json", "fees.2024.json"]);
  await page.getByLabel("Metadata of fees.2023.csv").selectOption("No metadata file");
  await page.getByLabel("Metadata of fees.2024.csv").selectOption("fees.2023.json");
  await app.button("Apply").click();
  await app.radio("Side by side").check();
  await expect(page.getByRole("table", { name: "Data sets side by side" }).getByRole("rowheader")).toHaveText([
    "fees.2023.csv",
    "Fees of 2023",
    "Pooled",
  ]);
});

test("a link that is opened again replaces its copy", async ({ app, page }) => {
  const rows = [{ id: "1" }];
  const portal = await startPortal({ "aaaa-0001": { view: socrataView({ id: "number" }), rows } });
  await page.getByRole("button", { name: "Open from a link" }).click();
  await page.getByLabel("Links").fill(`${portal.origin}/d/aaaa-0001`);
  await app.button("Fetch").click();
  await expect(app.rowNumbers()).toHaveCount(1);
  rows.push({ id: "2" });
  await app.radio("Side by side").check();
  await app.button("Add from a link…").click();
  await page.getByLabel("Links").fill(`${portal.origin}/resource/aaaa-0001.json`);
  await app.button("Fetch").click();
  await expect(app.rowNumbers()).toHaveCount(2);
  await expect(page.getByRole("table", { name: "Data sets side by side" }).getByRole("rowheader")).toHaveCount(1);
  portal.close();
});
