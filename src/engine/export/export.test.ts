import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { trimBlanks } from "../../core/values/white-space.ts";
import { isMissing } from "../../core/gaps/markers.ts";
import { UNWATCHED } from "../../core/job.ts";
import { AnyFile } from "../../io/open.ts";
import { blobSpool } from "../../io/spool.ts";
import { memorySource, windows1252 } from "../../testing/bytes.ts";
import { delimitedFiles, expectedRows, isBareRecord, MARKERS } from "../../testing/delimited-files.ts";
import { forAll, range } from "../../testing/property.ts";
import { exported, namesOf, openTable, rowsOf } from "../../testing/tables.ts";

const dropRows = (below) => ({ op: "dropRows", below });
const dropColumns = (below) => ({ op: "dropColumns", below });
const countOf = ({ warnings }, code) => warnings.find((warning) => warning.code === code)?.count ?? 0;
const presentIn = (cells, columns) => columns.filter((column) => !isMissing(cells[column], MARKERS)).length;
const shares = fc.constantFrom(0.3, 0.5, 0.7, 1);

describe("in the same format", () => {
  test("an untouched file comes out byte for byte, less its skipped lines", () =>
    forAll(delimitedFiles(), async (file) => {
      const saved = [file.records[0], ...expectedRows(file)].map((record) => record.saved).join("");
      expect([...(await exported(file.bytes, { read: file.read })).bytes]).toEqual([...file.encode(saved)]);
    }));

  test("so do bytes that are not UTF-8, stray quotes and a missing last line end", async () => {
    const bytes = Buffer.concat([Buffer.from('a,b\r\n"Big" Joe,é\r"x" ,é'), Uint8Array.of(0xff)]);
    expect((await exported(bytes)).bytes).toEqual(bytes);
  });

  test("kept and rejected rows add up to the input", () =>
    forAll(
      fc.tuple(delimitedFiles(), shares),
      async ([file, below]) => {
        const columns = range(file.names.length);
        const settings = { read: file.read, missing: MARKERS, steps: [dropRows(below)] };
        for (const part of ["kept", "rejected"]) {
          const expected = expectedRows(file).filter(
            ({ cells }) => presentIn(cells, columns) / columns.length >= below === (part === "kept"),
          );
          const { bytes, rows } = await exported(file.bytes, settings, { part });
          expect(rows).toBe(expected.length);
          expect(await rowsOf(await openTable(bytes, settings))).toEqual(
            expected.map(({ cells }) => columns.map((column) => cells[column])),
          );
          // In one column, blank lines may gain quotes.
          const saved = file.encode([file.records[0], ...expected].map((record) => record.saved).join(""));
          expect(columns.length === 1 || bytes.equals(saved)).toBe(true);
        }
      },
      200,
    ));

  test("dropped columns and score columns read back right", () =>
    forAll(
      fc.tuple(delimitedFiles(), shares, fc.boolean()),
      async ([file, below, scoreColumns]) => {
        const rows = expectedRows(file).map(({ cells }) => cells);
        const stay = range(file.names.length).filter(
          (column) => rows.filter((cells) => presentIn(cells, [column])).length >= below * rows.length - 1e-9,
        );
        fc.pre(stay.length > 0);
        const read = { ...file.read, decimal: "." };
        const result = await exported(file.bytes, {
          read,
          missing: MARKERS,
          steps: [dropColumns(below)],
          output: { scoreColumns },
        });
        const added = (cells) => [String(presentIn(cells, stay)), (presentIn(cells, stay) / stay.length).toFixed(3)];
        const expected = rows.map((cells) => [
          ...stay.map((column) => cells[column] ?? ""),
          ...(scoreColumns ? added(cells) : []),
        ]);

        const table = await openTable(result.bytes, { read: { ...read, keepEmptyRows: true } });
        expect(namesOf(table)).toEqual([
          ...stay.map((column) => file.names[column]),
          ...(scoreColumns ? ["complete_fields", "completeness_score"] : []),
        ]);
        expect((await rowsOf(table)).map((cells) => cells.map((cell) => cell ?? ""))).toEqual(expected);
        // Any row that an ordinary reading would now skip is reported.
        const { rowCount } = await openTable(result.bytes, { read: { ...read, keepEmptyRows: false } });
        const isCopy = stay.length === file.names.length && !scoreColumns;
        expect(countOf(result, "empty-rows-written")).toBe(isCopy ? 0 : rows.length - rowCount);
      },
      200,
    ));

  const scored = { output: { scoreColumns: true } };
  const ADDED = "complete_fields,completeness_score";

  test.each([
    [
      "keeps the quoting of other cells",
      'a,b,c\r\n"1" ,,"x""y"\r\n',
      { steps: [dropColumns(1)] },
      'a,c\r\n"1" ,"x""y"\r\n',
    ],
    [
      "keeps spaces after separators",
      'a, b, c\n, "1", 2\n',
      { read: { skipSpaces: true }, steps: [dropColumns(1)] },
      'b, c\n"1", 2\n',
    ],
    ["pads a short row, and puts extra cells last", "a,b\n1\n1,2,3", scored, `a,b,${ADDED}\n1,,1,0.500\n1,2,2,1.000,3`],
    [
      "adds no header to a file without one",
      "1,\n2,3\n",
      { ...scored, read: { headerRows: 0 } },
      "1,,1,0.500\n2,3,2,1.000\n",
    ],
    [
      "names added columns once",
      "a,b\nx,y\n1,2\n",
      { ...scored, read: { headerRows: 2 } },
      `a,b,${ADDED}\nx,y,,\n1,2,2,1.000\n`,
    ],
    [
      "does not repeat a name",
      "complete_fields\n1\n",
      scored,
      "complete_fields,complete_fields_2,completeness_score\n1,1,1.000\n",
    ],
    [
      "leaves out title and footer",
      "T\na,b\n1,2\nTotal,2\n",
      { read: { skipRows: 1, skipFooterRows: 1 } },
      "a,b\n1,2\n",
    ],
    [
      "quotes a blank that would be a last blank line",
      "a,b\n1,\n ,x\n2,\n ,y\n3,\n ,",
      { read: { keepEmptyRows: true }, steps: [dropColumns(0.5)] },
      'a\n1\n" "\n2\n" "\n3\n" "',
    ],
    [
      "keeps an empty cell in place between spaces",
      "a b\n1 \n",
      { ...scored, read: { delimiter: " ", skipSpaces: true } },
      `a b ${ADDED.replace(",", " ")}\n1 "" 1 0.500\n`,
    ],
    [
      "writes scores with the file's decimal mark",
      "a;b\n1,5;\n2,5;x\n",
      { ...scored, read: { delimiter: ";" } },
      `a;b;${ADDED.replace(",", ";")}\n1,5;;1;0,500\n2,5;x;2;1,000\n`,
    ],
    [
      "copies a header whose quote a later line shows to be text",
      '"a,b\n5" disk,2\n',
      scored,
      `"a,b,${ADDED}\n5" disk,2,2,1.000\n`,
    ],
  ])("%s", async (_, text, settings, expected) => {
    expect((await exported(text, settings)).text).toBe(expected);
  });

  test("UTF-16 comes out as UTF-8, and the result says so", async () => {
    const result = await exported(Buffer.from("\uFEFFa,b\né,2\n", "utf16le"));
    expect(result).toMatchObject({ text: "\uFEFFa,b\né,2\n", warnings: [{ code: "encoding-changed" }] });
  });
});

