import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { memorySource, windows1252 } from "../../testing/bytes.ts";
import { MARKERS, runNaively } from "../../testing/naive-steps.ts";
import { forAll, range } from "../../testing/property.ts";
import { ALL_ROWS, bytesWritten, csvOf } from "../../testing/queries.ts";
import { exported, PLAIN_READ } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const NAMES = ["id", "a", "b", "c"];
const TRIM = { op: "trim" };
const GAP_STATES = new Set(["empty", "marker", "null", "absent"]);

const LATIN = ["y", " y", "x", "x ", "\u00A0é\t", "p  q", ' "q", ', "l\n", " 7", "", " ", "NA", " NA "];
// These are missing, or meet the condition, before a trim as after it.
const INVISIBLE = ["\u200B", "\u200BNA", "y\u200B"];

const stepLists = fc.array(
  fc.oneof(
    fc.record(
      {
        op: fc.constant("trim"),
        columns: fc.subarray(["a", "b", "c"], { minLength: 1 }),
        inner: fc.boolean(),
        enabled: fc.boolean(),
      },
      { requiredKeys: ["op"] },
    ),
    fc.constant(TRIM),
    fc.record({
      op: fc.constant("fill"),
      column: fc.constantFrom("a", "b", "c"),
      method: fc.constant("constant"),
      value: fc.constantFrom("y", " f "),
    }),
    fc.record({ op: fc.constantFrom("dropRows", "dropColumns"), below: fc.constantFrom(0.55, 0.9) }),
  ),
  { minLength: 1, maxLength: 5 },
);

/** Each row gets an id. The first is whole, so that every format has every column. */
const tablesOf = (cells, lengths = { minLength: 3, maxLength: 3 }) =>
  fc
    .array(fc.array(fc.constantFrom(...cells), lengths), { maxLength: 7 })
    .map((rows) => [["y", "x", "x"], ...rows].map((row, at) => [`r${at}`, ...row]));

const open = (bytes) => new Engine(memorySource(bytes));
const convert = (text, format) => bytesWritten(open(text), { recipe: { version: 1, missing: [] }, format });

// Each of these spells a record in a way that Lacuna would not, so that a record written anew shows.
const csvRecord = (cells) =>
  `${cells.map((cell) => (/^[rx]|[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(",")}\r\n`;
const jsonRecord = (cells) =>
  `{ ${cells.flatMap((cell, at) => (cell === undefined ? [] : `"${NAMES[at]}" : ${JSON.stringify(cell).replace("x", "\\u0078")}`)).join(" ,")}}`;
const csvText = (rows) => [NAMES, ...rows].map(csvRecord).join("");
const jsonLines = (rows) => rows.map((row) => `${jsonRecord(row)}\n`).join("");

const RAGGED = { minLength: 0, maxLength: 3 };
const TYPED = [...LATIN, ...INVISIBLE, null, undefined, 1.5, true, [" a  b "]];
const STRINGS = [...[...LATIN, ...INVISIBLE].filter((cell) => /[^\s\u200B]/.test(cell)), null];
const FORMATS = {
  CSV: { tables: tablesOf([...LATIN, ...INVISIBLE], RAGGED), read: PLAIN_READ, save: csvText, record: csvRecord },
  "Windows-1252 CSV": {
    tables: tablesOf(LATIN, RAGGED),
    read: { ...PLAIN_READ, encoding: "windows-1252" },
    save: (rows) => windows1252(csvText(rows)),
    record: (cells) => windows1252(csvRecord(cells)),
  },
  "UTF-16 CSV": {
    tables: tablesOf([...LATIN, ...INVISIBLE], RAGGED),
    read: PLAIN_READ,
    save: (rows) => Buffer.from(`\uFEFF${csvText(rows)}`, "utf16le"),
    record: csvRecord,
  },
  JSON: {
    tables: tablesOf(TYPED),
    read: { format: "json" },
    save: (rows) => `[\n${rows.map(jsonRecord).join(",\n")}\n]`,
    record: jsonRecord,
  },
  "JSON Lines": { tables: tablesOf(TYPED), read: { format: "jsonl" }, save: jsonLines, record: jsonRecord },
  Parquet: { tables: tablesOf(STRINGS), save: (rows) => convert(jsonLines(rows), "parquet") },
  xlsx: {
    tables: tablesOf(STRINGS),
    read: { skipRows: 0, headerRows: 1 },
    save: (rows) => convert(jsonLines(rows), "xlsx"),
    runs: 15,
  },
};

