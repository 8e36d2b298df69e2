import { expect, test } from "vitest";
import { Engine } from "../../engine/engine.ts";
import { memorySource } from "../../testing/bytes.ts";
import { listedText } from "../profile/value-table.ts";

const LONG = "a long answer ".repeat(12).trim();

test.each([
  [{ in: [1] }, ["1", "1.0", "1.000"], ["01", "10", "1.5", "1,000"], "."],
  [{ in: ["2.50"] }, ["2.5", "2.50", "2.500"], ["2", "2.05"], "."],
  [{ in: [1, 2.5] }, ["1,0", "2,50"], ["1.000", "2"], ","],
  [{ notIn: ["1.0"] }, ["2"], ["1", "1.00"], "."],
  [{ in: ["007"] }, ["007"], ["7", "7.0"], "."],
  [{ in: [LONG] }, [LONG], [`${LONG}!`], "."],
  [{ in: [listedText(LONG)] }, [LONG], ["a long answer"], "."],
])("a condition finds its value however it is written: %#", async (values, holding, failing, decimal) => {
  const recipe = {
    version: 1,
    read: { delimiter: ";", headerRows: 1, decimal },
    columns: [{ name: "b", appliesWhen: { column: "a", ...values } }],
  };
  const text = `a;b\n${holding.map((cell) => `${cell};\n`).join("")}${failing.map((cell) => `${cell};x\n`).join("")}`;
  const { columns } = await new Engine(memorySource(text)).query("describe", { recipe });
  expect(columns[1]).toMatchObject({ missing: holding.length, notApplicable: failing.length });
});
