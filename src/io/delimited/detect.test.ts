import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { namesOf, rowsOf } from "../../testing/tables.ts";
import { AnyFile } from "../open.ts";
import { blobSpool } from "../spool.ts";
import { writeCell } from "./dialect.ts";

const open = (text, read) => new AnyFile(memorySource(text), blobSpool).open({ version: 1, read }, UNWATCHED);
const codesOf = (table) => table.warnings.map(({ code }) => code);

describe("the dialect", () => {
  test.each([
    ["decimal commas without a header", "2,5;7,25\n1,5;0,5\n3,0;4,75\n", { delimiter: ";", decimal: "," }],
    ["commas in every cell of a tab file", "a,b\tc,d\n1,x\t2,y\n3,x\t4,y\n", { delimiter: "\t" }],
    ["semicolon lists in a comma file", "id,tags\n1,a;b;c\n2,d;e;f\n3,g;h;i\n", { delimiter: "," }],
    [
      "pipe lists in a comma file",
      "1,Heat (1995),Action|Crime\n2,Up (2009),Family|Comedy\n3,Big (1988),Drama|Comedy\n",
      { delimiter: "," },
    ],
    ["prose with commas in a semicolon file", "id;memo\n1;red, green, blue\n2;one, two, three\n", { delimiter: ";" }],
    ["quoted commas in a semicolon file", '"a,b";"c,d"\n"1,2";"3,4"\n', { delimiter: ";", quote: '"' }],
    ["a tab after each comma", "a,\tb,\tc\n1,\t2,\t3\n4,\t5,\t6\n", { delimiter: "," }],
    ["spaces", "x y z\n1 2.5 a\n3 4.5 b\n", { delimiter: " " }],
    ["two columns of numbers and spaces", "1 2.5\n3 4.5\n5 6.5\n", { delimiter: " ", headerRows: 0 }],
    ["aligned columns", "name    age   town\nAnn      31   Lyon\nBob     102   Nice\n", { delimiter: " " }],
    ["spaces and quotes", '"first name" age\n"Ann Lee" 31\n"Bo, Jr" 4\n', { delimiter: " ", quote: '"' }],
    ["R's table with row names", '"a" "b"\n"1" 5 6\n"2" 7 8\n"3" 9 1\n', { delimiter: " " }],
    ["spaces between quoted words", '"name" "town"\n"Ann Lee" "Lyon"\n"Bo" "Nice"\n', { delimiter: " " }],
    [
      "spaces and a ragged last field",
      'day at n item memo\n2024-03-01 10:00 2 red hat "warm, dry"\n2024-03-02 11:00 5 big blue coat "long"\n2024-03-03 12:00 1 cap "a, b, c"\n',
      { delimiter: " " },
    ],
    [
      "unescaped quotes in quoted cells",
      'id,memo,n\n1,"a 5" pipe, long",2\n2,"the "best" one",3\n3,"plain, text",4\n',
      { delimiter: ",", quote: '"' },
    ],
    [
      "single quotes beside apostrophes and inch marks",
      "id,item,memo\n1,Men's hat,'warm, 5\" wide'\n2,Kid's cap,'it''s red, small'\n3,Coat,'long, dry'\n",
      { delimiter: ",", quote: "'" },
    ],
    [
      "double colons",
      "1::Up (2009)::Family|Comedy\n2::Heat (1995)::Action|Crime\n3::Big (1988)::Drama\n",
      { delimiter: "::", headerRows: 0 },
    ],
    ["colons", "root:x:0:0:/root\nbin:x:1:1:/bin\nann:x:1000:1000:/home/ann\n", { delimiter: ":" }],
    ["single quotes", "id,name\n1,'Lee, Ann'\n2,'Roe, Bo'\n", { delimiter: ",", quote: "'" }],
    ["single quotes around every cell", "'id';'name'\n'1';'Ann'\n'2';'Bo'\n", { delimiter: ";", quote: "'" }],
    ["apostrophes", "id,name\n1,'t Hooft\n2,O'Neil\n3,the Joneses'\n", { delimiter: ",", quote: '"' }],
    ["Python lists in double quotes", `id,tags\n1,"['a', 'b']"\n2,"['c', 'd']"\n`, { delimiter: ",", quote: '"' }],
    ["backslash escapes", 'id,memo\n1,"say \\"a, b\\" now"\n2,"x"\n', { escape: "backslash" }],
    ["a path that ends in a backslash", 'id,path,n\n1,"C:\\a\\",5\n2,"D:\\",6\n', { escape: "double" }],
    ["spaces after separators", 'id, name\n1, "Lee, Ann"\n2, "Roe, Bo"\n', { delimiter: ",", skipSpaces: true }],
    ["spaces before quotes only", 'id,n,name\n1,5, "Lee, Ann"\n2,6, "Roe, Bo"\n', { delimiter: ",", skipSpaces: true }],
    ["a single line", "a;b;c", { delimiter: ";" }],
    ["ragged rows", "a;b\n1;2;3;4\n5\n6;7;8\n", { delimiter: ";" }],
    [
      "a long preamble",
      `${"Notes on the data, in prose\n".repeat(12)}\na\tb\tc\n1\t2\t3\n4\t5\t6\n7\t8\t9\n`,
      { delimiter: "\t", skipRows: 13 },
    ],
    ["a quoted cell of many lines", `id;text\n1;"${"a, b, c\n".repeat(30)}"\n2;"x"\n`, { delimiter: ";" }],
  ])("is found despite %s", async (_, text, read) => {
    expect((await open(text)).read).toMatchObject(read);
  });

  test.each([
    ["names", "full name\nAnn Lee\nBo Roe\nCy Poe\n"],
    ["addresses", "address\n12 Main St\n5 Oak Ave\n7 Elm Rd\n"],
    ["times", "sold at\n2024-03-01 10:00:00\n2024-03-01 11:30:00\n"],
    ["times without a header", "10:00:00\n11:30:00\n12:15:00\n"],
    ["links", "http://a.example/x\nhttp://b.example/y\nhttp://c.example/z\n"],
    ["decimal commas", "price\n1,5\n2,25\n3\n"],
    ["amounts", "net amount\nUSD 5.00\nUSD 7.25\n"],
    ["quoted commas", 'name\n"Lee, Ann"\n"Roe, Bo"\n'],
    ["sentences", "comment\nfine, thanks\nall good\nlate again\nno remarks at all\n"],
    ["surnames first", "name\nLee, Ann\nRoe, Bo\nPoe, Cy\n"],
  ])("leaves one column of %s whole", async (_, text) => {
    const table = await open(text);
    expect([table.source.widestRow, table.read.skipRows]).toEqual([1, 0]);
  });

  const COLUMNS = [
    (random) => String(Math.floor(random() * 5000)),
    (random) => (random() * 100).toFixed(2),
    (random) => (random() * 100).toFixed(1).replace(".", ","),
    (random) => `2024-03-1${Math.floor(random() * 9)} 10:15:00`,
    ...[
      ["north", "south", ""],
      ["Lee, Ann", "O'Neil, Bo", "Roe"],
      ["a;b", "c;d;e", "f"],
      ['5" pipe', 'the "best" one', "plain words here"],
      ["two\nlines", "x|y", "http://a.example/?q=1"],
    ].map((words) => (random) => words[Math.floor(random() * words.length)]),
  ];
  const saved = fc.record({
    columns: fc.array(fc.constantFrom(...COLUMNS), { minLength: 2, maxLength: 8 }),
    rows: fc.integer({ min: 4, max: 30 }),
    seed: fc.nat(),
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    quote: fc.constantFrom('"', '"', "'"),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  });

  test("of a generated table gives back its cells", () =>
    forAll(
      saved,
      async ({ columns, rows, seed, lineEnd, ...marks }) => {
        const random = seededRandom(seed);
        const names = ["id", ...columns.map((_, at) => `field ${"abcdefgh"[at]}`)];
        const cells = range(rows).map((row) => [String(row), ...columns.map((make) => make(random))]);
        const dialect = { ...marks, escape: "double", skipSpaces: false };
        const text = [names, ...cells]
          .map((row) => row.map((cell) => writeCell(cell, dialect)).join(marks.delimiter) + lineEnd)
          .join("");
        const table = await open(text);
        expect([namesOf(table), await rowsOf(table)]).toEqual([names, cells]);
      },
      300,
    ));
});

