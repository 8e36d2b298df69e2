import { expect, test } from "vitest";
import { readSocrataView } from "../../core/metadata/read.ts";
import { checkRecipe } from "../../core/recipe/parse.ts";
import { reportHtml } from "../../core/report/html.ts";
import { outlineOf } from "../../core/report/outline.ts";
import { pooled } from "../../core/report/pool.ts";
import { memorySource } from "../../testing/bytes.ts";
import { socrataView } from "../../testing/portal.ts";
import { csvOf } from "../../testing/queries.ts";
import { Engine } from "../engine.ts";

async function report(data, settings = {}, options = {}) {
  const engine = new Engine(
    typeof data === "string"
      ? memorySource(data)
      : Object.entries(data).map(([name, text]) => ({ name, source: memorySource(text) })),
  );
  const request = { recipe: checkRecipe({ version: 1, ...settings }) };
  const assessment = await engine.query("assessment", { ...request, name: "data", ...options });
  const html = reportHtml([assessment], new Date(0));
  const headings = Array.from(html.matchAll(/<h2>(.*?)<\/h2>/g), ([, heading]) => heading);
  return { engine, request, assessment, html, headings, ...outlineOf(assessment) };
}

const ORDERS = "id,qty,fax,city,zip\n1,5,,Oslo,01\n2,-1,,,\n3,,,,\n4,2,,Rome,02\n";
const NO_FAX = { contexts: [{ name: "Billing", weights: { fax: 0 } }] };

test("a column of weight 0 is not asked for, and columns that are missing together are one problem", async () => {
  const { verdict, problems, html } = await report(ORDERS, {
    ...NO_FAX,
    rules: [{ check: "range", column: "qty", min: 0 }],
  });
  expect(verdict).toMatchObject({
    status: "fail",
    sentence: "The data scores 62.5% for “Billing”, but it fails its one rule.",
  });
  expect(problems).toMatchObject([
    { message: "“city” and “zip” are missing in the same 2 rows (50.0%).", gain: 0.25, firstRows: [[2, 3]] },
    { kind: "missing", columns: ["qty"], gain: 0.0625 },
    { kind: "rule", rule: "qty is at least 0", firstRows: [[2, 2]] },
  ]);
  expect(html.match(/.{0,20}fax/g)).toEqual([expect.stringContaining("weight of 0")]);
});

test("a required column comes first, and costs its whole rows", async () => {
  const { problems } = await report("a,b,c\n,1,1\n1,,2\n2,,3\n3,4,5\n", { contexts: [{ name: "x", required: ["a"] }] });
  expect(problems.map(({ columns, gain }) => [columns[0], gain])).toEqual([
    ["a", expect.closeTo(1 / 4)],
    ["b", expect.closeTo(1 / 6)],
  ]);
});

test("sound data has a verdict and no empty section, and no rows is a failure", async () => {
  const { verdict, headings } = await report("a,b\n1,x\n2,y\n");
  expect([verdict.status, headings]).toEqual(["pass", ["How the score is worked out"]]);
  const empty = await report("a,b\n");
  expect([empty.verdict.status, empty.html]).toEqual(["fail", expect.not.stringMatching(/NaN|undefined/)]);
});

test("no pattern is quoted, cells are quoted only when asked, and users' text stays text", async () => {
  const data = "SECRET title\nday,<img src=x>,who\n2024-01-01,SECRET,a\n2024-01-02,ab,b\nTotal SECRET,,\n";
  const rule = { check: "pattern", column: "<img src=x>", pattern: "^(ab|[cd]+)+$" };
  const settings = {
    rules: [rule, { ...rule, where: [{ column: "who", matches: "[a-c]+" }] }, { ...rule, column: "gone" }],
  };
  const { html, rules } = await report(data, settings, { openData: true });
  expect(rules[1].name).toBe("<img src=x> is in the expected format where who has a certain format");
  expect(html).not.toMatch(/SECRET|\[cd]|\[a-c]|<img|<script|href=/);
  expect((await report(data, settings, { withValues: true })).html).toContain("Such as “SECRET”");
});

test("it says whether it describes the source or the result, and files have their own rows and scores", async () => {
  const files = { "jan.csv": "a,b\n1,x\n2,y\n", "feb.csv": "b;a\nz;3\n;4\n" };
  const settings = { steps: [{ op: "dropRows", below: 1 }] };
  const source = await report(files, settings);
  expect(source.html).toContain("As delivered, before any cleaning · 2 files");
  expect(source.html).toContain("The last file, feb.csv, scores 75.0%, down 25.0 points from the one before.");
  expect(source.html).toContain("Row 2 of “feb.csv”.");
  expect((await report({ ...files, "mar.csv": "a\n5\n" })).html).toContain("“mar.csv” has no such column.");
  const result = await report(files, settings, { afterSteps: true });
  expect(result.html).toContain("After 1 cleaning step");
  expect(result).toMatchObject({ rows: 3, problems: [], trend: { points: [{ rows: 2 }, { rows: 1, score: 1 }] } });
});

test.each([
  [20, "day"],
  [100, "week"],
  [700, "month"],
  [2000, "year"],
])("%i days are shown by %s, also from a summary", async (days, by) => {
  const rows = Array.from({ length: days }, (_, at) => [new Date(at * 864e5).toISOString().slice(0, 10), at % 4 || ""]);
  const { trend, score, engine } = await report(csvOf("date,v", rows));
  expect(trend.by).toBe(by);
  expect(trend.points.reduce((sum, point) => sum + point.rows * point.score, 0) / days).toBeCloseTo(score);
  const audit = { column: "date" };
  const summary = await report(await engine.query("summaryFile", { recipe: { version: 1, audit } }), { audit });
  expect(summary).toMatchObject({ score, trend: { by: by === "week" ? "month" : by }, problems: [{ columns: ["v"] }] });
});

test("open-data metrics come with metadata, or when asked for", async () => {
  const metadata = readSocrataView(socrataView({ id: "number" }));
  const choices = [{}, { metadata }, { openData: true }, { metadata, openData: false }];
  const reports = await Promise.all(choices.map((options) => report(ORDERS, {}, options)));
  expect(reports.map(({ headings }) => headings.includes("As open data"))).toEqual([false, true, true, false]);
});

test("200 columns in 100 data sets make a short report", async () => {
  const names = Array.from({ length: 200 }, (_, at) => `c${at}`);
  const rows = names.map((_, row) => names.map((_name, column) => (row === column ? "" : row)));
  const { assessment } = await report(csvOf(names.join(), rows), {}, { openData: true });
  const all = Array.from({ length: 100 }, (_, at) => ({ ...assessment, name: `${at}.csv` }));
  expect(pooled(all)).toMatchObject({
    score: { rows: 20_000, mean: expect.closeTo(0.995) },
    findings: { 0: { alsoIn: 99 } },
  });
  expect(reportHtml(all, new Date(0)).match(/<tr|<li/g).length).toBeLessThan(100);
});
