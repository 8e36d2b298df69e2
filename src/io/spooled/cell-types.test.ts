import { expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { typesIn } from "../../testing/cell-types.ts";
import { range } from "../../testing/property.ts";
import { textRange } from "../delimited/text-range.ts";
import { spoolRecords } from "../json/flatten.ts";
import { surveyRecords } from "../json/survey.ts";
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

test("delimited text declares no types", async () => {
  const { range: records } = await textRange(await textOf('1,"a"\n'), {});
  expect(await typesOf(records, 2)).toEqual([[undefined, undefined]]);
});
