import { expect, SALES, seriousFaults, test } from "./workbench.ts";

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    expect(await seriousFaults(page)).toEqual([]);
    await app.open(`${SALES}T6,C1\r\n`);
    await app.threshold.fill("0.7");
    await app.settled();
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "How it was read" }).click();
    expect(await seriousFaults(page)).toEqual([]);
    await page.keyboard.press("Escape");
    await page.getByRole("tab", { name: "Columns" }).click();
    expect(await seriousFaults(page)).toEqual([]);
    await page.getByRole("tab", { name: "Gaps" }).click();
    for (const view of ["Fix first", "Patterns", "Matrix", "Correlations", "Groups", "Contexts"]) {
      await app.radio(view).check();
      await expect(page.locator(".pane-note")).toHaveCount(0);
      expect(await seriousFaults(page, "[data-testid=tabs]")).toEqual([]);
    }
    await page.getByRole("tab", { name: "Timeline" }).click();
    await expect(app.button("Zoom in")).toBeVisible();
    expect(await seriousFaults(page, "[data-testid=tabs]")).toEqual([]);
    await page.getByRole("tab", { name: "Open data" }).click();
    for (const metric of [/^Traceability/, /^Completeness/, /^Compliance/]) {
      await page.getByRole("button", { name: metric }).click();
      expect(await seriousFaults(page, "[data-testid=tabs]")).toEqual([]);
    }
    await app.radio("Side by side").check();
    await expect(app.button("Add a file…")).toBeVisible();
    expect(await seriousFaults(page, "[data-testid=tabs]")).toEqual([]);
    await page.getByRole("tab", { name: "Steps" }).click();
    await app.menu("Add step", "Fill gaps");
    await page.getByLabel("Fill", { exact: true }).selectOption("qty");
    await expect(page.getByText("A back-test cannot tell")).toBeVisible();
    await expect(app.grid.locator("[data-state=filled], [data-state=guessed]")).not.toHaveCount(0);
    expect(await seriousFaults(page)).toEqual([]);
    await app.button("Apply").click();
    await app.button("Export").click();
    expect(await seriousFaults(page)).toEqual([]);
  });

  test(`nor in any dialog, popover or menu of the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const named = (name) => page.getByRole("button", { name }).first();
    const check = async (open, role = "dialog") => {
      await open();
      await expect(page.getByRole(role)).toBeVisible();
      expect.soft(await seriousFaults(page, `[role=${role}]`), String(open)).toEqual([]);
      await page.keyboard.press("Escape");
      await expect(page.getByRole(role)).toHaveCount(0);
    };
    const fromExport = (item) =>
      app
        .button("Export")
        .click()
        .then(() => app.menu("More", item));

    await check(() => named("Open from a link").click());
    await app.open(SALES);
    await check(() => named("sales.csv").click(), "menu");
    await check(() => named(/^Context/).click(), "menu");
    await check(() => app.button("Open").click(), "menu");
    await check(() => app.menu(/^Context/, "Rename…"));
    await check(() => app.button("Missing values").click());
    await check(() => app.button("Settings of qty").click());
    await check(() =>
      app.grid
        .getByText("gift, wrapped")
        .click()
        .then(() => page.keyboard.press("Enter")),
    );
    await check(() => fromExport("Spark SQL…"));
    await check(() =>
      app
        .button("Export")
        .click()
        .then(() => app.button("Report…").click()),
    );
    await page.getByRole("tab", { name: "Timeline" }).click();
    await check(() => page.getByTitle("Zone, as-of time and lateness").click());
    await page.getByRole("tab", { name: "Steps" }).click();
    await app.menu("Add step", "Fill gaps");
    await check(() => page.getByRole("button", { name: /^Also fill: / }).click());
    await page.getByRole("tab", { name: "Open data" }).click();
    await named(/^Traceability/).click();
    await check(() => app.button("Type it in…").click());
  });

  test(`nor in the tools for exploring in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const checkAndClose = async (role) => {
      await expect(page.getByRole(role)).toBeVisible();
      expect.soft(await seriousFaults(page, `[role=${role}]`)).toEqual([]);
      await page.keyboard.press("Escape");
      await expect(page.getByRole(role)).toHaveCount(0);
    };
    await app.open(SALES);
    await app.button("Add filter").click();
    await checkAndClose("dialog");
    await app.button("Columns").click();
    await page.getByLabel("Show note").uncheck();
    await app.button("Pin id").click();
    await checkAndClose("dialog");
    await app.button("Menu of store").click();
    await checkAndClose("menu");
    await app.menu("Menu of store", "All values…");
    await page.getByRole("option", { name: /^north/ }).click();
    await checkAndClose("dialog");

    await page.getByRole("tab", { name: "Columns" }).click();
    await page.getByLabel("Select all listed columns").check();
    await page.getByRole("searchbox", { name: "Search rows" }).fill("t");
    await app.button("Sort by store").click();
    await app.button("Record").click();
    await app.grid.press("Control+a");
    await page.getByLabel("Weight of the selected columns").fill("many");
    await page.keyboard.press("Enter");
    await expect(app.alert).toBeVisible();
    await app.settled();
    expect.soft(await seriousFaults(page)).toEqual([]);
    await app.button("Maximize rows").click();
    await app.button("Hide the weights").click();
    expect(await seriousFaults(page)).toEqual([]);
  });

  test(`nor on a summary, an error or the kept recipes in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.pick("fixtures/0.1.0/sales.summary.json");
    await app.weight("qty").fill("1");
    expect.soft(await seriousFaults(page)).toEqual([]);
    for (const name of ["Columns", "Steps", "Timeline", "Open data", "Gaps"]) {
      await page.getByRole("tab", { name }).click();
      if (name === "Timeline") await expect(app.button("Zoom in")).toBeVisible();
      expect.soft(await seriousFaults(page, "[data-testid=tabs]"), name).toEqual([]);
    }
    await app.button("Missing values").click();
    expect.soft(await seriousFaults(page, "[role=dialog]")).toEqual([]);
    await page.keyboard.press("Escape");
    await app.button("Export").click();
    expect.soft(await seriousFaults(page)).toEqual([]);

    await page.reload();
    await expect(page.getByRole("region", { name: "Saved recipes" })).toBeVisible();
    await app.pick(app.file("", "empty.csv"));
    await expect(app.alert).toBeVisible();
    expect(await seriousFaults(page)).toEqual([]);
  });
}