const texts = (rows) => rows.map((cells) => cells.map((cell) => cell ?? ""));
const csvRows = (bytes) =>
  Papa.parse(String(bytes).replace(/\n$/, ""), { delimiter: ",", newline: "\n" }).data.slice(1);

async function expectFigures(engine, request, { rows, effects, log }) {
  const kept = rows.filter((row) => row.kept);
  const { steps, result } = await engine.query("scores", request);
  expect(steps).toMatchObject(effects);
  expect(result.rows).toBe(kept.length);
  expect((result.mean ?? 0) * kept.length).toBeCloseTo(kept.reduce((sum, { score }) => sum + score, 0));
  const cellsBy = (wanted) =>
    new Set(log.flatMap(({ row, column, method }) => (method === wanted ? `${row} ${column}` : []))).size;
  expect(await engine.query("changes", request)).toEqual({
    changed: cellsBy("trim"),
    filled: cellsBy("constant"),
    guessed: 0,
    logLines: log.length,
  });
  expect(csvRows(await bytesWritten(engine, { ...request, part: "changes" })).toSorted()).toEqual(
    log
      .map(({ row, column, before, after, method }) => [`${row + 1}`, NAMES[column], before ?? "", after, method])
      .toSorted(),
  );
}

async function expectCells(engine, request, { rows }) {
  const expected = texts(rows.map(({ cells }) => cells));
  const columns = range(NAMES.length);
  expect(texts(await engine.query("cells", { ...request, rows: range(rows.length), columns }))).toEqual(expected);
  const shown = (await engine.query("rows", { ...request, ...ALL_ROWS, columns })).rows;
  expect(texts(shown.map(({ cells }) => cells))).toEqual(expected);
  expect(
    shown.map(({ kept, states }) => [kept, states.map((state) => (GAP_STATES.has(state) ? "missing" : state))]),
  ).toEqual(rows.map(({ kept, states }) => [kept, states]));
}

async function expectExports(engine, request, { rows, columns }, { read }) {
  const kept = rows.filter((row) => row.kept);
  const expected = texts(kept.map(({ cells }) => columns.map((column) => cells[column])));
  // In another format, a missing cell is empty.
  expect(csvRows(await bytesWritten(engine, { ...request, format: "csv" }))).toEqual(
    expected.map((cells, at) =>
      cells.map((cell, place) => (kept[at].states[columns[place]] === "missing" ? "" : cell)),
    ),
  );
  const copy = await bytesWritten(engine, request);
  if (kept.length === 0) return copy;
  const again = { recipe: { version: 1, read }, rows: range(kept.length) };
  const names = await open(copy).query("columnNames", { read });
  const cells = texts(await open(copy).query("cells", { ...again, columns: range(names.length) }));
  // A JSON file has no column that all its records lack.
  expect(cells.map((row) => columns.map((column) => row[names.indexOf(NAMES[column])] ?? ""))).toEqual(expected);
  return copy;
}