describe("the table is found", () => {
  const BODY = "item,kg,bin\nsalt,2,A\nrice,5,B\noats,7,C\n";
  test.each([
    ["under a title", `Stock\n${BODY}`],
    ["under a title with a comma", `Stock, March 2024\n\n${BODY}`],
    ["under a padded title", `Stock,,\n,,\n${BODY}`],
    ["under a centred title", `,Stock,\n${BODY}`],
    ["under export details", `Report,Stock\nCreated,2024-05-01\nRows,3\n\n${BODY}`],
    ["under padded export details", `Report:,Stock,\nCreated:,2024-05-01,\n,,\n${BODY}`],

    ["under comments", `# source: a, b, c\n# it's "odd\n${BODY}`],
    ["under very many comments", `${"# note\n".repeat(3000)}${BODY}`],
    ["under blank lines", `\n\n${BODY}`],
    ["under a sep= line", `sep=,\r\n${BODY}`],
    ["in a code fence", `\`\`\`csv\n${BODY}\`\`\`\n`],
    ["with spaces after separators", BODY.replaceAll(",", ", ")],
    ["with empty columns at the right", BODY.replaceAll("\n", ",,\n")],
  ])("%s", async (_, text) => {
    const table = await open(text);
    expect([namesOf(table), await rowsOf(table)]).toEqual([
      ["item", "kg", "bin"],
      [
        ["salt", "2", "A"],
        ["rice", "5", "B"],
        ["oats", "7", "C"],
      ],
    ]);
  });
});

