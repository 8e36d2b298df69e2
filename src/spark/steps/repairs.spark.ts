import { test } from "vitest";
import { expectAgreement, lookUp } from "../../testing/spark-agreement.ts";

test("renames", async () => {
  const steps = [
    { op: "trim" },
    { op: "replace", column: "town", values: [{ from: "Olso", to: "Oslo" }] },
    { op: "dropDuplicates" },
    { op: "rename", column: "town", to: "city" },
    lookUp("city", "id"),
    { op: "set", column: "id", value: 1.5 },
  ];
  await expectAgreement([{ content: "id,town\na, Olso\na,Oslo\nb,Bern\nb,\n", recipe: { steps } }], ["clean"]);
});
