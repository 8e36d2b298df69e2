import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { LRUCache } from "lru-cache";
import { expect, onTestFinished, test, vi } from "vitest";
import { RARE_MARKERS } from "../../core/gaps/spellings.ts";
import { UNWATCHED } from "../../core/job.ts";
import { memorySource } from "../../testing/bytes.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { gapsOf } from "../../testing/tables.ts";
import { blobSpool } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import { recordTable } from "../spooled/tables.ts";
import { joinedArrays } from "./byte-arrays.ts";
import { SpelledValues } from "./byte-spellers.ts";
import { cellReader, cellTypeOf } from "./cells.ts";
import { openCursors } from "./cursor.ts";
import { parquetFile } from "./file.ts";
import { readFooter } from "./footer.ts";
import { ByteWriter, snappyCompress, writeRleBitPackedHybrid } from "./hyparquet-internals.ts";
import { readRuns } from "./runs.ts";
import { int96Of, ticksOf } from "./times.ts";
import { spellerOf } from "./value-text.ts";
import { valueTypeOf } from "./value-types.ts";
import { maySpell } from "./word-finder.ts";

const LONG = "long ".repeat(40);
const TEXTS = [
  "a",
  "",
  " ",
  "\u00A0",
  "null",
  " NULL\u3000",
  "NA",
  "-",
  "x",
  "NaN",
  "1.#IND",
  "#WERT!",
  "7",
  "é",
  LONG,
];
const NOT_UTF8 = [[0xff], [0xc2], [0xa0], [0x99, 0x99]].map((bytes) => Uint8Array.from(bytes));
const WORDS = ["7", "-999", "-999.0", "0.1", "-0", "0.07", "NaN", "Infinity", "NA", "9999", "true", "1970-01-08", "é"];
const KINDS = [
  [{ type: "BYTE_ARRAY", converted_type: "UTF8" }, [...TEXTS, ...NOT_UTF8], "DELTA_LENGTH_BYTE_ARRAY"],
  [{ type: "BYTE_ARRAY", converted_type: "UTF8" }, ["7", "8", "9.5", "NA", ".", "x", " "], "DELTA_BYTE_ARRAY"],
  [{ type: "FIXED_LEN_BYTE_ARRAY", type_length: 1 }, [0x20, 0x2d, 0xc2, 0xa0].map((byte) => Uint8Array.of(byte))],
  [{ type: "DOUBLE" }, [7, -999, 0.1, -0, NaN, Infinity, 1 / 3], "BYTE_STREAM_SPLIT"],
  [{ type: "FLOAT" }, [7, -999, 0.1, NaN]],
  [{ type: "INT32" }, [7, -999, 9999], "DELTA_BINARY_PACKED"],
  [{ type: "INT64" }, [7n, -999n, 2n ** 60n]],
  [{ type: "INT64", converted_type: "DECIMAL", scale: 2, precision: 18 }, [7n, 700n]],
  [{ type: "INT32", converted_type: "DATE" }, [7, 19_000]],
  [{ type: "INT64", converted_type: "TIMESTAMP_MILLIS" }, [0n, 7000n, -1000n, 7001n]],
  [{ type: "BOOLEAN" }, [true, false], "RLE"],
];

/** Several row groups, whose pages end at other rows in each column. */
function randomFile(kinds, rowCount, seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const schema = kinds.map(([element], at) => ({
    ...element,
    name: `c${at}`,
    repetition_type: pick(["OPTIONAL", "OPTIONAL", "REQUIRED"]),
  }));
  const columnData = kinds.map(([{ type }, values, other = "PLAIN"], at) => {
    const own = range(4).map(() => pick(values));
    if (schema[at].repetition_type === "OPTIONAL") own.push(null);
    const encoding = pick(["PLAIN", other, type === "BOOLEAN" ? other : "RLE_DICTIONARY"]);
    return { name: `c${at}`, data: range(rowCount).map(() => pick(own)), encoding };
  });
  const options = { rowGroupSize: 25, pageSize: 40, statistics: false, codec: pick(["SNAPPY", "UNCOMPRESSED"]) };
  return memorySource(
    new Uint8Array(
      parquetWriteBuffer({ columnData, schema: [{ name: "root", num_children: kinds.length }, ...schema], ...options }),
    ),
  );
}

