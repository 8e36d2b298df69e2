import { expect, test } from "./workbench.ts";

const csv = (header, count, row) => [header, ...Array.from({ length: count }, (_, at) => row(at)), ""].join("\n");
const day = (at) => new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10);
const openSample = (name) => (app, page) => page.getByRole("button", { name: `Try the ${name} sample` }).click();

const TABLES = {
  "the retail sample": openSample("retail"),
  "the contracts sample": openSample("contracts"),
  "a column of each kind": (app) =>
    app.open(
      csv("day,small,empty,amount,same,flag,text", 60, (at) =>
        [day(at), at % 3, "", at % 7 ? at * 1e17 : "", "x", at % 2 === 0, at % 5 ? `note ${at}` : "NA"].join(),
      ),
    ),
  "a column that the recipe expects and the file lacks": async (app, page) => {
    await app.open("id,qty,gone\n1,2,a\n2,,b\n", "whole.csv");
    await app.weight("gone").fill("0.5");
    await app.button("Export").click();
    const recipe = app.file((await app.download("Save recipe")).text, "recipe.json");
    await page.reload();
    await app.pick([recipe, app.file("id,qty\n1,2\n2,\n")]);
    await expect(page.getByText("not in file")).toBeVisible();
  },
  "one empty cell": (app) => app.open("only\nNA\n"),
  "no rows": (app) => app.open("id,day\n"),
};

/** Waits until the tab has its figures, and fails if any view has failed. */
async function expectShown(page, what) {
  const fault = await page.waitForFunction(async () => {
    // A chart draws a frame after it mounts.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    while (document.querySelector("[data-testid=waiting]")) await new Promise(requestAnimationFrame);
    return [document.querySelector("[data-testid=failed-view]")?.textContent];
  });
  expect(await fault.jsonValue(), what).toEqual([undefined]);
}

// A real click waits for the page to hold still, which hundreds of visits cannot afford.
const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).dispatchEvent("mousedown");

async function chooseEach(page, select) {
  if ((await select.count()) === 0) return;
  for (const label of await select.locator("option:enabled").allTextContents()) {
    await select.selectOption({ label });
    await expectShown(page, `${select}: ${label}`);
  }
}

for (const [name, open] of Object.entries(TABLES)) {
  test(`every tab shows every column of ${name}`, async ({ app, page }) => {
    await open(app, page);
    await expect(page.getByTestId("workbench")).toHaveAttribute("data-profiled", "true");
    // A fill's back-test takes seconds for each column of a sample.
    const triesFills = !name.endsWith("sample");
    // A tab that depends on a column has its own list of them, so each list is gone through where it appears.
    const lists = ["Column to profile", "Column to group by", "Metric per period", ...(triesFills ? ["Fill"] : [])];
    const chooseEachColumn = async () => {
      for (const label of lists) await chooseEach(page, page.getByTestId("tabs").getByLabel(label, { exact: true }));
    };
    for (const tab of await page.getByRole("tab").allTextContents()) {
      await openTab(page, tab);
      if (tab === "Steps" && triesFills) await app.menu("Add step", "Fill gaps");
      await expectShown(page, tab);
      if (tab === "Columns")
        for (const first of (await page.getByRole("button", { name: /^Profile of / }).all()).slice(0, 1))
          await first.click();
      await chooseEachColumn();
      for (const view of await page.getByRole("tabpanel").getByRole("radio").all()) {
        await view.dispatchEvent("click");
        await expectShown(page, `${tab}: ${view}`);
        await chooseEachColumn();
      }
    }
    await expect(app.score).toBeVisible();
  });
}

test("a column with few bins can follow one with many", async ({ app, page }) => {
  await openSample("retail")(app, page);
  for (const name of ["timestamp", "quantity"]) {
    await app.button(name).first().click();
    await expect(page.getByRole("figure", { name: `Values of ${name}` }).getByRole("button")).not.toHaveCount(0);
  }
  await expectShown(page);
});

test("the grid's cursor does not outlive its column", async ({ app, page }) => {
  await app.open("a,b,c\n1,2,last\n3,4,5\n");
  await app.grid.getByText("last").click();
  await page.getByRole("button", { name: "How it was read" }).click();
  await page.getByLabel("Delimiter", { exact: true }).selectOption({ index: 1 });
  await expect(page.getByRole("dialog")).toContainText("2 rows, 1 column");
  await page.keyboard.press("Escape");
  await app.grid.press("Alt+Shift+ArrowRight");
  await expect(app.grid.getByRole("gridcell", { selected: true })).toHaveText("1,2,last");
});
