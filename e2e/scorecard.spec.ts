import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { socrataView, startPortal } from "../src/testing/portal.ts";
import { expect, test } from "./workbench.ts";

const overall = (page) => page.getByRole("status", { name: "Overall" });

async function fetchLinks(app, page, links, token = "") {
  await page.getByRole("button", { name: "Open from a link" }).click();
  await page.getByLabel("Links").fill(links.join("\n"));
  await page.getByLabel("App token").fill(token);
  await app.button("Fetch").click();
}

test("two data sets from a portal are compared and reported @main", async ({ app, page, context }) => {
  const portal = await startPortal({
    "aaaa-0001": {
      view: socrataView({ id: "number", fee: "number" }, { name: "<img src=x> Fees" }),
      rows: Array.from({ length: 12_000 }, (_, at) =>
        at < 3000 ? { id: `${at}` } : { id: `${at}`, fee: at === 11_000 ? "see annex" : "3" },
      ),
    },
    "bbbb-0002": {
      view: socrataView({ id: "number", memo: "text" }, { name: "Memos" }),
      rows: [{ id: "1", memo: "a" }],
    },
  });
  await fetchLinks(
    app,
    page,
    [`${portal.origin}/Spending/Fees/aaaa-0001/about_data`, `${portal.origin}/d/bbbb-0002`],
    "TOKEN-7",
  );
  const table = page.getByRole("table", { name: "Data sets side by side" });
  await expect(table.getByRole("row", { name: "Pooled" })).toContainText("12,001");
  await expect(table.getByRole("row", { name: "<img src=x> Fees" })).toContainText("77.1%");
  await expect(table.getByRole("row", { name: "Memos" })).toContainText("91.7%");
  await expect(page.getByRole("region", { name: "Columns that differ" })).toContainText("Only in Memos: memo");
  await page.getByLabel("Minimum overall").fill("80");
  await page.keyboard.press("Enter");
  await expect(table.getByRole("row", { name: "<img src=x> Fees" })).toContainText("Below minimum");
  expect(new Set(portal.requests.map(({ headers }) => headers["x-app-token"]))).toEqual(new Set(["TOKEN-7"]));

  await app.button("Save report…").click();
  const json = JSON.parse((await app.download("Download JSON")).text);
  expect(json.datasets[0].fixes[1]).toMatchObject({ kind: "standard", column: "fee", rows: [[11_001, 11_001]] });
  const { text } = await app.download("Download HTML");
  expect(text).not.toMatch(/see annex|TOKEN-7/);
  const reader = await (await context.browser().newContext({ javaScriptEnabled: false })).newPage();
  await reader.goto(`file://${app.file(text, "report.html")}`);
  await expect(reader.getByRole("table").first().getByRole("rowheader")).toHaveText(["<img src=x> Fees", "Memos"]);
  await expect(reader.getByText("Rows 1–3000")).toBeVisible();
  await reader.context().close();

  await page.keyboard.press("Escape");
  await app.button("<img src=x> Fees").click();
  await app.button("1 violation").click();
  await expect(app.rowNumbers()).toHaveText(["11,001"]);
  await app.weight("fee").fill("0");
  await expect(app.score).toHaveText("100.0%");
  await app.button("Export").click();
  expect(
    (await app.download("Save recipe")).text + (await page.evaluate(() => JSON.stringify(localStorage))),
  ).not.toContain("TOKEN-7");
  portal.close();
});

test("a download can be cancelled, and each failure names its cause", async ({ app, page }) => {
  app.allowErrors(/Failed to load resource|CORS/);
  const dataSets = { "aaaa-0001": { view: socrataView({ id: "number" }), rows: [{ id: "1" }], count: 2 } };
  let stalls = true;
  const portal = await startPortal(dataSets, (url) => stalls && url.searchParams.has("$offset"));
  const closed = await startPortal(dataSets, undefined, false);
  await fetchLinks(app, page, [`${portal.origin}/d/aaaa-0001`]);
  await expect.poll(() => portal.requests.length).toBe(3);
  await app.button("Cancel").click();
  stalls = false;
  await fetchLinks(app, page, [
    `${portal.origin}/d/aaaa-0001`,
    `${portal.origin}/d/zzzz-0000`,
    `${closed.origin}/d/aaaa-0001`,
  ]);
  await expect(app.alert).toContainText(
    /counts 2 rows and sent 1[^]*Cannot find view[^]*does not let browsers read it/,
  );
  await expect(app.score).toHaveCount(0);
  portal.close();
  closed.close();
});

