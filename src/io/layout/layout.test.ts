import { describe, expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { exported, namesOf, rowsOf } from "../../testing/tables.ts";
import { AnyFile } from "../open.ts";
import { blobSpool } from "../spool.ts";

const open = (text, read) => new AnyFile(memorySource(text), blobSpool).open({ version: 1, read }, UNWATCHED);
const warningOf = (table, wanted) => table.warnings.find(({ code }) => code === wanted);
const shapeOf = (table) => [namesOf(table).join(), table.rowCount];
const lines = (count, line) => `${range(count).map(line).join("\n")}\n`;

describe("lines that describe the columns", () => {
  const ANSWERS = lines(4, (row) => `2024-03-0${row + 1} 09:15:00,R_${row}x,${row},`);
  const READINGS = lines(4, (row) => `"2024-06-01 0${row}:00:00",${100 + row},12.${row}`);
  const LOGGER = `"TIMESTAMP","RECORD","BattV"\n"TS","RN","Volts"\n"","","Smp"\n${READINGS}`;
  const IDS = ["a", "b", "c", "d"].map((id) => `"{""ImportId"":""${id}""}"`).join();
  test.each([
    [
      "a survey's",
      `StartDate,Id,Q1,Q2\nStart Date,Response ID,How was it?,More?\n${IDS}\n${ANSWERS}`,
      "StartDate,Id,Q1,Q2",
    ],
    [
      "an older survey's",
      `StartDate,Id,Q1,Q2\nStart Date,Response ID,How was it?,More?\n${ANSWERS}`,
      "StartDate,Id,Q1,Q2",
    ],
    ["a logger's, under a wider line", `"TOA5","Hill","CR1000","1001","Hourly"\n${LOGGER}`, "TIMESTAMP,RECORD,BattV"],
    ["a logger's, under a line as wide", `"TOA5","Hill","17"\n${LOGGER}`, "TIMESTAMP,RECORD,BattV"],
    [
      "a survey's of text alone",
      `Id,Q1,Q2,Q3\nResponse,How?,Why?,More?\n${IDS}\n${lines(4, () => "R,good,fun,")}`,
      "Id,Q1,Q2,Q3",
    ],
    ["numbered questions", `at,n,v\nWhen?,1. Your age?,2. Your height?\n${READINGS}`, "at,n,v"],
    ["widths and types", `at,n,v\n20d,5s,14n\n${READINGS}`, "at,n,v"],
    ["labels and types", `at,n,v\nRead at,Counter,Battery\ndatetime,integer,float\n${READINGS}`, "at,n,v"],
  ])("are header: %s", async (_, text, names) => {
    const table = await open(text);
    expect(shapeOf(table)).toEqual([names, 4]);
    expect((await open(text, warningOf(table, "header").remedy.read)).rowCount).toBeGreaterThan(4);
  });

  test.each([
    ["limits of detection", "site,a,b,c\nA,<0.5,<0.1,<2\nB,1,2,3\nC,4,5,6\n", 3],
    ["one placeholder", "who,a,b,c\nAnn,absent,absent,absent\nBo,absent,absent,absent\nCy,1,2,3\nDi,4,5,6\n", 4],
    ["words in a row of a known site", "site,a,b,c\nA,lost,broken,late\nA,1,2,3\nB,4,5,6\n", 3],
    ["dashes for gaps", "name,total\n--,--\nAnn,2\nBo,3\n", 3],
  ])("are not %s", async (_, text, rows) => expect((await open(text)).rowCount).toBe(rows));
});

test.each([
  ["sqlcmd", "id,name\n--,----\n1,Ann\n2,NULL\n\n(2 rows affected)\n"],
  [
    "sqlcmd with its time",
    "id|name\r\n--|----\r\n1|Ann\r\n2|Bo\r\n\r\n(2 rows affected)\r\n\r\nCompletion time: 2024-01-05T10:00:00\r\n",
  ],
  ["psql", " id | name \n----+------\n  1 | Ann\n  2 | \n(2 rows)\n\n"],
  ["psql unaligned, in German", "id|name\n1|Ann\n2|Bo\n(2 Zeilen)\n"],
  ["psql twice", " id | name \n----+------\n  1 | Ann\n  2 | Bo\n(2 rows)\n\n a | b \n---+---\n x | y\n(1 row)\n"],
  ["SQL*Plus", "id,name\n----------,--------\n1,Ann\n2,Bo\n\n2 rows selected.\n"],
])("the rule and the count of rows are no data: %s", async (_, text) => {
  const table = await open(text);
  expect([...shapeOf(table), (await rowsOf(table))[0].map((cell) => cell.trim())]).toEqual([
    "id,name",
    2,
    ["1", "Ann"],
  ]);
  expect(shapeOf(await open((await exported(text, {}, { format: "same" })).bytes))).toEqual(["id,name", 2]);
});

test.each([
  [" id | name \n----+------\n(0 rows)\n", "id,name", 0],
  ["a,b\n-,-\n1,2\n\n(1 row affected)\n", "a,b", 1],
  [" id \n----\n  1\n  2\n(2 rows)\n", "id", 2],
  ["size\nlarge\nsmall\n(3 items)\n", "size", 3],
])("a dump may have no rows, short names or one column: %#", async (text, ...shape) =>
  expect(shapeOf(await open(text))).toEqual(shape),
);

describe("a second table", () => {
  const stock = (count) => `item,kg,bin\n${lines(count, (row) => `i${row},${row},A`)}`;
  test.each([
    ["narrower", "\nday,sold\n2024-01-05,4\n2024-01-06,5\n", "day,sold"],
    ["as wide, under a title", "\n\nTowns\ntown,people,land\nLyon,5,FR\nBern,1,CH\n", "town,people,land"],
    ["wider", "\nday,sold,by,fee\n2024-01-05,4,Ann,1\n2024-01-06,5,Bo,2\n", "day,sold,by,fee"],
    ["by year", "\nland,2020,2021\nPeru,4,3\nChad,7,6\n", "land,2020,2021"],
    ["of text", ",,\nkey,meaning\nkg,weight\nbin,shelf\n", "key,meaning"],
  ])("is left out, and offered: %s", async (_, below, names) => {
    for (const count of [3, 1500]) {
      const table = await open(stock(count) + below);
      expect(shapeOf(table)).toEqual(["item,kg,bin", count]);
      const { remedy } = warningOf(table, "second-table");
      expect(shapeOf(await open(stock(count) + below, remedy.read))).toEqual([names, 2]);
      const same = await open(stock(count) + below, { skipFooterRows: table.read.skipFooterRows });
      expect([same.rowCount, warningOf(same, "skipped-data")]).toEqual([count, undefined]);
    }
  });

  test("is not a row with one word among numbers, after a blank line", async () => {
    const table = await open(`${stock(30)}\nDi,unlisted,B\n${lines(9, (row) => `j${row},${row},C`)}`);
    expect([table.rowCount, warningOf(table, "second-table")]).toEqual([40, undefined]);
  });

  test("is found in a sheet", async () => {
    const read = { skipFooterRows: 0, keepEmptyRows: true };
    const { bytes } = await exported(`${stock(3)},,\nday,sold,\nmon,4,\ntue,5,\n`, { read }, { format: "xlsx" });
    expect(shapeOf(await open(bytes))).toEqual(["item,kg,bin", 3]);
  });

  test.each([
    ["more rows", "\nsalt,2,B\nrice,5,B\n", 5],
    ["a row with a word for a number", "\nsalt,pending,A\nrice,5,B\n", 5],
    ["the same header again", `\n${stock(2)}`, 6],
  ])("is not %s after a blank line", async (_, below, rows) =>
    expect((await open(stock(3) + below)).rowCount).toBe(rows),
  );
});

test.each([
  ['12 Mar 24,"Shop, Town",Visa,,18.40\n', 1],
  ["1,2,3", 1],
  ["Ann,ann@example.org\n", 1],
  ["id,name,total\n", 0],
  ["land,2020,2021\n", 0],
  ["age,1,2,3\n", 0],
])("a lone record is data if it holds values, and either reading is reported: %j", async (text, rows) => {
  const table = await open(text);
  expect([table.rowCount, table.warnings[0].remedy.read]).toEqual([rows, { headerRows: rows }]);
});

test.each([
  ["oats,7\n", 1, { line: 1502, count: 1, remedy: { read: { skipFooterRows: 0 } } }],
  ["oats,7\nrye,2\nTotal,9\n", 3, { line: 1502, count: 2, remedy: { read: { skipFooterRows: 1 } } }],
  ["Total for March,7\n", 1, undefined],
  [",7\n\nSource: stock count\n", 2, undefined],
])("skipped footer rows that look like data are reported: %j", async (last, skipFooterRows, expected) => {
  const table = await open(`item,kg\n${lines(1500, (row) => `salt,${row}`)}${last}`, { skipFooterRows });
  expect([warningOf(table, "skipped-data")]).toMatchObject([expected]);
});
