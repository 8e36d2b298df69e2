import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../engine/engine.ts";
import { forAll, range } from "../../testing/property.ts";
import { ALL_ROWS, bytesWritten, csvOf } from "../../testing/queries.ts";

function combined(files: Record<string, string | Uint8Array>, settings = {}) {
  const engine = new Engine(Object.entries(files).map(([name, content]) => ({ name, source: new Blob([content]) })));
  const request = { recipe: { version: 1, ...settings } };
  const query = (name, args = {}) => engine.query(name, { ...request, ...args });
  const bytes = (args = {}) => bytesWritten(engine, { ...request, ...args });
  return {
    query,
    bytes,
    text: async (args = {}) => new TextDecoder().decode(await bytes(args)),
    warnings: async () => (await query("describe")).warnings,
  };
}

const NAMES = ["id", "town", "fee", "day", "note"];
const orGap = (values) => fc.oneof({ weight: 5, arbitrary: values }, fc.constantFrom("", "N/A", "NA"));
const ROW = fc.tuple(
  fc.integer({ min: 1, max: 30 }).map((id) => `r${id}`),
  orGap(fc.constantFrom("Zürich", " Zürich", 'the "Bay"', "Lima, Peru", "a;b", "Oslo")),
  orGap(fc.integer({ min: -9000, max: 9000 }).map((cents) => String(cents / 100))),
  orGap(fc.tuple(fc.integer({ min: 13, max: 28 }), fc.integer({ min: 1, max: 9 })).map(([d, m]) => `${d}/0${m}/2024`)),
  orGap(fc.constantFrom("1.5 or so", "two\nlines", "ok")),
);
const FORMS = ["csv", "german", "american", "latin", "gzip", "jsonl", "json", "parquet", "xlsx"];
const ANCHOR = ["r0", "Zürich müßte", "0.25", "31/01/2024", "ok"];

