import { expect, test } from "vitest";
import { parseMetadata, readSocrataView } from "../../core/metadata/read.ts";
import { checkRecipe } from "../../core/recipe/parse.ts";
import { matchInPlace } from "../../core/recipe/pattern.ts";
import { reportJson } from "../../core/report/json.ts";
import { CONTRACTS_METADATA, CONTRACTS_RECIPE, contractsCsv } from "../../core/samples/contracts.ts";
import { scorecardOf } from "../../core/scorecard/card.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { socrataView } from "../../testing/portal.ts";
import { Engine } from "../engine.ts";

function dataSet(content, settings = {}, view?, options = {}) {
  const metadata = view && readSocrataView(view);
  const engine = new Engine(memorySource(content), { provenance: { columns: metadata?.columns }, ...options });
  const request = { recipe: checkRecipe({ version: 1, ...settings }) };
  return {
    engine,
    request,
    report: (withValues?) => engine.query("report", { ...request, name: "a", metadata, withValues }),
  };
}

test.each([
  [{ type: "integer" }, ["1", "1.5", "q", "", "-3"], [2, 3]],
  [{ type: "date" }, ["2020-02-29", "2021-02-29", "N/A", "soon"], [2, 4]],
  [{ type: "boolean" }, ["true", "No", "maybe"], [3]],
  [{ pattern: "^\\p{Lu}\\d$" }, ["Ñ1", " A2 ", "a1", "A12"], [3, 4]],
  [{ allowed: ["a", 2] }, ["a", "A", "2.0", "3"], [2, 4]],
  [{ min: 0, max: 10 }, ["0", "10", "10.5", "q"], [3, 4]],
  [{ type: "date", min: "2020-01-01" }, ["2019-12-31", "2020-01-01"], [1]],
  [{ max: "2024-03-31" }, ["2024-03-31 23:59:59", "2024-04-01 00:00:00"], [2]],
  [{ type: "date", min: 2020, max: "2020" }, ["2019-12-31", "2020-01-01", "2020-12-31", "2021-01-01"], [1, 4]],
  [{ min: "2020" }, ["2019-12-31", "2020-01-01"], [1]],
  [{ min: "2020" }, ["2019", "2020"], [1]],
  [{ max: "1.500" }, ['"1,5"', '"2,25"'], [2]],
  [{ allowed: ["10.0"] }, ["10", "10.00", "11"], [3]],
  [{ allowed: ["007"] }, ["007", "7"], [2]],
  [{ maxLength: 1, pattern: "^a" }, [" a ", "ab", "bb"], [2, 3]],
  [{ minLength: 2, maxLength: 2 }, ["🙂🙂", "a", "abc"], [2, 3]],
  [{ type: "number", appliesWhen: { column: "id", in: [1] } }, ["x", "y"], [1]],
])("%j over %j is broken in rows %j", async (limits, values, broken) => {
  const content = `id,v\n${values.map((value, at) => `${at + 1},${value}`).join("\n")}\n`;
  const { engine, request, report } = dataSet(content, {
    read: { headerRows: 1 },
    columns: [{ name: "v", ...limits }],
  });
  expect((await report()).columns[1].breaches).toBe(broken.length);
  const { rows } = await engine.query("rows", {
    ...request,
    show: "all",
    worstFirst: false,
    chips: [{ focus: { breaking: 1 } }],
    start: 0,
    end: 9,
    columns: [],
  });
  expect(rows.map(({ row }) => row + 1)).toEqual(broken);
});

test("a column without values, and plain text, are not judged", async () => {
  const { compliance, columns } = await dataSet(
    "A,B,C\nx,,1\n",
    {},
    socrataView({ a: "text", b: "number", c: "number" }),
  ).report();
  expect([compliance.standardColumns, columns.map(({ breaches }) => breaches)]).toEqual([1, [null, null, 0]]);
});

test("a recipe's rules count for their columns, but gaps and repeated rows do not", async () => {
  const rules = [
    { check: "unique", columns: ["a", "b"] },
    { check: "compare", column: "c", is: ">", other: "a", level: "warning" },
    { check: "present", column: "d" },
    { check: "unique" },
    { check: "reference", column: "c", file: "codes.csv", key: "c", level: "warning" },
  ];
  const { columns, compliance, warnings } = await dataSet("a,b,c,d\n1,x,5,\n1,x,5,\n2,x,5,y\n", { rules }).report();
  expect(columns.map(({ breaches }) => breaches)).toEqual([1, 1, 0, null]);
  expect(compliance.standardColumns).toBe(1 / 3);
  expect(warnings).toMatchObject([{ code: "unchecked-constraint", message: expect.stringContaining("codes.csv") }]);
});

test("the recipe's type counts over the portal's", async () => {
  const report = await dataSet(
    "id,fee\na,x\n",
    { columns: [{ name: "fee", type: "text" }] },
    socrataView({ fee: "number" }),
  ).report();
  expect(report.compliance.standardColumns).toBeNull();
});

