/** The steps as the manual defines them, cell by cell, for the engine to be tested against. */

export const MARKERS = ["NA"];

/** The only blanks that the generated cells have. U+200B is invisible. */
const OUTER_BLANKS = /^[ \t\n\u00A0\u200B]+|[ \t\n\u00A0\u200B]+$/g;
const SPACES = /[ \t\n\u00A0]+/g;

const isGap = (cell) => ["", ...MARKERS].includes(cell?.replace(OUTER_BLANKS, "") ?? "");

/** A cell that is no string stands for one whose file declares another type. */
const textOf = (cell) =>
  cell === null || cell === undefined || typeof cell === "string" ? cell : JSON.stringify(cell);

/** `condition` is `{ column, on, value }` by place: the column applies only where `on` holds the value. */
export function runNaively(names, input, steps, condition?) {
  const rows = input.map((cells, row) => ({ row, cells: names.map((_, column) => cells[column]), kept: true }));
  const log = [];
  let columns = [...names.keys()];
  const applies = ({ cells }, column) =>
    column !== condition?.column || textOf(cells[condition.on])?.replace(OUTER_BLANKS, "") === condition.value;
  const lacks = (row, column) => applies(row, column) && isGap(textOf(row.cells[column]));
  const scoreOf = (row) => {
    const applicable = columns.filter((column) => applies(row, column));
    return applicable.length === 0 ? 1 : applicable.filter((column) => !lacks(row, column)).length / applicable.length;
  };
  const write = (row, column, after, method) => {
    log.push({ row: row.row, column, before: row.cells[column], after, method });
    row.cells[column] = after;
  };

  const effects = steps.map((step) => {
    const effect = { rows: 0, columns: 0, changed: 0, filled: 0 };
    const kept = rows.filter((row) => row.kept);
    if (step.enabled === false) return effect;
    if (step.op === "trim") {
      for (const row of rows) {
        for (const column of (step.columns?.map((name) => names.indexOf(name)) ?? columns).filter((each) =>
          columns.includes(each),
        )) {
          const cell = row.cells[column];
          if (typeof cell !== "string" || isGap(cell)) continue;
          const trimmed = cell.replace(OUTER_BLANKS, "").replace(SPACES, (run) => (step.inner ? " " : run));
          if (trimmed === cell) continue;
          write(row, column, trimmed, "trim");
          effect.changed += Number(row.kept);
        }
      }
    } else if (step.op === "fill") {
      const column = names.indexOf(step.column);
      for (const row of columns.includes(column) ? kept.filter((each) => lacks(each, column)) : []) {
        write(row, column, step.value, "constant");
        effect.filled++;
      }
    } else if (step.op === "dropRows") {
      for (const row of kept.filter((each) => scoreOf(each) < step.below))
        [row.kept, effect.rows] = [false, effect.rows + 1];
    } else {
      const staying = columns.filter((column) => {
        const applicable = kept.filter((row) => applies(row, column));
        return applicable.filter((row) => !lacks(row, column)).length >= step.below * applicable.length;
      });
      [effect.columns, columns] = [columns.length - staying.length, staying];
    }
    return effect;
  });

  const stateOf = (row, column) => {
    if (!applies(row, column)) return "not-applicable";
    if (lacks(row, column)) return "missing";
    const methods = log.filter((line) => line.row === row.row && line.column === column).map(({ method }) => method);
    return methods.includes("constant") ? "filled" : methods.length > 0 ? "changed" : "present";
  };
  return {
    columns,
    effects,
    rows: rows.map((row) => ({
      row: row.row,
      kept: row.kept,
      score: scoreOf(row),
      cells: row.cells.map(textOf),
      states: names.map((_, column) => stateOf(row, column)),
    })),
    log: log.filter(({ row, column }) => rows[row].kept && columns.includes(column)).toSorted((a, b) => a.row - b.row),
  };
}
