import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { NaiveTable } from "../../testing/naive-repairs.ts";
import { forAll, range } from "../../testing/property.ts";
import { bytesWritten } from "../../testing/queries.ts";
import { PLAIN_READ } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const NAMES = ["a", "b", "c"];
const WORDS = ["p", "p", "P", " p", "q", "p q", "q_p  p", 'p,"q"'];
const CELLS = [...WORDS, "07", "1.50", "2024/01/05", "yes", "false", "", "", "NA"];

const one = (...values) => fc.constantFrom(...values);
const dice = fc.array(fc.nat(999), { minLength: 8, maxLength: 8 });

/** A step that can run on the table as it is by then. `roll` picks one of a list, and `name` is free. */
const STEPS = {
  trim: (roll) => ({ inner: roll([true, false]) }),
  case: (roll, { column }) => ({ column, to: roll(["lower", "upper", "title"]) }),
  replace: (roll, { column }) => ({
    column,
    values: ["p", "q"].map((from) => ({ from, to: roll(["p", "q", "NA", null]) })),
  }),
  replaceText: (roll, { column }) => ({
    column,
    ...roll([{ find: "p" }, { find: "[pq]+ ?", regex: true }]),
    with: roll(["", "q q"]),
  }),
  convert: (roll, { column }) => ({
    column,
    ...roll([{ to: "number" }, { to: "boolean" }, { to: "date", dateFormat: "day-first" }]),
  }),
  set: (roll, { column }) => ({ column, value: roll(["q", "07", null]) }),
  reconcile: (_, { column, other }) => other && { column, by: [other] },
  split: (roll, { column, name }) => ({
    column,
    at: roll([" ", "_"]),
    into: range(roll([2, 3])).map((at) => name + at),
  }),
  rename: (_, { column, name }) => ({ column, to: name }),
  fill: (_, { column }) => ({ column, method: "constant", value: "q" }),
  edit(roll, { column, other = column, table }) {
    const row = roll(table.rows) ?? 0;
    const [key, from] = [other, column].map((name) => table.named(name).cells[row]);
    return { by: [other], cells: [{ row: [key], column, from, to: roll(["p q", null]) }] };
  },
  dropRows: (roll, { where }) => roll([{ below: 0.61 }, { where }, { unless: where }]),
  dropColumns: (_, { other }) => other && { columns: [other] },
  dropDuplicates: (roll, { column }) => ({
    ...roll([{}, { columns: [column] }]),
    keep: roll(["first", "last", "best"]),
  }),
};
const TAKES_WHERE = ["trim", "case", "replace", "replaceText", "convert", "set"];

/** Runs the drawn steps on the naive table, and gives them with the rows that each drops. */
function runDrawn(table, drawn) {
  return drawn.flatMap(([op, rolls], position) => {
    let next = 0;
    const roll = (list) => list[rolls[next++ % rolls.length] % list.length];
    const column = roll(table.names);
    const other = roll(table.names.filter((name) => name !== column));
    const where = [{ column: roll(table.names), ...roll([{ present: true }, { present: false }, { matches: "p" }]) }];
    const keys = STEPS[op](roll, { column, other, where, table, name: `n${position}` });
    if (!keys) return [];
    const step = { op, ...keys, ...(TAKES_WHERE.includes(op) && roll([{}, {}, { where }])) };
    return { step, rows: table.run(step) };
  });
}

const open = (bytes) => new Engine(memorySource(bytes));
const csvRows = (bytes) => Papa.parse(String(bytes).replace(/\n$/, ""), { delimiter: ",", newline: "\n" }).data;