/** Spells every value, and leaves the rest to the scanner of delimited text. */
async function plainTable(source, recipe) {
  const footer = await readFooter(source);
  const { leaves } = footer.root;
  const rowsOf = async (readerOf) => {
    const rows = [];
    for (const group of footer.groups) {
      const cursors = await openCursors(footer, group, leaves);
      const readers = leaves.map((leaf) => readerOf(leaf, cursors));
      rows.push(...range(group.rowCount).map(() => readers.map((read) => read())));
    }
    return rows;
  };
  const stored = await rowsOf((leaf, cursors) => () => cursors.get(leaf).next());
  const hasFractions = ({ element, index }) =>
    element.converted_type === "TIMESTAMP_MILLIS" && stored.some((row) => ticksOf(row[index] ?? 0) % 1000n !== 0n);
  const spool = new CellSpool(await blobSpool(), "records");
  for (const row of await rowsOf((leaf, cursors) =>
    cellReader(leaf, cursors, { decimals: hasFractions(leaf) ? 3 : 0 }),
  )) {
    row.forEach((text, at) => (text === null ? spool.null() : spool.text(text, cellTypeOf(leaves[at]))));
    spool.endRow();
  }
  return recordTable(
    await spool.finish(),
    footer.fields.map(({ name }) => name),
    "parquet",
    recipe,
    UNWATCHED,
  );
}

async function outcomeOf(table) {
  const columns = range(table.columns.length).toReversed();
  const scanned = [];
  const span = {};
  for await (const batch of table.source.scan({ columns, job: UNWATCHED, task: "" }))
    for (const row of range(batch.rowCount))
      scanned[batch.firstRow + row] = batch.columns.map((cells) => {
        if (cells.cell(row) !== null) cells.locate(row, span);
        const bytes = cells.cell(row) && Buffer.from(span.bytes.subarray(span.start, span.end)).toString("hex");
        return [cells.cell(row), cells.typeOf(row), bytes].join();
      });
  return {
    columns: table.columns.map((column) => ({ ...column, path: undefined })),
    held: table.held,
    warnings: table.warnings,
    gaps: gapsOf(table),
    counts: table.index.patterns.counts,
    chosen: await table.source.rows(
      [
        0,
        ...range(table.rowCount)
          .filter((row) => row % 7 < 2)
          .toReversed(),
      ],
      columns,
    ),
    scanned,
  };
}

test("the index and the cells are those of the table as text", () => {
  const words = fc.subarray(WORDS, { minLength: 1 });
  const condition = fc.record(
    { column: fc.constantFrom("c0", "c1"), in: fc.oneof(words, fc.constant([`${LONG.slice(0, 119)}…`])) },
    { requiredKeys: ["column"] },
  );
  const settings = fc.record({ missing: words, appliesWhen: condition }, { requiredKeys: [] });
  const columns = fc.array(fc.tuple(fc.constantFrom(...KINDS), settings), { minLength: 2, maxLength: 6 });
  return forAll(
    fc.tuple(columns, fc.integer({ min: 1, max: 60 }), fc.nat()),
    async ([chosen, rowCount, seed]) => {
      const source = randomFile(
        chosen.map(([kind]) => kind),
        rowCount,
        seed,
      );
      const recipe = { version: 1, columns: chosen.map(([, own], at) => ({ name: `c${at}`, ...own })) };
      const table = await parquetFile(source, blobSpool).open(recipe, UNWATCHED);
      expect(await outcomeOf(table)).toEqual(await outcomeOf(await plainTable(source, recipe)));
    },
    40,
  );
});

test("rows whose pages the cache has let go are the same, and once prepared are not read from the file", async () => {
  const keeping = vi.spyOn(LRUCache.prototype, "set").mockReturnThis();
  onTestFinished(() => keeping.mockRestore());
  const source = randomFile(KINDS, 80, 1);
  const table = await parquetFile(source, blobSpool).open({ version: 1 }, UNWATCHED);
  const expected = await outcomeOf(await plainTable(source, { version: 1 }));
  expect(await outcomeOf(table)).toEqual(expected);
  await table.source.prepareRows(UNWATCHED);
  expect(await outcomeOf(table)).toEqual(expected);
  const read = vi.spyOn(source, "read");
  await table.source.rows([79, 3, 40], [0, 3]);
  expect(read).not.toHaveBeenCalled();
});

