import { sumBy } from "../../core/collections.ts";
import type { ScoreReport } from "../../core/score/report.ts";
import { isUnder } from "../../core/score/row-scores.ts";
import { formatCount, formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import type { FileScore } from "../../engine/queries/parts.ts";
import { groupsTable, scoreGroups } from "../groups.ts";
import { checkDistinct, stageIfAsked } from "../output.ts";
import { usesSpark } from "../spark/options.ts";
import type { Scored, SparkScoreOptions } from "../spark/score.ts";
import { FAILED_GATE, printable, report, textTable } from "../terminal.ts";
import { openWorkspace } from "../workspace.ts";

const MOST_FILES_SHOWN = 24;

interface ScoreOptions extends SparkScoreOptions {
  minScore?: number;
  by?: string;
}

type Groups = Awaited<ReturnType<typeof scoreGroups>>;

interface Result extends Scored {
  groups?: Groups | undefined;
  /** Only for a table of several. */
  files?: FileScore[] | undefined;
  /** The columns in which cells of the wrong type were seen. */
  mistyped?: string[];
}

async function scoreLocally(files: string[], options: ScoreOptions): Promise<Result> {
  const workspace = await openWorkspace(files, options);
  const { engine, request, description, recipe, references } = workspace;
  await checkDistinct(references, { "--summary": options.summary });
  const scored = await engine.query("scoreReport", request);
  const grouped = options.by === undefined ? undefined : await scoreGroups(workspace, options.by);
  return {
    report: scored,
    groups: grouped,
    files: description.files > 1 ? await engine.query("fileScores", request) : undefined,
    mistyped: options.json ? [] : await engine.query("columnsWithWrongTypes", request),
    warnings: [...description.warnings, ...(grouped?.warnings ?? [])],
    summary: options.summary === undefined ? undefined : await engine.query("summaryFile", { ...request, recipe }),
  };
}

function forPeople({ score: { mean }, context, rows, completeCells, completeRows, columns }: ScoreReport): string[] {
  const invalid = sumBy(columns, (column) => column.invalid);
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

/** Lists the files in their order, or only the worst when there are many. */
function filesTable(files: readonly FileScore[]): string {
  const isCut = files.length > MOST_FILES_SHOWN;
  const shown = isCut ? files.toSorted((a, b) => (a.mean ?? 1) - (b.mean ?? 1)).slice(0, MOST_FILES_SHOWN) : files;
  return textTable(
    [
      [isCut ? `Worst of ${plural(files.length, "file")}` : "File", "Rows", "Score"],
      ...shown.map(({ name, rows, mean }) => [name, formatCount(rows), formatPercent(mean)]),
    ],
    (column) => column > 0,
  );
}

export async function score(files: string[], options: ScoreOptions): Promise<void> {
  await checkDistinct({ "the input": files, "the recipe": options.recipe }, { "--summary": options.summary });
  const isOnSpark = usesSpark(options);
  const output = await stageIfAsked(options.printSql ? undefined : options.summary);
  const scored: Result | undefined = isOnSpark
    ? await (await import("../spark/score.ts")).scoreOnSpark(files, options)
    : await scoreLocally(files, options);
  if (!scored) return;
  const { groups, warnings, summary, mistyped = [] } = scored;
  const hint = `Cells of the wrong type were seen in ${printable(listed(mistyped.map(quoted), mistyped.length, 3))}; \`lacuna suggest\` lists such problems.`;
  await output?.writeText(summary!);
  await output?.commit();
  report({ ...scored.report, files: scored.files, groups: groups?.groups }, warnings, options.json, () =>
    [
      ...forPeople(scored.report),
      ...(scored.files ? ["", filesTable(scored.files)] : []),
      ...(groups ? ["", groupsTable(options.by!, groups)] : []),
      ...(mistyped.length > 0 ? ["", hint] : []),
    ].join("\n"),
  );

  const { minScore } = options;
  const { mean } = scored.report.score;
  if (minScore !== undefined && (mean === null || isUnder(mean, minScore))) {
    // Cut off, since rounding could lift it to the minimum.
    const shown = mean === null ? null : Math.floor(mean * 1e4 + 1e-9) / 1e4;
    console.error(
      shown === null ? "The file has no rows." : `The mean score, ${shown}, is under the minimum of ${minScore}.`,
    );
    process.exitCode = FAILED_GATE;
  }
}
