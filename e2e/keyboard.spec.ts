import { readFileSync } from "node:fs";
import { expect, SALES, test } from "./workbench.ts";

const MOST_TABS = 150;
/** Without its leading zero, qty is a column of numbers. */
const COUNTED = SALES.replace(",03,", ",3,");

function keyboardOf(page) {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const on = async (target, ...keys) => {
    await expect(target).toBeEnabled();
    const isBehind = await target.evaluate(
      (element) => element.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
      if (tabs === MOST_TABS) throw new Error(`Tab never reaches ${target}`);
      await press(isBehind ? "Shift+Tab" : "Tab");
    }
    await press(...keys);
  };
  return {
    press,
    /** Tabs to a control, and presses keys there. */
    on,
    type: (text) => page.keyboard.type(text),
    async openTab(name) {
      await on(page.getByRole("tab", { selected: true }), "End");
      const names = await page.getByRole("tab").allTextContents();
      for (const each of names.slice(names.indexOf(name)).toReversed()) {
        await expect(page.getByRole("tab", { name: each })).toBeFocused();
        if (each !== name) await press("ArrowLeft");
      }
    },
    async choose(trigger, item) {
      await on(trigger, "Enter");
      await expect(page.getByRole("menu").locator(":focus")).toBeVisible();
      const wanted = page.getByRole("menuitem", { name: item });
      // On the item itself, its first letter would move on to the next one that starts with it.
      if (!(await wanted.evaluate((element) => element === document.activeElement)))
        await page.keyboard.type(item.slice(0, 3));
      await expect(wanted).toBeFocused();
      await press("Enter");
    },
    async download(button) {
      const [download] = await Promise.all([page.waitForEvent("download"), on(button, "Enter")]);
      return readFileSync(await download.path(), "utf8");
    },
  };
}

async function openSample(page, name) {
  const keys = keyboardOf(page);
  await keys.on(page.getByRole("button", { name: `Try the ${name}` }), "Enter");
  await expect(page.getByTestId("workbench")).toHaveAttribute("data-profiled", "true");
  await keys.on(page.getByRole("button", { name: "Skip the columns" }), "Enter");
  await expect(page.getByRole("tab", { selected: true })).toBeFocused();
  return keys;
}

test("a file is opened, tuned and exported @main", async ({ app, page }) => {
  const keys = keyboardOf(page);
  const chooser = page.waitForEvent("filechooser");
  await keys.on(page.getByRole("button", { name: "Drop a file here" }), "Enter");
  await (await chooser).setFiles(app.file(SALES));
  await keys.on(app.weight("customer"), "Home");
  await keys.on(app.button("Require sold_at"), "Space");
  await expect(app.score).toHaveText("60.0%");
  await keys.on(app.threshold, ...Array(7).fill("PageUp"));
  await expect(app.kept).toHaveText("keeps 3 of 5 rows");
  await keys.on(app.radio("All"), "ArrowRight", "ArrowRight");
  await expect(app.rowNumbers()).toHaveText(["3", "4"]);

  await keys.on(app.button("Export"), "Enter");
  expect((await keys.download(app.button("Download"))).match(/T\d/g)).toEqual(["T1", "T2", "T5"]);
  await expect(app.button("Download")).toBeFocused();
  expect(JSON.parse(await keys.download(app.button("Save recipe"))).steps).toEqual([{ op: "dropRows", below: 0.7 }]);
  await keys.press("Escape");
  await expect(app.button("Export")).toBeFocused();
});

test("gaps are filled, and the fill is undone", async ({ app, page }) => {
  const keys = keyboardOf(page);
  await app.open(`${COUNTED}T6,C9,south,2024-03-02 11:00,5,\r\n`);
  await keys.openTab("Steps");
  await keys.on(app.button("Add step"), "Enter");
  await expect(page.getByRole("menuitem", { name: "Fill gaps" })).toBeFocused();
  await keys.press("Enter");
  await expect(page.getByLabel("Fill", { exact: true })).toBeFocused();
  await keys.type("qty");
  await keys.on(
    page
      .getByRole("list", { name: "Back-test" })
      .getByRole("button", { name: /^median/ })
      .first(),
    "Enter",
  );
  await expect(page.getByRole("img", { name: /^Distribution.*before.*after/ })).toBeVisible();
  await keys.on(app.button("Apply"), "Enter");
  const steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");
  await expect(steps).toContainText([/qty.*median.*fills 1 cell/]);
  await expect(app.button("Add step")).toBeFocused();
  await keys.press("Control+z");
  await expect(steps).toHaveCount(0);
});