test("metadata is dropped or typed, and what was typed survives a reload", async ({ app, page }) => {
  const data = await app.open("UNIT PRICE,NOTE\n3,a\nq,b\n");
  await page.getByRole("tab", { name: "Open data" }).click();
  await expect(overall(page)).toHaveText("100.0%");
  await app.pick(app.file(JSON.stringify(socrataView({ unit_price: "number", note: "text" })), "view.json"));
  await expect(overall(page)).toHaveText("75.0%");
  await app.button("Edit in Rules").click();
  await expect(page.getByRole("list", { name: "Rules" })).toContainText(
    /UNIT PRICE is a number.*metadata.*1 of 2 rows/,
  );
  await page.getByRole("tab", { name: "Open data" }).click();
  await page.getByRole("button", { name: /^Traceability/ }).click();
  await app.button("Edit…").click();
  await app.button("Add an update").click();
  await page.getByLabel("Date of update 1").fill("2024-05-01");
  await app.button("Apply").click();
  await expect(overall(page)).toHaveText("83.3%");
  await page.reload();
  await app.pick(data);
  await page.getByRole("tab", { name: "Open data" }).click();
  await expect(page.getByRole("button", { name: /^Traceability/ })).toContainText("Traceability 100.0%");
});

test("a schema dropped beside its file becomes the recipe", async ({ app }) => {
  const schema = { fields: [{ name: "id" }, { name: "kind", constraints: { enum: ["a"] } }], missingValues: ["?!"] };
  await app.pick([
    app.file(JSON.stringify({ resources: [{ path: "sales.csv", schema }] }), "datapackage.json"),
    app.file("id,kind\n1,a\n2,b\n3,?!\n"),
  ]);
  await expect(app.button("1 violation")).toBeVisible();
  await expect(app.score).toHaveText("83.3%");
});

test("a column's limit is edited as a rule, and a slow pattern stops nothing else", async ({ app, page }) => {
  const recipe = { version: 1, columns: [{ name: "code", pattern: "^(a+)+\\1$" }] };
  await app.pick([
    app.file(`id,code\n1, ${"a".repeat(60)}!\n2,\n3,b\n`),
    app.file(JSON.stringify(recipe), "recipe.json"),
  ]);
  await page.getByRole("tab", { name: "Open data" }).click();
  await expect(page.getByRole("table", { name: "Rules by column" })).toContainText("was stopped");
  await app.button("Edit in Rules").click();
  await page.getByRole("button", { name: /^Edit: code/ }).click();
  await page.getByLabel("Expression").fill("^a");
  await app.button("Save rule").click();
  await expect(page.getByRole("list", { name: "Rules" }).getByRole("listitem")).toHaveText([/1 of 2 rows/]);
  await expect(app.score).toHaveText("83.3%");
  await page.getByRole("tab", { name: "Open data" }).click();
  await app.button("1 violation").click();
  await expect(app.rowNumbers()).toHaveText(["3"]);
});

test("a foreign key is checked once the package's other table is open", async ({ app, page }) => {
  const schema = {
    fields: [{ name: "id" }, { name: "shop" }],
    primaryKey: "id",
    foreignKeys: [{ fields: "shop", reference: { resource: "shops", fields: "code" } }],
  };
  const resources = [
    { path: "sales.csv", schema },
    { name: "shops", path: "data/shops.csv" },
  ];
  await app.pick([app.file(JSON.stringify({ resources }), "datapackage.json"), app.file("id,shop\n1,N\n2,W\n2,X\n")]);
  await expect(page.getByText(/is not checked.*shops\.csv/)).toBeVisible();
  await app.button("Edit in Rules").click();
  const chooser = page.waitForEvent("filechooser");
  await app.button("Open the file…").click();
  await (await chooser).setFiles(app.file("code,town\nN,Oslo\n", "shops.csv"));
  await expect(page.getByRole("list", { name: "Rules" }).getByRole("listitem")).toHaveText([
    /3 rows checked/,
    /1 of 3 rows/,
    /2 of 3 rows/,
  ]);
  await page.getByRole("tab", { name: "Open data" }).click();
  await app.button("2 violations").click();
  await expect(app.rowNumbers()).toHaveText(["2", "3"]);
  await expect(app.score).toHaveText("100.0%");
});

test("metadata dropped later finds its file by name", async ({ app, page }) => {
  await app.open("id,fee\n1,x\n", "a.csv");
  await app.open("k,v\n1,2\n", "b.csv");
  await app.pick(app.file(JSON.stringify({ title: "About a", publisher: "Office" }), "a.meta.json"));
  await expect(page.getByText("now describes a.csv")).toBeVisible();
  await app.radio("Side by side").check();
  await expect(page.getByRole("table", { name: "Data sets side by side" }).getByRole("rowheader")).toHaveText([
    "About a",
    "b.csv",
    "Pooled",
  ]);
});

test("a link to a plain file opens it, in the page and in a command", async ({ app, page }) => {
  const host = await startPortal({}, (_, reply) => reply(200, "id;fee\n1;2,5\n2;\n"));
  const link = `${host.origin}/files/fees.csv?v=2`;
  await fetchLinks(app, page, [link]);
  await expect(page).toHaveTitle("fees.csv – Lacuna");
  await expect(app.score).toHaveText("75.0%");
  await promisify(execFile)(process.execPath, ["dist/cli/lacuna.js", "clean", link, "--out", app.path("out.csv")]);
  expect(readFileSync(app.path("out.csv"), "utf8")).toBe("id;fee\n1;2,5\n2;\n");
  host.close();
});
