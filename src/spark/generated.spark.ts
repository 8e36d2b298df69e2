import fc from "fast-check";
import { test } from "vitest";
import { memorySink } from "../testing/bytes.ts";
import { prepare, scoredTables } from "../testing/scored-tables.ts";
import { expectAgreement } from "../testing/spark-agreement.ts";

const column = fc.nat(4).map((at) => `c${at}`);
const steps = fc.array(
  fc.oneof(
    fc.record({ op: fc.constant("dropRows"), below: fc.constantFrom(0.3, 0.5, 0.6, 0.8) }),
    fc.record({ op: fc.constant("dropRows"), maxMissing: fc.nat(3) }),
    fc.record(
      { op: fc.constant("trim"), columns: fc.uniqueArray(column, { minLength: 1 }), inner: fc.boolean() },
      { requiredKeys: ["op"] },
    ),
    fc.record({ op: fc.constant("dropColumns"), below: fc.constantFrom(0.4, 0.6) }),
    fc.record({
      op: fc.constant("fill"),
      method: fc.constant("constant"),
      column,
      value: fc.constantFrom("z", "x", "gap", "\u200Bgap", null, 7, "=1"),
    }),
    fc.record({
      op: fc.constant("fill"),
      method: fc.constant("lookup"),
      column,
      by: fc.uniqueArray(column, { minLength: 1, maxLength: 2 }),
    }),
  ),
  { minLength: 1, maxLength: 4 },
);
const output = fc.record({ scoreColumns: fc.constant(true), flagFilled: fc.boolean(), escapeFormulas: fc.boolean() });

test("generated tables and recipes", async () => {
  const cases = [];
  const seed = Number(process.env.LACUNA_SEED ?? 1);
  const effort = Number(process.env.LACUNA_EFFORT ?? 1);
  for (const [table, own, settings] of fc.sample(fc.tuple(scoredTables, steps, output), {
    seed,
    numRuns: 50 * effort,
  })) {
    const rows = table.rows.map((cells, row) => cells.map((cell, at) => ((row + at) % 4 ? cell : `${cell}\u200B`)));
    const { engine, request, text } = prepare({ ...table, rows }, own);
    const recipe = { ...request.recipe, output: settings };
    const runs = await engine
      .query("write", { recipe, part: "kept", format: "same" }, { write: (bytes) => memorySink().write(bytes) })
      .catch(() => false);
    if (runs && (table.width < 10 || cases.length % 8 === 0)) cases.push({ content: text, recipe });
  }
  await expectAgreement(cases.slice(0, 3 * effort));
});
