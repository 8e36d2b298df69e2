import AxeBuilder from "@axe-core/playwright";
import { expect, SALES, test } from "./workbench.ts";

async function seriousFaults(page, within = "html") {
  const { violations } = await new AxeBuilder({ page }).include(within).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    expect(await seriousFaults(page)).toEqual([]);
    await app.open(`${SALES}T6,C1\r\n`);
    await app.threshold.fill("0.7");
    await app.settled();
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "How it was read" }).click();
    expect(await seriousFaults(page)).toEqual([]);
    await page.keyboard.press("Escape");
    await page.getByRole("tab", { name: "Column" }).click();
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("tab", { name: "Gaps" }).click();
    for (const view of ["Fix first", "Patterns", "Matrix", "Correlations", "Groups", "Contexts"]) {
      await app.radio(view).check();
      await expect(page.locator(".pane-note")).toHaveCount(0);
      expect(await seriousFaults(page, ".tabs")).toEqual([]);
    }
    await page.getByRole("tab", { name: "Timeline" }).click();
    await expect(app.button("Zoom in")).toBeVisible();
    expect(await seriousFaults(page, ".tabs")).toEqual([]);
    await page.getByRole("tab", { name: "Scorecard" }).click();
    for (const metric of [/^Traceability/, /^Completeness/, /^Compliance/]) {
      await page.getByRole("button", { name: metric }).click();
      expect(await seriousFaults(page, ".tabs")).toEqual([]);
    }
    await app.radio("Side by side").check();
    await expect(app.button("Add a file…")).toBeVisible();
    expect(await seriousFaults(page, ".tabs")).toEqual([]);
    await page.getByRole("tab", { name: "Fix" }).click();
    await app.button("Fill gaps").click();
    await page.getByLabel("Fill", { exact: true }).selectOption("qty");
    await expect(page.getByRole("list", { name: "Back-test" })).toBeVisible();
    await expect(app.grid.locator(".filled")).not.toHaveCount(0);
    expect(await seriousFaults(page)).toEqual([]);
    await app.button("Apply").click();
    await app.button("Export").click();
    expect(await seriousFaults(page)).toEqual([]);
  });
}
