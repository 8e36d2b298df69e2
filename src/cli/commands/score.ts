import { bindContext, chooseContext } from "../../core/recipe/contexts.ts";
import { isUnder } from "../../core/score/row-scores.ts";
import { binStart } from "../../core/score/statistics.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import { groupsTable, scoreGroups } from "../groups.ts";
import { FAILED_GATE, printable, report, textTable } from "../terminal.ts";
import { type DataOptions, openWorkspace, weightedSummary } from "../workspace.ts";

export async function score(file: string, options: DataOptions & { minScore?: number; by?: string }): Promise<void> {
  const workspace = await openWorkspace(file, options);
  const { engine, question, description } = workspace;
  const { rows, read, completeCells, completeRows, warnings } = description;
  const {
    context,
    score: { mean, perfect, histogram },
  } = await weightedSummary(workspace);
  const { spread, gains } = await engine.details(question);
  const { weights, required } = bindContext(
    chooseContext(question.recipe, question.context),
    description.columns.map(({ name }) => name),
  );
  const columns = description.columns.map(
    ({ name, markers, missing, absent, notApplicable, completeness }, column) => ({
      name,
      weight: weights[column]!,
      required: required[column] === 1,
      markers,
      missing,
      absent,
      notApplicable,
      completeness,
      gain: gains[column] ?? null,
    }),
  );
  const grouped = options.by === undefined ? undefined : await scoreGroups(workspace, options.by);
  const bins = histogram.map((count, bin) => ({ from: binStart(bin), count }));
  const result = {
    rows,
    read,
    context,
    completeCells,
    completeRows,
    score: { mean, ...spread, perfect, histogram: bins },
    columns,
    groups: grouped?.groups,
  };

  report(result, [...warnings, ...(grouped?.warnings ?? [])], options.json, () =>
    [
      `Score ${formatPercent(mean)} in context ${printable(context)}, over ${plural(rows, "row")}`,
      `Complete cells ${formatPercent(completeCells)}, complete rows ${formatPercent(completeRows)}`,
      "",
      textTable(
        [
          ["Column", "Weight", "Missing", "Complete", "Gain"],
          ...columns.map((column) => [
            `${column.name}${column.required ? " (required)" : ""}`,
            String(column.weight),
            formatCount(column.missing),
            formatPercent(column.completeness),
            formatPercent(column.gain),
          ]),
        ],
        (column) => column > 0,
      ),
      ...(grouped ? ["", groupsTable(options.by!, grouped.groups)] : []),
    ].join("\n"),
  );

  const { minScore } = options;
  if (minScore !== undefined && (mean === null || isUnder(mean, minScore))) {
    console.error(
      mean === null ? "The file has no rows." : `The mean score, ${mean}, is under the minimum of ${minScore}.`,
    );
    process.exitCode = FAILED_GATE;
  }
}