test("numbers and times have the same spelling as bytes and as text", () => {
  const bigints = fc
    .tuple(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), fc.nat(62), fc.nat(9))
    .map(([value, shift, zeros]) => ((value >> BigInt(shift)) / 10n ** BigInt(zeros)) * 10n ** BigInt(zeros));
  const many = (values, pack) => fc.array(values, { minLength: 30, maxLength: 30 }).map(pack);
  const [longs, ints] = [
    many(bigints, (all) => BigInt64Array.from(all)),
    many(fc.integer(), (all) => Int32Array.from(all)),
  ];
  const typed = fc.tuple(bigints, fc.nat(8)).map(([value, scale]) => Number(`${value}e-${scale}`));
  const bigEndian = bigints.map((value) =>
    Buffer.from(BigInt.asUintN(72, value).toString(16).padStart(18, "0"), "hex"),
  );
  const timestamp = (unit) => ({
    type: "INT64",
    logical_type: { type: "TIMESTAMP", unit, isAdjustedToUTC: unit === "MICROS" },
  });
  const cases = [
    [{ type: "INT64" }, longs],
    [{ type: "INT64", converted_type: "UINT_64" }, longs],
    [{ type: "INT32", converted_type: "UINT_32" }, ints],
    [{ type: "INT32", converted_type: "DATE" }, ints],
    ...[0, 2, 15, 18].map((scale) => [{ type: "INT64", converted_type: "DECIMAL", scale }, longs]),
    [{ type: "BYTE_ARRAY", converted_type: "DECIMAL", scale: 3 }, many(bigEndian, joinedArrays)],
    [{ type: "DOUBLE" }, many(fc.oneof(fc.double(), typed), (all) => Float64Array.from(all))],
    ...["MILLIS", "MICROS", "NANOS"].map((unit) => [timestamp(unit), longs]),
    [{ type: "INT96" }, many(bigints.map(int96Of), joinedArrays)],
  ];
  const spellings = fc.record({ decimals: fc.constantFrom(0, 1, 3, 6, 9), separator: fc.constantFrom("T", " ") });
  return forAll(
    fc.tuple(fc.oneof(...cases.map(([element, values]) => fc.tuple(fc.constant(element), values))), spellings),
    ([[element, values], spelling]) => {
      const [type, spell] = [valueTypeOf(element), spellerOf(element, spelling)];
      const speller = new SpelledValues(values, type, spelling, spell);
      speller.first(7);
      const spelled = speller.first(values.length);
      const texts = range(values.length).map((at) => spell(values.at(at)));
      expect(texts.map((_, at) => Buffer.from(spelled.at(at)).toString())).toEqual(texts);
      expect(texts.filter((text) => !maySpell(type.kind, text))).toEqual([]);
    },
    200,
  );
});

test("only text can hold a rare marker", () => {
  const kinds = ["integer", "double", "date", "time", "boolean", "uuid"];
  expect([...RARE_MARKERS.keys()].filter((word) => kinds.some((kind) => maySpell(kind, word)))).toEqual([]);
});

test("runs of any width are read back", () =>
  forAll(
    fc.tuple(
      fc.integer({ min: 1, max: 24 }),
      fc.array(fc.tuple(fc.nat(), fc.constantFrom(1, 1, 3, 20)), { minLength: 1, size: "medium" }),
    ),
    ([width, runs]) => {
      const values = runs.flatMap(([value, length]) => range(length).fill(value % 2 ** width));
      const writer = new ByteWriter();
      writeRleBitPackedHybrid(writer, values, width);
      const read = (limit) => [...readRuns(writer.getBytes(), width, values.length, limit, "too large")];
      expect(read(Math.max(...values))).toEqual(values);
      expect(() => read(Math.max(...values) - 1)).toThrow("too large");
    },
    40,
  ));

test("Snappy gives the same bytes, or an error, with WebAssembly and without", async () => {
  const unpackers = [(await import("./snappy.ts")).unpackSnappy];
  vi.resetModules();
  const { unpackSnappy } = await import("./snappy.ts");
  unpackers.push((packed, length) => {
    const forbidden = vi.spyOn(WebAssembly, "Module").mockImplementation(function () {
      throw new WebAssembly.CompileError("forbidden");
    });
    try {
      return unpackSnappy(packed, length);
    } finally {
      forbidden.mockRestore();
    }
  });
  const outcome = (unpack, ...input) => {
    try {
      return Buffer.from(unpack(...input)).toString("hex");
    } catch {
      return "refused";
    }
  };
  const text = Buffer.from(
    range(60)
      .map((at) => `${TEXTS[at % TEXTS.length]}${at % 7}`)
      .join(),
  );
  const sound = snappyCompress(text);
  for (const unpack of unpackers) expect(outcome(unpack, sound, text.length)).toBe(text.toString("hex"));
  await forAll(fc.tuple(fc.noBias(fc.nat(sound.length - 1)), fc.nat(255), fc.boolean()), ([at, byte, isCut]) => {
    const packed = isCut ? sound.slice(0, at) : sound.with(at, byte);
    expect(outcome(unpackers[0], packed, text.length)).toBe(outcome(unpackers[1], packed, text.length));
  });
});
