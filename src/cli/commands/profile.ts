import type { Warning } from "../../core/errors.ts";
import { describeExplanation } from "../../core/groups/wording.ts";
import type { ColumnProfile } from "../../core/profile/types.ts";
import { formatValue } from "../../core/profile/wording.ts";
import { MOST_CORRELATED } from "../../core/structure/correlations.ts";
import { describeRandomness } from "../../core/structure/randomness.ts";
import { guessWarnings } from "../../core/values/date-survey.ts";
import { isNumberType, isoText } from "../../core/values/reading.ts";
import { formatCount, listed, plural, quoted } from "../../core/wording.ts";
import { printable, report, textTable } from "../terminal.ts";
import { type DataOptions, openWorkspace } from "../workspace.ts";

const MOST_PATTERNS = 10_000;
const PATTERNS_FOR_PEOPLE = 5;

function columnResult(
  name: string,
  { reading, count, distinct, isEstimated, misfits, range, suspects }: ColumnProfile,
): object {
  const written = (value: number | undefined): number | string | null =>
    value === undefined ? null : reading.type === "date" ? isoText(value, range!.hasTime) : value;
  const numbers = isNumberType(reading.type) ? range : null;
  const [min, q1, median, q3, max] = [
    range?.min,
    ...(range?.quartiles ?? [undefined, undefined, undefined]),
    range?.max,
  ].map(written);
  return {
    name,
    type: reading.type,
    count,
    distinct,
    sum: numbers?.sum ?? null,
    mean: numbers?.mean ?? null,
    min,
    q1,
    median,
    q3,
    max,
    misfits,
    estimated: isEstimated,
    suspects,
  };
}

function columnWarnings(name: string, { reading, nans, misfits, topMisfits }: ColumnProfile): Warning[] {
  const examples = listed(topMisfits.slice(0, 3).map(({ value }) => quoted(value)));
  const warnings = [
    misfits > 0 && {
      code: "misfits",
      count: misfits,
      message: `${quoted(name)} has ${plural(misfits, "value")} of another type or unit, such as ${examples}. Its figures leave them out.`,
    },
    nans > 0 && {
      code: "nan",
      count: nans,
      message: `${quoted(name)} holds NaN, which makes its sum and mean NaN. List "NaN" as a marker to count it as missing.`,
    },
    ...guessWarnings(name, reading),
  ];
  return warnings.filter((warning) => warning !== false);
}

export async function profile(files: string[], options: DataOptions): Promise<void> {
  const { engine, request, description } = await openWorkspace(files, options);
  const names = description.columns.map(({ name }) => name);
  const profiles = [...(await engine.query("profiles", request))].map(
    ([column, each]) => [names[column]!, each] as const,
  );
  const { combinations, total } = await engine.query("combinations", { ...request, most: MOST_PATTERNS });
  const patterns = combinations.map(({ missing, rows }) => ({
    missing: missing.map((column) => names[column]!),
    rows,
  }));
  const { pairs, varying } = await engine.query("correlations", request);
  const randomness = await engine.query("randomness", request);
  const explanations = await engine.query("explanations", request);

  const cuts = [
    total > patterns.length && `the ${formatCount(patterns.length)} commonest of ${formatCount(total)} patterns`,
    varying > MOST_CORRELATED && `the correlations of the ${MOST_CORRELATED} columns with the most gaps`,
  ].flatMap((cut) => (cut && options.json ? [{ code: "list-cut", message: `Only ${cut} are listed.` }] : []));
  const result = {
    rows: description.rows,
    columns: profiles.map(([name, each]) => columnResult(name, each)),
    patterns,
    correlations: pairs.map(({ a, b, r }) => ({ a: names[a], b: names[b], r })),
    mcar: randomness && { ...randomness, columns: randomness.columns.map((column) => names[column]) },
    explanations: explanations.map(({ column, by, values, inside, outside }) => ({
      column: names[column],
      by: names[by],
      values,
      rows: inside.rows,
      missing: inside.hits,
      share: inside.hits / (inside.hits + outside.hits),
    })),
  };

  report(
    result,
    [...description.warnings, ...profiles.flatMap(([name, each]) => columnWarnings(name, each)), ...cuts],
    options.json,
    () => {
      const table = profiles.map(([name, each]) => [
        name,
        each.reading.type,
        formatCount(each.count),
        `${each.isEstimated ? "~" : ""}${formatCount(each.distinct)}`,
        ...[each.range?.min, each.range?.mean, each.range?.max].map((value) =>
          value === undefined ? "" : formatValue(value, each),
        ),
      ]);
      const sections = [
        profiles.flatMap(([name, { suspects }]) =>
          suspects.map(
            ({ value, count }) => `${quoted(value)} in ${name} may be a gap in disguise (${plural(count, "cell")}).`,
          ),
        ),
        explanations.map((explanation) => `${describeExplanation(explanation, names)}.`),
        patterns
          .slice(0, PATTERNS_FOR_PEOPLE)
          .map(({ missing, rows }) => `${plural(rows, "row lacks", "rows lack")} just ${listed(missing)}.`),
        randomness ? [describeRandomness(randomness)] : [],
      ];
      return [
        textTable([["Column", "Type", "Count", "Distinct", "Min", "Mean", "Max"], ...table], (column) => column > 1),
        ...sections.filter((lines) => lines.length > 0).map((lines) => lines.map(printable).join("\n")),
      ].join("\n\n");
    },
  );
}
