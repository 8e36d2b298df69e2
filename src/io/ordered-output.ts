import type { ExportPlan } from "../core/export/plan.ts";
import type { OutputCell, OutputTable } from "./output-rows.ts";
import { Reorderer } from "./reorder.ts";

/** Stands for an absent cell, since JSON has no undefined. No other cell is a number. */
const ABSENT = 0;

/** A plan's output with its rows in the plan's order. The source is read once, however many passes a writer makes. */
export function orderedOutput(output: OutputTable, { positions, includes }: ExportPlan): OutputTable {
  if (!positions) return output;
  let reorderer: Reorderer | undefined;
  return {
    ...output,
    async *batches(job, task) {
      if (!reorderer) {
        const filled = new Reorderer(output.rowCount);
        let row = 0;
        for await (const rows of output.batches(job, "Putting rows in order")) {
          for (const cells of rows) {
            while (!includes(row)) row++;
            filled.addText(
              positions[row++]!,
              JSON.stringify(cells.map((cell) => (cell === undefined ? ABSENT : cell))),
            );
          }
          await filled.flushIfFull();
        }
        reorderer = filled;
      }
      for await (const texts of reorderer.texts(job, task)) {
        const rows = texts.map((text) => JSON.parse(text) as (OutputCell | typeof ABSENT)[]);
        yield rows.map((cells) => cells.map((cell) => (cell === ABSENT ? undefined : cell)));
      }
    },
  };
}
