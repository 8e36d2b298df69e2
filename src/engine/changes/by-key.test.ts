import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, onTestFinished, test, vi } from "vitest";
import { cache } from "../../io/parquet/page-cache.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { forAll, range } from "../../testing/property.ts";
import { openEngine } from "../../testing/queries.ts";
import { Engine } from "../engine.ts";
import { compareByKey, compareBySuggestedKey } from "./by-key.ts";
import { writeChanges } from "./changes-table.ts";

const sidesOf = async (older, newer, settings?) => ({
  old: { name: "old.csv", ...(await openEngine(older, settings)) },
  new: { name: "new.csv", ...(await openEngine(newer, settings)) },
});
const compare = async (older, newer, key = ["id"], settings?) =>
  compareByKey(await sidesOf(older, newer, settings), key);

async function linesOf(changes) {
  const sink = memorySink();
  await writeChanges(changes, { format: "csv" }, sink);
  return Papa.parse(new TextDecoder().decode(sink.bytes()), { skipEmptyLines: true }).data.slice(1);
}

const WORDS = ["007", "7", "Bogotá", 'a "b"', "x,y;z", "it's", "two\nlines", "plain"];
const maybe = (values) => fc.option(values, { freq: 5 });
const values = fc.tuple(maybe(fc.nat(3)), maybe(fc.nat(2)), maybe(fc.constantFrom(...WORDS)));
const SPELLINGS = {
  old: ([fee, day, word]) => [fee === null ? "" : `${fee}.50`, day === null ? "" : `2024-03-2${day}`, word ?? ""],
  new: ([fee, day, word]) => [fee === null ? "NA" : `${fee},5`, day === null ? "NA" : `2${day}/03/2024`, word ?? "NA"],
};

test("finds what a naive diff finds, however the two files spell their values", () =>
  forAll(
    fc.array(fc.record({ old: maybe(values), new: maybe(values), isKept: fc.boolean(), place: fc.nat() }), {
      maxLength: 70,
    }),
    async (drawn) => {
      const same = [1, 1, "plain"];
      const rows = [...range(3).map(() => ({ old: same, new: same, isKept: true, place: 0 })), ...drawn].map(
        (row, at) => ({
          ...row,
          new: row.isKept ? row.old : row.new,
          key: [`k${at % 5}`, String(Math.floor(at / 5))],
        }),
      );
      const textOf = (side, list, header, delimiter) =>
        Papa.unparse(
          [header, ...list.filter((row) => row[side]).map((row) => [...row.key, ...SPELLINGS[side](row[side])])],
          { delimiter },
        );
      const names = ["fee", "day", "word"];
      const changes = await compare(
        textOf("old", rows, ["Shop", "N", "FEE", "day", "word"], ","),
        textOf(
          "new",
          rows.toSorted((a, b) => a.place - b.place),
          ["shop", "n", ...names],
          ";",
        ),
        ["shop", "n"],
        { missing: ["NA"], read: { delimiter: undefined } },
      );
      const expected = rows.flatMap(({ key, old: older, new: newer }) => {
        if (!older || !newer) return older || newer ? [[key.join(", "), older ? "removed" : "added", "", "", ""]] : [];
        const [from, to] = [SPELLINGS.old(older), SPELLINGS.new(newer)];
        return names.flatMap((name, at) =>
          older[at] === newer[at] ? [] : [[key.join(", "), "changed", name, from[at], to[at]]],
        );
      });
      expect((await linesOf(changes)).toSorted()).toEqual(expected.toSorted());
      const count = (kind) => new Set(expected.filter((line) => line[1] === kind).map(([key]) => key)).size;
      const unchanged = rows.filter((row) => row.old && row.new).length - count("changed");
      expect(changes.counts).toEqual({
        added: count("added"),
        removed: count("removed"),
        changed: count("changed"),
        unchanged,
      });
      const words = await changes.window({ kind: "changed", changedIn: 2, start: 1, end: 99 });
      expect(words.length).toBe(Math.max(0, expected.filter((line) => line[2] === "word").length - 1));
    },
    40,
  ));

