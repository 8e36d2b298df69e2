import type { ScoreReport } from "../../core/score/report.ts";
import { isUnder } from "../../core/score/row-scores.ts";
import { formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import { groupsTable, scoreGroups } from "../groups.ts";
import { checkDistinct, stageFile } from "../output.ts";
import { usesSpark } from "../spark/options.ts";
import type { Scored, SparkScoreOptions } from "../spark/score.ts";
import { FAILED_GATE, printable, report, textTable } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";

interface ScoreOptions extends SparkScoreOptions {
  minScore?: number;
  by?: string;
}

type Groups = Awaited<ReturnType<typeof scoreGroups>>;

interface Result extends Scored {
  groups?: Groups | undefined;
  /** The columns in which cells of the wrong type were seen. */
  mistyped?: string[];
}

async function scoreLocally(file: string, options: ScoreOptions): Promise<Result> {
  const workspace = await openWorkspace(file, options);
  const { engine, request, description, recipe, references } = workspace;
  await checkDistinct(references, { "--summary": options.summary });
  const scored = await engine.query("scoreReport", request);
  const grouped = options.by === undefined ? undefined : await scoreGroups(workspace, options.by);
  return {
    report: scored,
    groups: grouped,
    mistyped: options.json ? [] : await engine.query("columnsWithWrongTypes", request),
    warnings: [...description.warnings, ...(grouped?.warnings ?? [])],
    summary: options.summary === undefined ? undefined : await engine.query("summaryFile", { ...request, recipe }),
  };
}

function forPeople({ score: { mean }, context, rows, completeCells, completeRows, columns }: ScoreReport): string[] {
  const invalid = columns.reduce((sum, column) => sum + column.invalid, 0);
  const ifInvalid = (text: string): string[] => (invalid > 0 ? [text] : []);
  return [
    `Score ${formatPercent(mean)} in context ${printable(context)}, over ${plural(rows, "row")}`,
    `Complete cells ${formatPercent(completeCells)}, complete rows ${formatPercent(completeRows)}`,
    ...ifInvalid(`${plural(invalid, "cell is", "cells are")} invalid; \`lacuna check\` says why`),
    "",
    textTable(
      [
        ["Column", "Weight", "Missing", ...ifInvalid("Invalid"), "Complete", "Gain"],
        ...columns.map((column) => [
          `${column.name}${column.required ? " (required)" : ""}`,
          String(column.weight),
          formatCount(column.missing),
          ...ifInvalid(formatCount(column.invalid)),
          formatPercent(column.completeness),
          formatPercent(column.gain),
        ]),
      ],
      (column) => column > 0,
    ),
  ];
}

export async function score(file: string, options: ScoreOptions): Promise<void> {
  await checkDistinct({ "the input": file, "the recipe": options.recipe }, { "--summary": options.summary });
  const onSpark = usesSpark(options);
  const output = options.summary === undefined || options.printSql ? undefined : await stageFile(options.summary);
  const scored: Result | undefined = onSpark
    ? await (await import("../spark/score.ts")).scoreOnSpark(file, options)
    : await scoreLocally(file, options);
  if (!scored) return;
  const { groups, warnings, summary, mistyped = [] } = scored;
  const hint = `Cells of the wrong type were seen in ${printable(listed(mistyped.map(quoted), mistyped.length, 3))}; \`lacuna suggest\` lists such problems.`;
  await output?.write(new TextEncoder().encode(summary));
  await output?.commit();
  report({ ...scored.report, groups: groups?.groups }, warnings, options.json, () =>
    [
      ...forPeople(scored.report),
      ...(groups ? ["", groupsTable(options.by!, groups)] : []),
      ...(mistyped.length > 0 ? ["", hint] : []),
    ].join("\n"),
  );

  const { minScore } = options;
  const { mean } = scored.report.score;
  if (minScore !== undefined && (mean === null || isUnder(mean, minScore))) {
    console.error(
      mean === null ? "The file has no rows." : `The mean score, ${mean}, is under the minimum of ${minScore}.`,
    );
    process.exitCode = FAILED_GATE;
  }
}
