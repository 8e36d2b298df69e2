// Walks docs/tutorial.md. Under `npm run pictures`, it also retakes the pictures of the manual.
import { readFileSync } from "node:fs";
import { findChromium } from "../scripts/find-chromium.js";
import { expect, test } from "./workbench.ts";

const TUTORIAL = readFileSync("docs/tutorial.md", "utf8");
const takesPictures = process.env.npm_lifecycle_event === "pictures";

test.use({ viewport: { width: 1280, height: 800 } });
// The headless shell that the tests prefer spaces letters unevenly.
if (takesPictures) test.use({ launchOptions: { executablePath: findChromium() } });

/** The page and the tutorial must both have these words. */
async function expectInBoth(locator, words) {
  await expect(locator).toContainText(words);
  expect(TUTORIAL).toContain(words);
}

async function takePicture(app, subject, name) {
  if (!takesPictures) return;
  await app.grid.page().mouse.move(0, 0);
  await app.grid.page().evaluate(() => document.activeElement?.blur());
  // The charts in the column headings arrive in the background, and nothing announces the last of them.
  await app.grid.page().waitForTimeout(2000);
  await subject.screenshot({ path: `docs/pictures/${name}.png`, animations: "disabled" });
}

test("the tutorial's steps give the figures that it quotes @main", async ({ app, page }) => {
  const [panel, dialog] = [page.getByRole("tabpanel"), page.getByRole("dialog")];

  await page.getByRole("button", { name: "Try the messy sample" }).click();
  await expectInBoth(app.score, "98.4%");
  await expectInBoth(panel, "95 of 603 rows");
  await expect(panel).toContainText("Likely problems in 34 cells");
  await takePicture(app, page, "tutorial-open");

  await app.weight("yearly_spend").fill("0");
  await expectInBoth(app.score, "100.0%");
  await app.button("Require age").click();

  await page.getByRole("tab", { name: "Problems" }).click();
  await expectInBoth(panel, "7 likely problems in 34 cells and 3 rows, and 3 possible");
  await takePicture(app, panel, "tutorial-problems");
  await app.button("Fix all likely problems").click();
  await expectInBoth(dialog, "That leaves 600 rows");
  // The steps alone leave the score at 100.0%, but the gaps that come with them do not.
  await expect(dialog).not.toContainText("The score stays");
  await app.button("Apply").click();
  await expectInBoth(panel, "No likely problems, and 3 possible");

  await page.getByRole("tab", { name: "Overview" }).click();
  await expectInBoth(app.score, "98.5%");
  await app.threshold.fill("0.5");
  await expectInBoth(app.kept, "keeps 591 of 603 rows");
  await app.radio("Rejected").check();
  const [search, filter] = [
    await page.getByPlaceholder("Search rows").boundingBox(),
    await app.button("Add filter").boundingBox(),
  ];
  expect(filter.y, "the tool bar is one line").toBeLessThan(search.y + search.height);
  await expectInBoth(page.getByText(/rows shown/), "12 rows");
  await takePicture(app, page.getByRole("main"), "tutorial-threshold");

  await app.button("Export").click();
  const clean = await app.download();
  await expectInBoth(dialog, clean.name);
  expect(clean.text.trim().split("\n")).toHaveLength(1 + 591);
  expect(clean.text).not.toMatch(/-999|Protugal/);
  expect(TUTORIAL).toContain((await app.download("Save recipe")).name);
});

if (takesPictures)
  test("the README shows the retail sample", async ({ app, page }) => {
    await page.setViewportSize({ width: 1440, height: 800 });
    await page.getByRole("button", { name: "Try the retail sample" }).click();
    await app.menu("Context", "Demand forecast");
    await app.threshold.fill("0.8");
    await expect(page.getByRole("list", { name: "Largest problems" })).toContainText("likely");
    await app.settled();
    await takePicture(app, page, "workbench");
  });