async function saved(form: string, names: string[], rows: string[][]) {
  const inColumn = (name, change) =>
    rows.map((row) => row.map((cell, at) => (names[at].toLowerCase() === name ? change(cell) : cell)));
  const csv = csvOf(names.join(), rows);
  if (form === "csv") return csv;
  if (form === "gzip") return gzipSync(csv);
  if (form === "latin") return Buffer.from(csv, "latin1");
  if (form === "american")
    return csvOf(
      names.join(),
      inColumn("day", (day) => day.replace(/(\d+)\/(\d+)/, "$2/$1")),
    );
  if (form === "german") {
    const lines = [names, ...inColumn("fee", (fee) => fee.replace(".", ","))];
    return lines.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(";")}\r\n`).join("");
  }
  return combined({ "part.csv": csv }, { output: { blankMissing: false } }).bytes({ format: form });
}

const RECIPE = {
  columns: [{ name: "note", appliesWhen: { column: "town", notIn: ["Oslo"] } }],
  rules: [
    { check: "unique", columns: ["id", "town"] },
    { check: "range", column: "fee", min: -50.5 },
  ],
  contexts: [{ name: "use", weights: { fee: 3 } }],
  steps: [
    { op: "trim", columns: ["town"] },
    { op: "fill", column: "fee", method: "median" },
    { op: "dropRows", below: 0.6 },
  ],
};

test("a table split into files of mixed formats scores and exports as the whole", () =>
  forAll(
    fc.array(
      fc.record({
        form: fc.constantFrom(...FORMS),
        order: fc.shuffledSubarray(range(5), { minLength: 5 }),
        isUpper: fc.boolean(),
        rows: fc.array(ROW, { maxLength: 40 }).map((rows) => [ANCHOR, ...rows]),
      }),
      { minLength: 2, maxLength: 4 },
    ),
    async ([first, ...rest]) => {
      // The first file sets the order and the names of the columns, the decimal mark and the order of dates.
      const form = ["german", "american"].includes(first.form) ? "csv" : first.form;
      const parts = [{ ...first, form, order: range(5), isUpper: false }, ...rest];
      const [files, settings] = [{}, {}];
      for (const [at, { form: own, order, isUpper, rows }] of parts.entries()) {
        const names = order.map((column) => (isUpper ? NAMES[column].toUpperCase() : NAMES[column]));
        files[at] = await saved(
          own,
          names,
          rows.map((row) => order.map((column) => row[column])),
        );
        if (own === "latin") settings[at] = { encoding: "windows-1252" };
      }
      const whole = csvOf(
        NAMES.join(),
        parts.flatMap(({ rows }) => rows),
      );
      const seen = async ({ query, text }) => {
        const { score, columns } = await query("scoreReport");
        const sorted = { ...ALL_ROWS, sort: { column: 3, descending: false }, search: { text: "zür" } };
        return {
          mean: score.mean.toFixed(12),
          columns: columns.map(({ name, type, missing, invalid, notApplicable }) => [
            name,
            type,
            missing,
            invalid,
            notApplicable,
          ]),
          profiles: [...(await query("profiles")).values()].map(({ distinct, range: span }) => [distinct, span?.min]),
          found: (await query("rows", { ...sorted, columns: [0, 2, 3] })).rows.map(({ row }) => row),
          kept: await text({ format: "csv" }),
          rejected: await text({ format: "csv", part: "rejected" }),
        };
      };
      expect(await seen(combined(files, { ...RECIPE, read: { files: settings } }))).toEqual(
        await seen(combined({ whole }, RECIPE)),
      );
    },
    25,
  ));

test("an export has the first file's delimiter and decimal mark, and text keeps its points", async () => {
  const { text } = combined({
    "a.csv": "id;fee;version\na;1.200,5;v1.2\nb;N/A;v2\n",
    "b.csv": 'id,fee,version\nc,"1,234.5",v1.3\nd,1.234,1.4\n',
    "c.jsonl": '{"id":"e","fee":0.125}\n',
  });
  expect(await text()).toBe("id;fee;version\na;1.200,5;v1.2\nb;N/A;v2\nc;1.234,5;v1.3\nd;1,234;1.4\ne;0,125;\n");
});

test("equal texts are one value beside respelled numbers", async () => {
  const { query } = combined({ a: "id,fee\nx,1.5\ny,1.5\nz,é\n", b: "id;fee\nv;1,5\nw;1,5\nu;é\n" });
  expect((await query("profiles")).get(1).distinct).toBe(2);
});

test("a decimal comma that comes after the sample is found", async () => {
  const late = `id;fee\n${range(1500)
    .map((id) => `r${id};1\n`)
    .join("")}x;2,5\ny;1,250\n`;
  expect(await combined({ "a.csv": "id;fee\na;1.5\n", "b.csv": late }).text()).toMatch(/x;2\.5\ny;1\.250\n$/);
});

test("dates that read either way follow their kind of file, or the recipe", async () => {
  const files = { us: "id,day\na,1/31/2024\n", de: "id;day\nb;01.02.2024\n", us2: "id,day\nc,02/03/2024\n" };
  const table = combined(files);
  expect(await table.text()).toBe("id,day\na,1/31/2024\nb,02/01/2024\nc,02/03/2024\n");
  expect((await table.warnings()).at(-1).message).toContain('were read day-first in "de"');
  const told = combined(files, { read: { files: { us2: { dateOrder: "day-first" } } } });
  expect(await told.text()).toContain("c,03/02/2024");
});

test("dates stay dates where Parquet meets JSON or a folder's name", async () => {
  const parquet = await combined({ a: "id,day\nx,2024-01-01\n" }).bytes({ format: "parquet" });
  const table = combined({ a: parquet, b: '{"id":"y","day":"2024-01-02"}\n', "day=2024-01-03/c": '{"id":"z"}\n' });
  expect((await combined({ all: await table.bytes() }).query("excerpt")).join()).toMatch(/day\b.*DATE/i);
});

test("a cell is edited in its own file's row", async () => {
  const files = { a: "id,fee\nx,1.5\n", b: "fee;id\n2,5;y\n3,5;z\n" };
  const { steps } = await combined(files).query("editCell", { row: 1, column: 1, to: "9.5" });
  expect(await combined(files, { steps }).text()).toBe("id,fee\nx,1.5\ny,9.5\nz,3.5\n");
});

test("whether NA is a gap is judged over all files", async () => {
  const { query } = combined({ a: "id,country\na,NA\n", b: "id,country\nb,ZA\nc,MZ\nd,NA\n", c: "id,n\ne,-\nf,1\n" });
  expect((await query("describe")).columns.map(({ missing, absent }) => [missing, absent])).toEqual([
    [0, 0],
    [2, 2],
    [5, 4],
  ]);
});

test("folders give columns, on which conditions and steps work", async () => {
  const files = {
    "kind=a%2Fb/p": "id,fee\nx,\n",
    "kind=__HIVE_DEFAULT_PARTITION__/p": "id,fee\ny,\n",
    "kind=c/p": "id\nz\nw\n",
  };
  const table = combined(files, {
    read: { sourceColumn: "file" },
    columns: [{ name: "fee", appliesWhen: { column: "kind", in: ["a/b"] } }],
    steps: [{ op: "replace", column: "kind", values: [{ from: "c", to: "d" }] }],
  });
  expect((await table.query("describe")).columns.slice(1, 3)).toMatchObject([
    { missing: 1, notApplicable: 3 },
    { name: "kind", missing: 1 },
  ]);
  expect((await table.text()).split("\n").slice(1, 4)).toEqual([
    "x,,a/b,kind=a%2Fb/p",
    "y,,,kind=__HIVE_DEFAULT_PARTITION__/p",
    "z,,d,kind=c/p",
  ]);
  expect((await table.query("fileScores")).map(({ mean }) => mean.toFixed(2))).toEqual(["0.67", "0.50", "1.00"]);
});

test("a likely rename is offered, and an alias joins the columns, in a lone file too", async () => {
  const files = { jan: "id,Province/State,Lat\na,x,1\n", feb: "id,Province_State,Latitude,Active\nb,y,2,3\n" };
  expect((await combined(files).query("lineUp")).renames).toMatchObject([
    { from: "Province/State", to: "Province_State" },
    { from: "Lat", to: "Latitude" },
  ]);
  const columns = [{ name: "state", aliases: ["province/state", "Province_State"] }];
  const lineUp = await combined(files, { columns }).query("lineUp");
  expect(lineUp.files.map(({ headers }) => headers[1])).toEqual(["Province/State", "Province_State"]);
  expect(await combined({ jan: files.jan }, { columns }).text()).toBe("id,state,Lat\na,x,1\n");
});

test("a file with an earlier one's header still has its own layout", async () => {
  const rows = "1,2.5\n2,3.5\n3,4.5\n";
  const { query } = combined(
    { a: `n,size\n${rows}`, b: `n,size\n(count),(m)\n${rows}`, c: `n,size\n${rows}4,"5"\n` },
    { columns: [{ name: "n", aliases: ["n (count)"] }] },
  );
  expect((await query("lineUp")).files.map(({ rows: count }) => count)).toEqual([3, 3, 4]);
});

test("warnings and errors name their file, and a remedy is for that file", async () => {
  const table = combined({ a: "id,v\nx,1\n", b: "id,v\ny,2\nz,3\nTotal,5\n", c: "id,v\nx,1\n" });
  expect(await table.warnings()).toMatchObject([
    { code: "repeated-file", message: expect.stringMatching(/^c: .* same content as a/) },
    { code: "footer", file: "b", remedy: { read: { files: { b: { skipFooterRows: 1 } } } } },
  ]);
  await expect(combined({ a: "id,v\nx,1\n", b: "%PDF-1.4" }).warnings()).rejects.toThrow(/^b: This file is a PDF/);
  await expect(combined({ a: "id,v\nx,1\n", b: "p,q\nx,1\n" }).warnings()).rejects.toThrow(/b has no column in common/);
});

test("the column of file names moves the score only if it is given a weight", async () => {
  const files = { a: "id,fee\nx,\n", b: "id,fee\ny,\n" };
  const mean = async (settings) => (await combined(files, settings).query("scoreReport")).score.mean;
  const read = { sourceColumn: "file" };
  expect(await mean({ read })).toBe(0.5);
  expect(await mean({ read, contexts: [{ name: "a", weights: { FILE: 1 } }] })).toBeCloseTo(2 / 3);
});

test("files that disagree on a column's type are named, and so is one with no rows", async () => {
  const files = {
    jan: "day,fee\n2024-01-05,1.5\n2024-01-06,NA\n",
    feb: "day;fee\n45327;2,5\n45328;3,5\n",
    mar: "day,fee\n21/03/2024,unknown\n22/03/2024,unknown\n",
    apr: "day,fee\n",
  };
  const messages = async (settings) => (await combined(files, settings).warnings()).map(({ message }) => message);
  expect(await messages({})).toEqual([
    "apr: It has a header and no rows.",
    expect.stringMatching(/^"day" holds numbers in feb, but dates in jan and mar\. .*serial dates/),
  ]);
  expect(await messages({ columns: [{ name: "day", type: "text" }] })).toHaveLength(1);
});

test("a file that changes after it was opened is named", async () => {
  const sources = ["id\n1\n", "id\n2\n"].map((text) => new Blob([text]));
  const engine = new Engine(sources.map((source, at) => ({ name: `${at}.csv`, source })));
  const request = { recipe: { version: 1 } };
  await engine.query("describe", request);
  const gone = () => Promise.reject(new Error("NotReadableError"));
  Object.assign(sources[1], { stream: undefined, arrayBuffer: gone, slice: () => sources[1] });
  const error = { code: "file-changed", message: expect.stringMatching(/^1\.csv was changed/) };
  await expect(bytesWritten(engine, request)).rejects.toMatchObject(error);
  await expect(engine.query("describe", { recipe: { version: 1, missing: ["x"] } })).rejects.toMatchObject(error);
});

test("a report without values still names the columns and files in its notes", async () => {
  const files = { jan: "day\n21/01/2024\n", feb: "day\n02/21/2024\n", mar: "day\n" };
  const { warnings } = await combined(files).query("assessment", { name: "all" });
  expect(warnings.map(({ message }) => message).join()).toMatch(/mar: It has a header.*"day" are month-first in "feb"/);
});