test("the timeline is read bar by bar, and a period is accepted", async ({ app, page }) => {
  const keys = await openSample(page, "retail");
  await keys.openTab("Timeline");
  await keys.on(page.getByRole("application", { name: /^Rows per period/ }), "Home", "ArrowRight");
  const reading = page.getByTestId("bar-reading");
  await expect(reading).toHaveText(/^2025-03-\d\d: pass.* \d+ rows.*score \d+\.\d%$/);
  const [, rows] = /(\d+) rows/.exec(await reading.textContent());
  await keys.press("Enter");
  await expect(page.getByText(`${rows} rows shown`)).toBeVisible();
  await expect(page.getByRole("list", { name: "Every bar" }).getByRole("listitem")).toHaveCount(63);

  await keys.on(app.button("Accept 2025-04-09"), "Enter");
  await keys.type("Stocktaking\n");
  await expect(page.getByRole("list", { name: "Verdicts" })).toContainText("accepted: Stocktaking");
  await expect(app.button("2025-04-09")).toBeFocused();
});

test("a column's limit is edited, metadata is edited, and a report is saved", async ({ app, page }) => {
  const keys = await openSample(page, "contracts");
  await keys.on(app.button("Edit in Rules"), "Enter");
  await keys.on(page.getByRole("button", { name: /^Edit: / }).first(), "Enter");
  await keys.on(page.getByLabel("Name", { exact: true }), "Control+a");
  await keys.type("Typed name\n");
  await expect(page.getByRole("button", { name: "Edit: Typed name" })).toBeFocused();

  await keys.openTab("Open data");
  await keys.on(page.getByRole("button", { name: /^Traceability/ }), "Enter");
  await keys.on(app.button("Edit…"), "Enter", "Control+a");
  await keys.type("Typed title\n");
  await expect(app.button("Edit…")).toBeFocused();
  await keys.on(app.button("Save report…"), "Enter");
  expect(await keys.download(app.button("Download HTML"))).toContain("Typed title");
  await expect(app.button("Download HTML")).toBeFocused();
});

test("a dialog that a menu opened takes the keyboard, and gives it back", async ({ app, page }) => {
  const keys = keyboardOf(page);
  await app.open(SALES);
  const context = page.getByRole("button", { name: /^Context/ });
  await keys.choose(context, "New context…");
  await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
  await keys.type("Billing\n");
  await expect(context).toContainText("Billing");
  await expect(context).toBeFocused();

  await keys.choose(app.button("Open"), "Link…");
  await expect(page.getByLabel("Links")).toBeFocused();
  await keys.press("Escape");
  await expect(app.button("Open")).toBeFocused();

  await keys.on(app.button("Export"), "Enter");
  await keys.choose(app.button("More"), "Spark SQL…");
  await keys.on(page.getByLabel("SQL", { exact: true }), "Escape");
  await expect(app.button("Export")).toBeFocused();
});

test("the bars of each chart say what they show, and lead to their rows", async ({ app, page }) => {
  const keys = keyboardOf(page);
  await app.open(COUNTED);
  await keys.on(page.getByRole("button", { name: "Score 1: 1 row" }), "Enter");
  await expect(app.rowNumbers()).toHaveText(["1"]);
  await keys.on(app.button("Clear the filter"), "Enter");
  await keys.on(page.getByRole("complementary").getByRole("button", { name: /^qty/ }), "Enter");
  await keys.on(page.getByRole("button", { name: "qty is 4: 1 row" }), "Enter");
  await expect(app.rowNumbers()).toHaveText(["3"]);
  await keys.on(app.button("Clear the filter"), "Enter");
  await keys.openTab("Gaps");
  await keys.on(app.radio("Fix first"), "ArrowRight", "ArrowRight");
  await keys.on(page.getByRole("application", { name: /^Gaps in row order/ }), "ArrowRight", "Enter");
  await expect(page.getByText(/^Row 2: [\d.]+% of \w+ missing$/)).toBeVisible();
  await expect(app.rowNumbers()).toHaveText(["2"]);
});