describe("in another format", () => {
  test("values keep their text, gaps are empty, and extra cells survive", () =>
    forAll(
      fc.tuple(delimitedFiles(), fc.constantFrom("csv", "tsv")),
      async ([file, format]) => {
        const settings = { read: file.read, missing: MARKERS, output: { escapeFormulas: false } };
        const result = await exported(file.bytes, settings, { format });
        const { data, errors } = Papa.parse(result.text, { delimiter: format === "csv" ? "," : "\t", newline: "\n" });
        const rows = expectedRows(file).map(({ cells }) => cells);
        const own = file.names.length;
        const width = Math.max(own, ...rows.map((cells) => cells.findLastIndex((cell) => trimBlanks(cell) !== "") + 1));
        const expected = rows.map((cells) =>
          range(width).map((column) =>
            column < own && isMissing(cells[column], MARKERS) ? "" : (cells[column] ?? ""),
          ),
        );
        expect(errors).toEqual([]);
        expect(data).toEqual([
          range(width).map((column) => file.names[column] ?? `column_${column + 1}`),
          ...expected,
          [""],
        ]);
        expect(countOf(result, "empty-rows-written")).toBe(
          width === 1 ? 0 : expected.filter((cells) => isBareRecord({ cells })).length,
        );
      },
      200,
    ));

  test("CSV goes to TSV and back", async () => {
    const csv = 'a,b\n"x,y","1\t2"\n05001,"say ""é""\nagain"\n';
    const tsv = await exported(windows1252(csv), {}, { format: "tsv" });
    expect(tsv.text).toBe('a\tb\nx,y\t"1\t2"\n05001\t"say ""é""\nagain"\n');
    const back = await exported(tsv.bytes, { read: { delimiter: "\t" } }, { format: "csv" });
    expect(back.text).toBe(csv.replace('"1\t2"', "1\t2"));
  });
});

