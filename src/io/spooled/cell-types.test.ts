import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { typesIn } from "../../testing/cell-types.ts";
import { range } from "../../testing/property.ts";
import { textRange } from "../delimited/text-range.ts";
import { spoolRecords } from "../json/flatten.ts";
import { surveyRecords } from "../json/survey.ts";
import { readFooter } from "../parquet/footer.ts";
import { spoolCells } from "../parquet/read.ts";
import { blobSpool } from "../spool.ts";
import { TextFile } from "../text/text-file.ts";

const textOf = (content) => new TextFile(memorySource(content), blobSpool).open(undefined, UNWATCHED);
const typesOf = (cells, columnCount) => typesIn({ ...cells, columnCount, keepEmptyRows: true });

test("JSON cells keep their types, in uniform, mixed and changing columns", async () => {
  const values = [
    ["98122", "string"],
    [98122, "number"],
    ["true", "string"],
    [true, "boolean"],
    ["", "string"],
    ["two\nlines", "string"],
    [[1], "list"],
    [{ a: 1 }, "object"],
    [null, undefined],
    [undefined, undefined],
  ];
  const rows = range(3000).map((row) => [
    values[row % values.length],
    row === 1500 ? ["pending", "string"] : [row, "number"],
    row < 2048 ? values[3] : row % 2 ? values[0] : values.at(-1),
  ]);
  const lines = rows.map(([[mixed], [odd], [late]]) => JSON.stringify({ mixed, odd, late }));
  const pass = { text: await textOf(lines.join("\n")), job: UNWATCHED, task: "Testing" };
  const cells = await spoolRecords(pass, await surveyRecords(pass, "jsonl"), await blobSpool());
  expect(await typesOf(cells, 3)).toEqual(rows.map((row) => row.map(([, type]) => type)));
});

test("Parquet cells have the types of their schema", async () => {
  const footer = await readFooter(
    memorySource(readFileSync(new URL("../parquet/fixtures/types.parquet", import.meta.url))),
  );
  const { cells } = await spoolCells(footer, blobSpool, UNWATCHED);
  const [first, nulls, last] = await typesOf(cells, footer.fields.length);
  const named = (types) => Object.fromEntries(footer.fields.map(({ name }, column) => [name, types[column]]));
  expect(named(first)).toMatchObject({
    u64: "number",
    d38: "number",
    f64: "number",
    ns: "date",
    day: "date",
    time: "time",
    flag: "boolean",
    id: "string",
    bytes: "string",
    json: "object",
    "point.tags": "list",
    lists: "list",
    map: "object",
  });
  expect(new Set(nulls)).toEqual(new Set([undefined]));
  expect(named(last)).toMatchObject({ json: "list", "point.x": undefined, lists: "list", map: "object" });
});

test("delimited text declares no types", async () => {
  const { range: records } = await textRange(await textOf('1,"a"\n'), {});
  expect(await typesOf(records, 2)).toEqual([[undefined, undefined]]);
});
