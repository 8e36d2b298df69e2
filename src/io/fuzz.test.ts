import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LacunaError } from "../core/errors.ts";
import { Engine } from "../engine/engine.ts";
import { memorySink, memorySource } from "../testing/bytes.ts";
import { forAll, range } from "../testing/property.ts";
import { exported } from "../testing/tables.ts";

const TABLE = `id,town,at,kg,ok\n${range(6)
  .map((row) => `0${row},"Nariño, ""${row}""",2024-03-0${row + 1},${row % 2 ? "" : `${row}.25`},true\n`)
  .join("")}`;
const converted = async (format) => (await exported(TABLE, {}, { format })).bytes;

const SEEDS = {
  csv: async () => Buffer.from(`Stock\n# note\n${TABLE}Total,,,3\n`),
  "UTF-16": async () => Buffer.from(`\uFEFF${TABLE}`, "utf16le"),
  gzip: async () => gzipSync(TABLE),
  "nested JSON": async () =>
    Buffer.from('{"n":2,"data":[{"a":{"b":1,"c":[1,{"d":"\\u00e9"}]},"e":NaN},{"a":null,"f":"x"}]}'),
  ...Object.fromEntries(["jsonl", "json", "xlsx", "parquet"].map((format) => [format, () => converted(format)])),
};

const bytesOfNote = fc.oneof(
  fc.integer({ min: 0, max: 255 }),
  fc.constantFrom(...Buffer.from('",;\t\n\r\\{}[]:#\0 '), 0xff, 0x80),
);
/** At a place, some bytes go and others come. */
const damages = fc.array(
  fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 2, 30, 1e9), fc.array(bytesOfNote, { maxLength: 2 }), fc.boolean()),
  { minLength: 1, maxLength: 5 },
);

function damaged(original, changes) {
  const bytes = [...original];
  for (const [place, removed, added, keepsLength] of changes)
    bytes.splice(place % (bytes.length + 1), keepsLength ? added.length : removed, ...added);
  return Buffer.from(bytes);
}

/** Does all that a user would, and tells whether the rows agree with their count. */
async function use(bytes) {
  const engine = new Engine(memorySource(bytes));
  const request = { recipe: { version: 1, steps: [{ op: "dropRows", below: 0.9 }], output: { scoreColumns: true } } };
  const { rows, columns } = await engine.query("describe", request);
  const window = await engine.query("rows", {
    ...request,
    show: "all",
    worstFirst: true,
    start: 0,
    end: 50,
    columns: [...columns.keys()],
  });
  await engine.query("excerpt", request);
  for (const format of ["same", "csv"])
    await engine.query("write", { ...request, part: "kept", format }, { write: (bytes) => memorySink().write(bytes) });
  return window.rows.length === Math.min(rows, 50) && window.rows.every(({ cells }) => cells.length === columns.length);
}

test.each(Object.keys(SEEDS))("damaged %s ends in a table or a clear error", { timeout: 600_000 }, async (name) => {
  const original = await SEEDS[name]();
  expect(await use(original)).toBe(true);
  await forAll(
    damages,
    async (changes) => {
      const outcome = await use(damaged(original, changes)).catch((error) => error instanceof LacunaError || error);
      expect(outcome).toBe(true);
    },
    60,
  );
});