test.each([
  ["007", "7", 1],
  ["1.10", "1.1", 0],
  ["-0", "0", 0],
  ["USD 5.00", "5", 0],
  ["USD 5", "EUR 5", 1],
  ["12345678901234567890", "12345678901234567891", 1],
  ["0.12345678901234567891", "0.12345678901234567892", 1],
  ["2024-03-01T10:00:00+01:00", "2024-03-01 09:00:00", 0],
  ["2024-03-01 09:00:00.000001", "2024-03-01 09:00:00.000002", 1],
  ["0.1", "0.10000000000000001", 0],
  ["yes", "TRUE", 0],
  ["é", "e\u0301", 0],
  ["a", "A", 1],
])("%s and %s make %i changes", async (older, newer, changed) => {
  expect((await compare(`id,v\na,${older}\n`, `id,v\na,${newer}\n`)).counts.changed).toBe(changed);
});

test("reads dates whose order one file leaves open as the other file shows them", async () => {
  const { counts } = await compare("id,v\na,01/02/2024\n", "id,v\na,01/02/2024\nb,01/13/2024\n");
  expect(counts).toEqual({ added: 1, removed: 0, changed: 0, unchanged: 1 });
});

test.each([
  ["id,v\na,1.234\n", "id;v\na;1,234\n"],
  ["id,v\na,1/2/2024\n", "id,v\na,2024-01-02\n"],
])("keeps a guess that the other file cannot settle: %j", async (older, newer) => {
  expect((await compare(older, newer, ["id"], { read: { delimiter: undefined } })).counts.unchanged).toBe(1);
});

test("sees a change in a cell that is not applicable", async () => {
  const columns = [{ name: "v", appliesWhen: { column: "id", in: ["b"] } }];
  expect((await compare("id,v\na,1\nb,1\n", "id,v\na,2\nb,1\n", ["id"], { columns })).counts.changed).toBe(1);
});

test("refuses a key that repeats or is absent, and says which rows have none", async () => {
  await expect(compare("id,v\na,1\n", "id,v\nb,1\na,1\nb,2\n")).rejects.toThrow(
    'not unique in new.csv: rows 1 and 3 both have "b"',
  );
  await expect(compare("id,v\na,1\n", "ident,v\na,1\n")).rejects.toThrow('"id" is no column of new.csv');
  const { counts, warnings } = await compare("id,v\na,1\n,2\n,3\n", "id,v\na,1\n");
  expect(counts).toEqual({ added: 0, removed: 0, changed: 0, unchanged: 1 });
  expect(warnings.map(({ message }) => message)).toEqual(["2 rows of old.csv have no key, and were not compared."]);
});

test("pairs columns by their aliases", async () => {
  const columns = [
    { name: "id", aliases: ["nr"] },
    { name: "fee", aliases: ["price"] },
  ];
  const changes = await compare("nr,price\na,1\n", "id,fee\na,2\n", ["nr"], { columns });
  expect(await linesOf(changes)).toEqual([["a", "changed", "fee", "1", "2"]]);
});

test("escapes formulas in the changes table", async () => {
  expect(await linesOf(await compare("id,v\n@a,x\n", "id,v\n@a,=1+1\n"))).toEqual([
    ["'@a", "changed", "v", "x", "'=1+1"],
  ]);
});

test("suggests one column, or several, and no amount", async () => {
  const suggested = async (text) => (await compareBySuggestedKey(await sidesOf(text, text)))?.key;
  expect(await suggested("name,order_id\na,1\nb,2\n")).toEqual(["order_id"]);
  expect(await suggested("state,country,cases\n,fr,1\nx,us,2\ny,us,3\n,de,4\n")).toEqual(["state", "country"]);
  expect(await suggested("kind,fee\na,1.5\na,2.5\n")).toBeUndefined();
});

test("the changes of a reordered Parquet file that outgrows the cache do not read it again for each window", async () => {
  const keeping = vi.spyOn(cache, "set").mockReturnThis();
  onTestFinished(() => keeping.mockRestore());
  const columnData = [
    { name: "id", data: [1, 2, 3], type: "INT32" },
    { name: "fee", data: [10, 20, 30], type: "INT32" },
  ];
  const source = memorySource(new Uint8Array(parquetWriteBuffer({ columnData })));
  const newer = { name: "new.csv", ...(await openEngine("id,fee\n3,31\n2,20\n1,11\n")) };
  const changes = await compareByKey({ old: { ...newer, engine: new Engine(source) }, new: newer }, ["id"]);
  const lines = [
    ["3", "changed", "fee", "30", "31"],
    ["1", "changed", "fee", "10", "11"],
  ];
  for (const _ of range(2)) expect(await linesOf(changes)).toEqual(lines);
  const read = vi.spyOn(source, "read");
  expect(await linesOf(changes)).toEqual(lines);
  expect(read).not.toHaveBeenCalled();
});
