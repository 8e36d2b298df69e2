import { describeVerdict } from "../audit/wording.ts";
import { sumBy } from "../collections.ts";
import { formatCount, formatPercent, listed, plural } from "../wording.ts";
import { type AssessedColumn, type Assessment, counts, hasInvalid } from "./assessment.ts";
import { bar, periodChart } from "./charts.ts";
import { FIRST_PAGE, findingItem, ruleTable, scoreTable, unmetRules } from "./first-page.ts";
import { type Content, html } from "./markup.ts";
import { openDataSections } from "./open-data.ts";
import { note, section, table } from "./page.ts";
import { clipped, describeReach, describeRows, lowestOf, named, periodName } from "./wording.ts";

const MOST = { rules: 25, columns: 20, files: 24, audits: 3, periods: 8, notes: 8, names: 10 };
const NAME_LENGTH = 160;

const namesOf = (columns: readonly AssessedColumn[]): string =>
  listed(
    columns.map(({ name }) => named(name, 40)),
    columns.length,
    MOST.names,
  );

function whatToFix({ findings, findingCount, openData }: Assessment): Content {
  const hasRows = findings.some(describeRows);
  // The first page has said all that there is to say.
  if (findings.length <= FIRST_PAGE.findings && !hasRows && !findings.some(({ examples }) => examples)) return false;
  const items = findings.map((finding) => {
    const examples = finding.examples?.map((value) => named(value, 80));
    const lines = [
      describeReach(finding),
      examples?.length && `Such as ${examples.join(", ")}.`,
      describeRows(finding),
    ];
    return findingItem(finding, NAME_LENGTH, lines.filter(Boolean).join(" "));
  });
  const order = openData.some(({ metadata }) => metadata?.link)
    ? " A portal's rows are in the order of their :id."
    : "";
  return section("What to fix, largest first", [
    html`<ol class="fixes">
      ${items}
    </ol>`,
    note([
      findingCount > findings.length &&
        `${plural(findingCount - findings.length, "smaller problem is", "smaller problems are")} not listed. `,
      hasRows && `Row 1 is the first row of the file as delivered, not counting a header.${order}`,
    ]),
  ]);
}

function ruleSection({ rules, score }: Assessment): Content {
  const unmet = unmetRules(rules);
  const isSaid =
    unmet.length <= FIRST_PAGE.rules &&
    unmet.every(({ name, fault }) => !fault && name.length <= FIRST_PAGE.ruleLength);
  return section(
    "All rules that are not met",
    !isSaid && [
      ruleTable(unmet.slice(0, MOST.rules), score.rows, true),
      unmet.length > MOST.rules && note(`And ${formatCount(unmet.length - MOST.rules)} more.`),
    ],
  );
}

function columnSection({ columns }: Assessment): Content {
  const lost = ({ missing, invalid, rows }: AssessedColumn): number => (missing + invalid) / rows;
  const counted = columns.filter(counts);
  const allWeight = sumBy(counted, ({ weight }) => weight);
  const cost = (column: AssessedColumn): number => lost(column) * (column.required ? allWeight : column.weight);
  const flawed = counted.filter((column) => lost(column) > 0).toSorted((a, b) => cost(b) - cost(a));
  const [shown, rest] = [flawed.slice(0, MOST.columns), flawed.slice(MOST.columns)];
  if (shown.length === 0) return false;
  const sound = counted.filter((column) => !(lost(column) > 0));
  return section("Columns that lower the score", [
    table(shown, [
      { heading: "Column", cell: ({ name }) => clipped(name, NAME_LENGTH) },
      counted.some(({ weight, required }) => required || weight !== counted[0]!.weight) && {
        heading: "Weight",
        kind: "number wide",
        cell: ({ weight, required }) => (required ? "required" : Number(weight.toPrecision(3))),
      },
      shown.some(({ missing }) => missing > 0) && {
        heading: "Missing",
        kind: "number",
        cell: ({ missing }) => formatCount(missing),
      },
      shown.some(({ invalid }) => invalid > 0) && {
        heading: "Invalid",
        kind: "number",
        cell: ({ invalid }) => formatCount(invalid),
      },
      { heading: "Share", kind: "number", cell: (column) => formatPercent(lost(column)) },
      { heading: "", kind: "wide", cell: (column) => bar(lost(column), "missing") },
    ]),
    note([
      rest.length > 0 && `And ${formatCount(rest.length)} more, which cost less. `,
      sound.length > 0 && `Nothing is missing or invalid in ${namesOf(sound)}.`,
    ]),
  ]);
}