// Each of these spells a record in a way that Lacuna would not, so that a record written anew shows.
const csvRecord = (cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",")}\r\n`;
const jsonRecord = (cells) =>
  `{ ${cells.map((cell, at) => `"${NAMES[at]}" : ${JSON.stringify(cell).replace("p", "\\u0070")}`).join(" ,")}}\n`;
const jsonLines = (rows) => rows.map(jsonRecord).join("");
const savedAs = (format) => (rows) =>
  bytesWritten(open(jsonLines(rows)), { recipe: { version: 1, missing: [], output: { blankMissing: false } }, format });

const FORMATS = {
  CSV: {
    read: { ...PLAIN_READ, skipFooterRows: 0, keepEmptyRows: true },
    save: (rows) => [NAMES, ...rows].map(csvRecord).join(""),
    record: csvRecord,
    runs: 150,
  },
  "JSON Lines": { read: { format: "jsonl" }, save: jsonLines, record: jsonRecord, runs: 50 },
  Parquet: { save: savedAs("parquet"), runs: 25 },
  xlsx: {
    read: { skipRows: 0, headerRows: 1, skipFooterRows: 0, keepEmptyRows: true },
    save: savedAs("xlsx"),
    runs: 15,
  },
};

/** Applies the change log to the input's cells. A part starts empty. */
function replayed(input, log, { rows, columns }) {
  const cells = new Map(columns.map(({ name, source }) => [name, input.map((row) => row[source] ?? "")]));
  // A column that was split is no longer in the result.
  for (const [row, column, before, after] of log.filter((line) => cells.has(line[1]))) {
    expect(cells.get(column)[row - 1]).toBe(before);
    cells.get(column)[row - 1] = after;
  }
  return rows.map((row) => [...cells.values()].map((own) => own[row]));
}

test.each(Object.entries(FORMATS))("any list of steps on %s does what the plain definitions do", (name, format) => {
  // In a file with types, a conversion changes types too, which the naive table does not have.
  const ops = Object.keys(STEPS).filter((op) => op !== "convert" || name === "CSV");
  const rows = fc.array(fc.array(one(...CELLS), { minLength: name === "CSV" ? 1 : 3, maxLength: 3 }), {
    maxLength: 9,
    size: "max",
  });
  const stepLists = fc.array(fc.tuple(one(...ops), dice), { minLength: 1, maxLength: 7, size: "max" });
  return forAll(
    // Several recipes go to one engine, so that a result kept under the wrong key shows.
    fc.tuple(rows, fc.array(stepLists, { minLength: 1, maxLength: 2 })),
    async ([drawnRows, recipes]) => {
      const input = [["p", "p q", "q"], ...drawnRows, ["p", "p q", "q"]];
      const engine = open(await format.save(input));
      for (const drawn of recipes) {
        const naive = new NaiveTable(NAMES, input);
        const ran = runDrawn(naive, drawn);
        const recipe = {
          version: 1,
          read: format.read,
          missing: ["NA"],
          output: { escapeFormulas: false, blankMissing: false },
        };
        const request = { recipe: { ...recipe, steps: ran.map(({ step }) => step) } };
        const written = (choice) => bytesWritten(engine, { ...request, ...choice });
        const asCsv = async (bytes) => csvRows(await bytesWritten(open(bytes), { recipe, format: "csv" }));

        const { steps, result } = await engine.query("scores", request);
        expect(steps.map((effect) => effect.rows)).toEqual(ran.map((effect) => effect.rows));
        expect((result.mean ?? 0) * result.rows).toBeCloseTo(
          naive.rows.reduce((sum, row) => sum + naive.scoreOf(row), 0),
        );
        expect(csvRows(await written({ format: "csv" }))).toEqual([naive.names, ...naive.cells]);
        const copy = await written();
        // JSON without rows has no names either.
        expect(naive.rows.length > 0 ? await asCsv(copy) : [naive.names]).toEqual([naive.names, ...naive.cells]);

        expect(replayed(input, csvRows(await written({ part: "changes" })).slice(1), naive)).toEqual(naive.cells);

        const rejected = input.filter((_, row) => !naive.rows.includes(row));
        expect(csvRows(await written({ part: "rejected", format: "csv" })).slice(1)).toEqual(
          rejected.map((cells) => NAMES.map((_, at) => cells[at] ?? "")),
        );

        const hasSameKeys = name === "CSV" || naive.names.join() === NAMES.join();
        if (!format.record || naive.columns.length !== NAMES.length || !hasSameKeys) continue;
        const untouched = naive.rows.filter((row) => !naive.touched.has(row));
        expect(untouched.filter((row) => !copy.includes(format.record(input[row])))).toEqual([]);
      }
    },
    format.runs,
  );
});