test("a download by display names lacks a declared column in every row", async () => {
  const report = await dataSet(
    "UNIT PRICE,NOTE\n3,a\n",
    {},
    socrataView({ unit_price: "number", note: "text", tax: "number" }),
  ).report();
  expect(report).toMatchObject({
    completeness: { cells: 2 / 3 },
    counts: { judgedColumns: 1 },
    warnings: [{ code: "column-absent" }],
  });
});

test("declared JSON columns are whole and in order, system keys are none, and an export keeps them", async () => {
  const text = '[{"at":{"x":1,"y":2},":@region":"7","extra":1},{"id":"2"}]';
  const steps = [{ op: "fill", column: "id", method: "constant", value: "0" }];
  const { engine, request } = dataSet(
    text,
    { steps },
    socrataView({ id: "text", at: "location", never: "text", ":@region": "number" }),
  );
  expect((await engine.query("describe", request)).columns.map(({ name, missing }) => [name, missing])).toEqual([
    ["id", 1],
    ["at", 1],
    ["never", 2],
    ["extra", 1],
  ]);
  const sink = memorySink();
  await engine.query("write", { ...request, part: "kept", format: "same" }, { write: (bytes) => sink.write(bytes) });
  expect(sink.bytes().toString()).toBe(text.replace('"extra":1', '"extra":1,"id":"0"'));
});

test("a portal's empty data set has columns and no completeness", async () => {
  expect(await dataSet("[\n]", {}, socrataView({ id: "number" })).report()).toMatchObject({
    rows: 0,
    completeness: { value: null },
    overall: 0.875,
  });
});

test("editing one limit checks only that column again", async () => {
  const asked = [];
  const matchPattern = (pattern, texts) => (asked.push(pattern), matchInPlace(pattern, texts));
  const { engine } = dataSet("a,b\nx,1\n", {}, undefined, { matchPattern });
  for (const pattern of ["1", "2"])
    await engine.query("scorecard", {
      recipe: {
        version: 1,
        columns: [
          { name: "a", pattern: "x" },
          { name: "b", pattern },
        ],
      },
      name: "a",
    });
  expect(asked).toEqual(["x", "1", "2"]);
});

test("pooling adds cells and columns, averages metadata, and lists the columns that differ", async () => {
  const first = await dataSet("id,unit_price\n1,x\n", {}, socrataView({ id: "number", unit_price: "number" })).report();
  const second = await dataSet(
    "ID,UNIT PRICE,memo\n1,2,\n3,4,a\n",
    {},
    socrataView({ id: "number" }, { attribution: "" }),
  ).report();
  const pooled = scorecardOf([first, second]);
  expect(pooled).toMatchObject({
    traceability: { creation: 2 / 3 },
    completeness: { cells: 7 / 8, rows: 2 / 3 },
    compliance: { standardColumns: 2 / 3 },
  });
  expect(pooled.differingColumns).toEqual([{ name: "memo", in: [1], notIn: [0] }]);
});

test("a report lists rows and periods, and quotes cells only when asked", async () => {
  const content =
    "SECRET title\nday,fee,who\n2024-01-01,SECRET,\n2024-01-02,2,\n2024-01-03,3,SECRET\n2024-01-04,4,\nTotal SECRET,,\n";
  const { report } = dataSet(content, {
    columns: [{ name: "fee", type: "number" }],
    audit: { column: "day", minScore: 0.9 },
  });
  const plain = await report();
  expect(plain.fixes.filter(({ rows }) => rows).map(({ column, rows }) => [column, rows])).toEqual([
    ["fee", [[1, 1]]],
    [
      "who",
      [
        [1, 2],
        [4, 5],
      ],
    ],
    ["fee", [[5, 5]]],
  ]);
  const json = JSON.stringify(reportJson(scorecardOf([plain])));
  expect(json).toContain("Check the rows of 2024-01-02");
  expect(json).not.toContain("SECRET");
  expect((await report(true)).fixes.flatMap(({ examples }) => examples ?? [])).toEqual(["SECRET"]);
});

test("the contracts sample has 24 columns, and rules that are met and broken", async () => {
  const { engine, request } = dataSet(contractsCsv(), CONTRACTS_RECIPE);
  const { columns, counts, metadata } = await engine.query("scorecard", {
    ...request,
    name: "a",
    metadata: CONTRACTS_METADATA,
  });
  expect([columns.length, counts.judgedColumns, counts.standardColumns]).toEqual([24, 15, 10]);
  expect(metadata.title).toContain("made up");
});

test("a report says when no schema of the package fits its file", async () => {
  const { engine, request } = dataSet("id,fee\n1,2\n");
  const resources = ["co2", "ch4"].map((name) => ({ path: `${name}.csv`, schema: { fields: [{ name }] } }));
  const metadata = parseMetadata(JSON.stringify({ resources }), "fees.csv");
  const { warnings } = await engine.query("report", { ...request, name: "fees.csv", metadata });
  expect(warnings.map(({ code }) => code)).toEqual(["metadata-mismatch"]);
});
