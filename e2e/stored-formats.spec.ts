import { readFileSync } from "node:fs";
import { expect, test } from "./workbench.ts";

const saved = (name, version = "0.1.0") => `fixtures/${version}/${name}`;

async function restoreStorage(page, version) {
  const entries = JSON.parse(readFileSync(saved("storage.json", version), "utf8"));
  await page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
  await page.reload();
}

test("a recipe that 0.1.0 kept in the browser comes back whole, in its context @main", async ({ app, page }) => {
  await restoreStorage(page);
  await app.pick(saved("sales.csv"));
  await expect(page.getByRole("button", { name: /^Context/ })).toContainText("Deliveries");
  await expect(app.score).toHaveText("87.7%");
  await app.menu(/^Context/, "Forecast");
  await app.button("Export").click();
  expect((await app.download()).bytes).toEqual(readFileSync(saved("clean.csv")));
});

test("a recipe that 0.2.0 kept in the browser comes back with its rules and steps @main", async ({ app, page }) => {
  await restoreStorage(page, "0.2.0");
  await app.pick(saved("stores.csv", "0.2.0"));
  await expect(app.score).toHaveText("100.0%");
  await app.pick(saved("orders.csv", "0.2.0"));
  await expect(page.getByRole("button", { name: /^Context/ })).toContainText("Mailing");
  await expect(app.score).toHaveText("96.2%");
  await app.menu(/^Context/, "Billing");
  await app.button("Export").click();
  expect((await app.download()).bytes).toEqual(readFileSync(saved("clean.csv", "0.2.0")));
});

test("metadata that was typed into 0.1.0 comes back", async ({ app, page }) => {
  await restoreStorage(page);
  await app.open("id,fee\n1,3\n2,\n", "fees.csv");
  await page.getByRole("tab", { name: "Open data" }).click();
  await page.getByRole("button", { name: /^Traceability/ }).click();
  await app.button("Edit…").click();
  const values = await page
    .getByRole("dialog")
    .locator("input")
    .evaluateAll((inputs) => inputs.map(({ value }) => value));
  expect(values).toEqual([
    "Made-up fees",
    "Town of Nowhere",
    "Finance",
    "2024-01-02",
    "2024-05-01",
    "2024-05-01",
    "Added April",
  ]);
});

test("an order of day and month that 0.1.0 saw comes back", async ({ app, page }) => {
  await restoreStorage(page);
  await app.open("on,n\n10-01-2024,1\n10-02-2024,2\n", "week-2.csv");
  await expect(page.getByText(/As in week-1.csv.*month first/)).toBeVisible();
});

test("a summary of 0.1.0 opens with its recipe and periods", async ({ app, page }) => {
  await app.pick(saved("sales.summary.json"));
  await expect(app.score).toHaveText("90.8%");
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.getByText("1 of 10 periods fail")).toBeVisible();
});