describe("the header", () => {
  test.each([
    [
      "stands under details as wide as itself",
      "Station,Foo\nLat,12.3\n\ndate,v\n2020-01-01,0\n2020-01-02,1\n2020-01-03,2\n",
      ["date", "v"],
      3,
    ],
    ["counts up over fractions", "age,0,1,2\nmale,51.2,60.1,70.4\nfemale,5.5,6,7\n", ["age", "0", "1", "2"], 2],
    ["starts with #", "#id,kg\n1,2\n3,4\n", ["#id", "kg"], 2],
    ["is all text, like its rows", "name,town\nAnn,Lyon\nBo,Nice\n", ["name", "town"], 2],
    ["is a run of years", "land,2021,2020\nPeru,4,3\nChad,7,6\n", ["land", "2021", "2020"], 2],
    ["is dates over numbers", "land,1/22/20,1/23/20\nPeru,4,3\nChad,7,6\n", ["land", "1/22/20", "1/23/20"], 2],
    ["is pandas' numbers", ",0,1\n0,4.5,3\n1,7.5,6\n", ["column_1", "0", "1"], 2],
    ["has a units row", "site,depth,temp\n,m,°C\nA,4,12.5\nB,7,11\n", ["site", "depth m", "temp °C"], 2],
    [
      "has two rows",
      "id,Sales,,Costs,\n,north,south,north,south\n1,4,5,6,7\n2,8,9,1,2\n",
      ["id", "Sales north", "Sales south", "Costs north", "Costs south"],
      2,
    ],
    ["is missing", "Ann,31,2024-01-05\nBo,4,2024-02-06\n", ["column_1", "column_2", "column_3"], 2],
    ["is missing above codes", "C17,north\nC22,south\nC31,north\n", ["column_1", "column_2"], 3],
    ["is missing above colours", "#ff0000,5\n#00ff00,6\n#0000ff,7\n", ["column_1", "column_2"], 3],
    ["stands over a sparse first row", "a,b,c,d\nx,,,\ny,2,3,4\nz,5,6,7\n", ["a", "b", "c", "d"], 3],
    ["stands over short rows", "a,b,c\n1\n2\n3\n", ["a", "b", "c"], 3],
    ["stands over a blank line", "a,b\n\n1,2\n3,4\n", ["a", "b"], 2],
    ["lacks its last name", "a,b,\n1,2,3\n4,5,6\n", ["a", "b", "column_3"], 2],
    ["is shorter than rows of text", "a,b\nx,y,z\nu,v,w\n", ["a", "b"], 2],
  ])("%s", async (_, text, names, rows) => {
    const table = await open(text);
    expect([namesOf(table), table.rowCount]).toEqual([names, rows]);
  });

  test("in doubt keeps the second row, and says so", async () => {
    const table = await open("name,age,size\nAnn,unknown,unknown\nBo,4,5\nCy,6,7\n");
    expect([table.rowCount, table.warnings]).toMatchObject([
      3,
      [{ code: "header", line: 2, remedy: { read: { headerRows: 2 } } }],
    ]);
  });

  test("that is repeated further down is reported", async () => {
    const table = await open("a,b\n1,2\na,b\n3,4\n");
    expect(table.warnings).toMatchObject([{ code: "repeated-header", line: 3, places: [{ row: 2 }] }]);
  });
});

test.each([
  ["totals", "item,kg\nsalt,2\nrice,5\nGrand Total,7\n", 1],
  ["totals and a footnote", "item,kg\nsalt,2\nrice,5\nTOTAL,7\n\nSource: stock count\n", 2],
])("%s are kept, reported and can be skipped", async (_, text, count) => {
  const table = await open(text);
  const footer = table.warnings.find(({ code }) => code === "footer");
  expect([table.rowCount, footer]).toMatchObject([2 + count, { line: 4, count }]);
  expect(await rowsOf(await open(text, footer.remedy.read))).toEqual([
    ["salt", "2"],
    ["rice", "5"],
  ]);
});

test("a header without a name for R's row names is reported, and a closing delimiter is not", async () => {
  expect(codesOf(await open('"a","b"\n"1",3,NA\n"2",4,5\n'))).toEqual(["short-header", "long-rows"]);
  expect(codesOf(await open("a,b\n1,3,\n2,4,\n"))).toEqual([]);
});

test("a decimal mark that nothing settles is reported", async () => {
  expect(codesOf(await open("id;fee\na;1.250\nb;2.500\n"))).toEqual(["decimal"]);
  expect(codesOf(await open("id;fee\na;1.250\nb;2.500,5\n"))).toEqual([]);
});

test.each([
  ["%PDF-1.4\n", "a PDF"],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), ".xls"],
  [Buffer.from("89504e470d0a1a0a", "hex"), "an image"],
  ["<!DOCTYPE html>\n<html>", "a web page"],
  [Buffer.from("28b52ffd0000", "hex"), "zstd"],
])("a foreign format is named: %#", async (content, name) => {
  await expect(open(content)).rejects.toThrow(name);
});

test("a comment inside the table is kept and reported", async () => {
  expect((await open("a,b\n1,2\n3,4\n# note, here\n5,6\n")).warnings).toMatchObject([
    { code: "comment-rows", line: 4 },
  ]);
});