test.each(Object.entries(FORMATS))("among other steps, trimming %s does what the plain definition does", (_, format) =>
  forAll(
    // Several recipes go to one engine, so that a result kept under the wrong key shows.
    fc.tuple(format.tables, fc.array(stepLists, { minLength: 1, maxLength: 2 }), fc.boolean()),
    async ([input, recipes, hasCondition]) => {
      const engine = open(await format.save(input));
      const columns = hasCondition ? [{ name: "b", appliesWhen: { column: "a", in: ["y"] } }] : [];
      for (const steps of recipes) {
        const output = { escapeFormulas: false };
        const request = { recipe: { version: 1, read: format.read, missing: MARKERS, columns, steps, output } };
        const expected = runNaively(NAMES, input, steps, hasCondition ? { column: 2, on: 1, value: "y" } : undefined);
        await expectFigures(engine, request, expected);
        await expectCells(engine, request, expected);
        const copy = await expectExports(engine, request, expected, format);
        if (!format.record || expected.columns.length < NAMES.length) continue;
        const untouched = expected.rows.filter(
          ({ row, kept }) => kept && !expected.log.some((line) => line.row === row),
        );
        expect(untouched.filter(({ row }) => !copy.includes(format.record(input[row])))).toEqual([]);
      }
    },
    format.runs ?? 40,
  ),
);

const cleaned = async (text, ...steps) => (await exported(text, { steps })).text;

describe("in delimited text", () => {
  test.each([
    ["a long row keeps its extra cells", "a,b\n x,y , z \n", "a,b\nx,y, z \n"],
    ["the header stays as it is", " a ,b\n x,y", " a ,b\nx,y"],
    ["blank lines of a single column stay as they are", "a\n x\n\n \ny\n", "a\nx\n\n \ny\n"],
    ["an invisible cell is missing, and stays as it is", "a\nx\n\u200B\n", "a\nx\n\u200B\n"],
    ["a cell that comes to start with a quote is quoted", 'a,b\n "x",y\n', 'a,b\n"""x""",y\n'],
  ])("%s", async (_, text, expected) => expect(await cleaned(text, TRIM)).toBe(expected));
});

test.each(["csv", "jsonl", "parquet"])(
  "edits stay with their rows through a %s file of many batches",
  async (format) => {
    const table = (pad) =>
      csvOf(
        "id,name,note",
        range(30_000).map((row) => [
          row,
          row % 7 ? `n${row}` : `${pad}n${row}${pad}`,
          "long enough for a batch.".repeat(4),
        ]),
      );
    const copy = await bytesWritten(open(await convert(table(" "), format)), { recipe: { version: 1, steps: [TRIM] } });
    expect((await convert(copy, "csv")).equals(Buffer.from(table("")))).toBe(true);
  },
);

test("a trimmed JSON string stays a string among numbers", async () => {
  const copy = await bytesWritten(open('{"a":1.50}\n{"a":" 2 "}\n'), { recipe: { version: 1, steps: [TRIM] } });
  expect(String(copy)).toBe('{"a":1.50}\n{"a":"2"}\n');
});

test("in Parquet, only strings are trimmed", async () => {
  const bytes = readFileSync(new URL("../../io/parquet/fixtures/types.parquet", import.meta.url));
  const request = { recipe: { version: 1, steps: [{ op: "trim", inner: true }] }, part: "changes" };
  expect(csvRows(await bytesWritten(open(bytes), request))).toEqual([["1", "__proto__", 'é,"\n', 'é,"', "trim"]]);
});

describe("a later fill", () => {
  const fill = (method, rest) => ({ op: "fill", column: "v", method, ...rest });

  test("groups by trimmed keys", async () => {
    expect(await cleaned("g,v\nN  1,4\nN 1\u200B,\n", { op: "trim", inner: true }, fill("lookup", { by: ["g"] }))).toBe(
      "g,v\nN 1,4\nN 1,4\n",
    );
  });

  test("reads the numbers that trimming has uncovered", async () => {
    expect(await cleaned("g,v\na,\u200B2\nb,4\u200B\nc,\n", TRIM, fill("mean"))).toBe("g,v\na,2\nb,4\nc,3\n");
  });

  test("learns from cells that apply only once their condition is trimmed", async () => {
    const columns = [{ name: "v", appliesWhen: { column: "g", in: ["y"] } }];
    const { text } = await exported("g,v\ny\u200B,2\ny\u200B,4\ny,\n", { columns, steps: [TRIM, fill("mean")] });
    expect(text).toBe("g,v\ny,2\ny,4\ny,3\n");
  });
});
