import { type CellEdit, comparedText as compared, type Edit, unmatchedEdits } from "../../core/steps/edit.ts";
import { byCurrentName } from "../../core/table/find-column.ts";
import { ROW_ORDER } from "../cells.ts";
import { literal, literals } from "../sql.ts";
import type { SqlEdit, StepChain, SteppedColumn, StepView } from "./chain.ts";
import { cellSql, ifDifferent, lookedUp, UNTYPED } from "./edits.ts";
import { keyOf, sameKey } from "./groups.ts";
import type { SparkStep } from "./step.ts";

/** An edit with its place in the step. */
type Numbered = CellEdit & { at: number };

/** The edits of one column. `found` is an aggregate: the list of those that have found their row. */
function editsOf(
  chain: StepChain,
  view: StepView,
  by: readonly SteppedColumn[],
  column: SteppedColumn,
  cells: readonly Numbered[],
): SqlEdit & { found: string } {
  const id = chain.columns.indexOf(column) + 1;
  const define = (name: string, sql: string): string => chain.define(view, { [name + id]: sql })[name + id]!;
  // Edits that look for the same texts share a target.
  const keys = cells.map(({ row, from }) => `array(${literals([...row, from].map(compared))})`);
  const targets = new Map([...new Set(keys)].map((key, target) => [key, String(target)]));
  const target = define("target", `if(${chain.kept}, ${lookedUp([...targets], keyOf([...by, column]))}, NULL)`);
  const group = sameKey(chain, view, `${target} IS NOT NULL`, target, `key${id}`);
  // Occurrence 0 stands for the only row. Of several edits of one cell, the last counts.
  const occurrences = define(
    "occurrences",
    `array(row_number() OVER (${group} ORDER BY ${ROW_ORDER}), if(count(*) OVER (${group}) = 1, 0, NULL))`,
  );
  const slots = cells.map(({ occurrence = 0 }, at) => literal(`${targets.get(keys[at]!)} ${occurrence}`));
  const lastOf = new Map(slots.map((slot, at) => [slot, cells[at]!]));
  const entries = [...lastOf].map(([slot, { at, to }]): [string, string] => [
    slot,
    `named_struct('at', ${at}, 'text', ${cellSql(chain, column, to)})`,
  ]);
  const fitting = define(
    "fitting",
    `if(${target} IS NULL, NULL, transform(${occurrences},
    occurrence -> ${lookedUp(entries, `concat(${target}, ' ', occurrence)`)}))`,
  );
  const last = `array_max(${fitting})`;
  return {
    column,
    text: `if(${last} IS NULL, ${column.text}, ${ifDifferent(column, `${last}.text`)})`,
    typeAfter: UNTYPED,
    found: `flatten(collect_set(${fitting}.at))`,
  };
}

const sameRow = ({ row, from, occurrence }: CellEdit): string =>
  JSON.stringify([occurrence, ...[...row, from].map(compared)]);

export const edit: SparkStep<Edit> = (chain, step, view) => {
  const columns = step.cells.map(({ column }) => chain.column(column, view));
  const by = step.by.map(byCurrentName(chain.table)).flatMap((at) => chain.columns[at ?? -1] ?? []);
  const cells = step.cells.map((cell, at) => ({ ...cell, at }));
  // Without one of the columns that name it, a row is not found. That is no reason to stop the other steps.
  const edits = [...new Set(by.length < step.by.length ? [] : columns)].map((column) =>
    editsOf(
      chain,
      view,
      by,
      column,
      cells.filter(({ at }) => columns[at] === column),
    ),
  );
  chain.change(view, edits);
  const placeOf = (cell: Numbered): string => `${chain.columns.indexOf(columns[cell.at]!)} ${sameRow(cell)}`;
  chain.countedWarnings.push({
    when: "false",
    detail: `concat_ws(' ', ''${edits.map(({ found }) => `, array_join(${found}, ' ')`).join("")})`,
    warn(_, detail) {
      const found = new Set(detail.match(/\d+/g)?.map((at) => placeOf(cells[Number(at)]!)));
      const unmatched = cells.filter((cell) => !found.has(placeOf(cell)));
      return unmatchedEdits(view.title, unmatched).warnings[0];
    },
  });
};