function fileSection({ trend }: Assessment): Content {
  if (trend?.by !== "file" && (trend?.by !== "data set" || trend.points.length <= FIRST_PAGE.dataSets)) return false;
  const { by, points } = trend;
  const isCut = points.length > MOST.files;
  const worst = [...points.filter(({ score }) => score === null), ...lowestOf(points)].slice(0, MOST.files);
  return section(isCut ? `The ${MOST.files} lowest of ${plural(points.length, by)}` : `Each ${by}`, [
    scoreTable(by === "file" ? "File" : "Data set", isCut ? worst : points, NAME_LENGTH),
  ]);
}

function auditSection({ settings, asOf, learned, periods, undated, dataSet }: Assessment["audits"][number]): Content {
  const every = settings.every ?? "day";
  const failed = periods.filter(({ status }) => status === "fail");
  const pending = periods.filter(({ status }) => status === "pending").length;
  const sentences = [
    `Of ${plural(periods.length, every)} by ${named(settings.column)}, ${failed.length === 0 ? "none fails" : plural(failed.length, "is", "are") + " not as expected"}${pending > 0 ? `, and ${formatCount(pending)} may still get rows` : ""}.`,
    asOf && `This is as of ${asOf.replace("T", " ")} (${settings.timeZone ?? "UTC"}).`,
    undated > 0 && `${plural(undated, "row has", "rows have")} no readable date.`,
    learned && `The usual pattern: ${learned}.`,
  ];
  return section(`Rows over time${dataSet === undefined ? "" : ` in ${named(dataSet)}`}`, [
    html`<p>${sentences.filter(Boolean).join(" ")}</p>`,
    periods.length > 0 && periodChart(periods),
    table(failed.slice(-MOST.periods), [
      {
        heading: failed.length > MOST.periods ? `The last ${MOST.periods}` : "When",
        cell: ({ period }) => periodName(period),
      },
      { heading: "What is wrong", cell: (period) => describeVerdict(period, settings) },
    ]),
  ]);
}

function method({ columns, rules, suspected, steps, before, warnings, isSummary }: Assessment): Content {
  const [ignored, required] = [columns.filter((column) => !counts(column)), columns.filter((each) => each.required)];
  const weights = new Set(columns.filter(counts).map(({ weight }) => weight));
  const sentences = [
    `A row's score is the share of its values that are present${hasInvalid(columns) ? " and valid" : ""}${weights.size > 1 ? ", where a column counts by its weight" : ""}. The score of the data is the average of its rows.`,
    hasInvalid(columns) && "A value is invalid if it breaks a rule.",
    rules.some(({ status }) => status === "warn") && "A rule that only warns does not lower the score.",
    suspected > 0 &&
      "Values that only look wrong do not lower the score, and are worth a check before they are changed.",
    required.length > 0 && `A row scores 0 if it lacks any required value: ${namesOf(required)}.`,
    ignored.length > 0 && `Left out, with a weight of 0: ${namesOf(ignored)}.`,
    isSummary && "A summary holds no values, so no rule was checked again and nothing was searched for wrong values.",
    before && steps.skipped > 0 && `${plural(steps.skipped, "more cleaning step")} could not run.`,
  ];
  const more = warnings.length - MOST.notes;
  return [
    section("Notes", [
      ...warnings.slice(0, MOST.notes).map(({ message }) => html`<p>${clipped(message, 400)}</p>`),
      more > 0 && note(`And ${formatCount(more)} more.`),
    ]),
    section("How the score is worked out", note(sentences.filter(Boolean).join(" "))),
  ];
}

const failures = ({ periods }: Assessment["audits"][number]): number =>
  periods.filter(({ status }) => status === "fail").length;

/** The pages for whoever repairs the data. Every list has a limit, and says what it leaves out. */
export function details(assessment: Assessment): Content {
  const audits = assessment.audits.toSorted((a, b) => failures(b) - failures(a));
  const sections = [
    whatToFix(assessment),
    ruleSection(assessment),
    columnSection(assessment),
    fileSection(assessment),
    ...audits.slice(0, MOST.audits).map(auditSection),
    audits.length > MOST.audits &&
      note(`${plural(audits.length - MOST.audits, "more data set is", "more data sets are")} not shown over time.`),
    openDataSections(assessment),
  ];
  // With nothing else to follow it, the method does not take a sheet of its own.
  return sections.some(Boolean)
    ? html`<div class="details">${sections}${method(assessment)}</div>`
    : method(assessment);
}
