import { expect, seriousFaults, test } from "./workbench.ts";

const NAMES = Array.from({ length: 65 }, (_, at) => `Q${at} How would you rate this character of the films?`);
const SURVEY = [NAMES, ...Array.from({ length: 60 }, (_, row) => NAMES.map((_name, at) => ((row + at) % 9 ? row : "")))]
  .map((row) => row.join(","))
  .join("\n");
const FILE = `${"a_long_name_".repeat(10)}.csv`;
const WHOLE = { ratio: 0.99 };

const rowsInSight = (app) =>
  app.grid.evaluate((grid) => {
    const bottom = grid.getBoundingClientRect().top + grid.clientHeight;
    return [...grid.querySelectorAll("[role=rowheader]")].filter((row) => row.getBoundingClientRect().bottom <= bottom)
      .length;
  });

test("a laptop has room for rows, and the panels are remembered", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await app.open(SURVEY, FILE);
  await expect.poll(() => rowsInSight(app)).toBeGreaterThanOrEqual(5);

  const handle = page.getByRole("separator", { name: "Width of the column panel" });
  const panel = page.getByRole("complementary", { name: "Columns and weights" });
  const width = async () => Math.round((await panel.boundingBox()).width);
  await handle.press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(380);
  const chosen = await width();
  await app.button("Hide the weights").press("Enter");
  await expect(panel).toBeHidden();

  await page
    .getByRole("button", { name: /^Score 0.85/ })
    .first()
    .click();
  await app.button("Maximize rows").press("Enter");
  await expect(app.button("Save these rows")).toBeVisible();
  await expect.poll(() => rowsInSight(app)).toBeGreaterThanOrEqual(15);
  await expect(app.score).toBeInViewport(WHOLE);

  await page.reload();
  await app.open(SURVEY, FILE);
  await expect(page.getByRole("tablist")).toBeHidden();
  await app.button("Show the weights").click();
  await expect.poll(width).toBe(chosen);
  await app.button("Show the tabs").click();
  await expect(app.threshold).toBeInViewport();
  await handle.dblclick();
  await expect.poll(width).toBe(340);
});

test("narrow windows do not scroll sideways, and keep Export and the weights in reach", async ({ app, page }) => {
  await app.open(SURVEY, FILE);
  await app.menu("Context", "Rename…");
  await page.getByRole("dialog").getByRole("textbox").fill("Deciding which films to show next year");
  await page.keyboard.press("Enter");
  for (const width of [1024, 820, 390]) {
    await page.setViewportSize({ width, height: 560 });
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      for (const area of [page.locator("html"), page.getByRole("main"), page.getByRole("tabpanel")])
        await expect.poll(() => area.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
    }
    await expect(app.button("Export")).toBeInViewport(WHOLE);
    await app.button("Export").click();
    await expect(app.button("Download")).toBeInViewport(WHOLE);
    await page.keyboard.press("Escape");
  }

  await app.button("Weights").press("Enter");
  await app.weight(NAMES[0]).press("Home");
  await expect(app.weight(NAMES[0])).toHaveValue("0");
  await expect(app.score).toBeInViewport(WHOLE);
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(app.button("Weights")).toBeFocused();

  await page.setViewportSize({ width: 1366, height: 650 });
  await expect.poll(async () => Math.round((await page.getByRole("complementary").boundingBox()).width)).toBe(340);
});

test("on a phone, notes beside the score leave the drawer's Close button in sight", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 650 });
  await page.getByRole("button", { name: "Try the messy sample" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("Likely problems");
  await app.button("Weights").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: "Close" })).toBeInViewport({ ratio: 1 });
});