describe("formulas", () => {
  const text = '=h,n\n=1+1,-5\n"@a,b",+1.5e3\n-x,-\n"\tx",-$2\n';

  test("are left alone in a copy, and when escaping is off", async () => {
    expect(await exported(text)).toMatchObject({ text, warnings: [] });
    const converted = await exported(text, { output: { escapeFormulas: false } }, { format: "csv" });
    expect(converted).toMatchObject({ text: '=h,n\n=1+1,-5\n"@a,b",+1.5e3\n-x,\n\tx,-$2\n', warnings: [] });
  });

  test.each([
    ["in a conversion", {}, "csv", `'=h,n\n'=1+1,-5\n"'@a,b",+1.5e3\n'-x,\n'\tx,-$2\n`],
    ["in a copy when asked", { escapeFormulas: true }, "same", `'=h,n\n'=1+1,-5\n"'@a,b",+1.5e3\n'-x,-\n'\tx,-$2\n`],
  ])("are escaped and counted %s, while numbers and gaps stay", async (_, output, format, expected) => {
    const result = await exported(text, { output }, { format });
    expect([result.text, countOf(result, "escaped-cells")]).toEqual([expected, 5]);
  });

  test("are escaped in a file that quotes with apostrophes", async () => {
    const settings = { read: { quote: "'" }, output: { escapeFormulas: true } };
    expect((await exported("a,b\n=x,1\n", settings)).text).toBe("a,b\n'''=x',1\n");
  });
});

test("an export without columns or without weights is refused", async () => {
  await expect(exported("a,b\n1,\n,2\n", { steps: [dropColumns(1)] })).rejects.toMatchObject({ code: "no-columns" });
  const contexts = [{ name: "A", defaultWeight: 0 }];
  await expect(exported("a,b\n1,2\n", { contexts })).rejects.toMatchObject({ code: "no-weight" });
});

describe.each(["jsonl", "xlsx", "parquet"])("numbers as people spell them, in %s", (format) => {
  const text = "a;b;zip;n\n-,5;1.200,50 €;05001;1\n4.123;3 €;1;2\n";
  const read = { delimiter: ";" };
  const rowsBack = async ({ bytes }) =>
    rowsOf(await new AnyFile(memorySource(bytes), blobSpool).open({ version: 1 }, UNWATCHED));

  test("stay text, with a warning", async () => {
    const result = await exported(text, { read }, { format });
    expect(result.warnings).toMatchObject([{ code: "numbers-as-text", message: expect.stringMatching(/"a" and "b"/) }]);
    expect((await rowsBack(result))[0]).toEqual(["-,5", "1.200,50 €", "05001", "1"]);
  });

  test("are respelled on request, and codes are not", async () => {
    const result = await exported(text, { read, output: { plainNumbers: true, scoreColumns: true } }, { format });
    expect(result.warnings).toEqual([]);
    expect(await rowsBack(result)).toEqual([
      ["-0.5", "1200.5", "05001", "1", "4", "1.000"],
      ["4123", "3", "1", "2", "4", "1.000"],
    ]);
  });

  test("lose no digit on request", async () => {
    const result = await exported(
      'a,b\n"1,234,567,890,123,456,789",1\n5,2\n',
      { output: { plainNumbers: true } },
      { format },
    );
    expect([(await rowsBack(result))[0][0], countOf(result, "numbers-as-text")]).toEqual([
      "1,234,567,890,123,456,789",
      1,
    ]);
  });
});
