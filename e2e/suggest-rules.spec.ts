import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./workbench.ts";

const ORDERS = `order_id,status,zip,qty\n${Array.from(
  { length: 60 },
  (_, row) => `A-${100 + row},${["new", "paid"][row % 2]},0${2100 + ((row * 37) % 60)},${1 + ((row * 7) % 5)}\n`,
).join("")}`;

test("suggested rules are ticked and kept, and the command suggests the same", async ({ app, page }) => {
  const path = await app.open(ORDERS);
  const { rules } = JSON.parse(app.command("init", path, "--rules"));
  await page.getByRole("tab", { name: "Rules" }).click();
  await app.button("Suggest rules from this file").click();
  const dialog = page.getByRole("dialog", { name: "Suggested rules" });
  await expect(dialog.getByRole("checkbox")).toHaveCount(rules.length);
  expect((await new AxeBuilder({ page }).include("[role=dialog]").analyze()).violations).toEqual([]);
  await dialog.getByRole("group", { name: "zip" }).getByLabel("is five digits").uncheck();
  await app.button(`Keep ${rules.length - 1} rules`).click();
  await expect(page.getByText(`${rules.length - 1} of ${rules.length - 1} rules pass`)).toBeVisible();

  await app.button("Suggest rules from this file").click();
  await expect(dialog.getByRole("checkbox")).toHaveAccessibleName("is five digits");
});