test("rows are filtered, searched, sorted and read as a record", async ({ app, page }) => {
  const keys = keyboardOf(page);
  const fromColumnMenu = async (item) => {
    await keys.on(app.grid, "Alt+ArrowDown");
    await expect(page.getByRole("menu")).toBeVisible();
    await keys.type(item);
    await expect(page.getByRole("menuitem", { name: item })).toBeFocused();
    await keys.press("Enter");
  };
  await app.open(COUNTED);
  await keys.on(app.button("Maximize rows"), "Enter");
  await keys.on(app.button("Columns"), "Enter");
  await keys.on(page.getByLabel("Show note"), "Space");
  await keys.on(app.button("Pin qty"), "Enter");
  await keys.on(app.button("store").last(), "Enter");
  await expect(app.grid).toBeFocused();
  await expect(app.grid.getByRole("columnheader").nth(3)).toHaveAccessibleName("qty");
  await expect(app.grid.getByRole("columnheader", { name: "note" })).toHaveCount(0);

  await fromColumnMenu("All values");
  await expect(page.getByRole("option").first()).toHaveText("north 2");
  await keys.on(page.getByRole("listbox"), "Space", "End", "Space", "Escape");
  await expect(app.rowNumbers()).toHaveText(["1", "2", "3"]);
  await fromColumnMenu("Sort descending");
  await expect(app.rowNumbers()).toHaveText(["3", "1", "2"]);
  await keys.on(app.button("Add filter"), "Enter");
  await keys.on(page.getByRole("dialog").getByLabel("Column"), "ArrowDown");
  await keys.on(page.getByRole("dialog").getByLabel("Text"), "c", "Enter");
  await expect(app.rowNumbers()).toHaveText(["3", "1"]);
  await keys.on(page.getByRole("searchbox", { name: "Search rows" }), "t");
  await keys.on(page.getByLabel("Column to search"), "End");
  await expect(app.rowNumbers()).toHaveText(["1"]);

  await keys.on(app.button("Clear all"), "Enter");
  await keys.on(page.getByRole("searchbox", { name: "Search rows" }), "Escape");
  await expect(app.rowNumbers()).toHaveCount(5);
  await keys.on(app.button("Record"), "Enter");
  await keys.on(app.button("Next row"), "Enter");
  await expect(page.getByRole("region", { name: "Record" })).toContainText("T1");
  await keys.on(app.button("Close the record"), "Enter");
  await expect(app.grid).toBeFocused();
  await keys.on(page.getByRole("separator").last(), "Enter");
  await expect(page.getByRole("tablist")).toBeVisible();
});

test("several columns are selected and weighted", async ({ app, page }) => {
  const keys = keyboardOf(page);
  await app.open(SALES);
  await keys.openTab("Columns");
  await keys.on(page.getByRole("tabpanel").getByLabel("Search column names"), "s");
  await keys.on(page.getByLabel("Select all listed columns"), "Space");
  await keys.on(page.getByLabel("Select store"), "Space");
  await keys.on(page.getByLabel("Weight of the selected columns"), "0", "Enter");
  for (const [name, weight] of Object.entries({ customer: "0", store: "1", sold_at: "0", qty: "1" }))
    await expect(app.weight(name)).toHaveValue(weight);
  await keys.on(app.button("Profile of store"), "Enter");
  await keys.on(app.radio("Commonest"), "ArrowRight");
  await expect(page.getByRole("listbox").getByRole("option").last()).toHaveText("north 2");
});
