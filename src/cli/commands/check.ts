import type { Warning } from "../../core/errors.ts";
import type { Conversion } from "../../core/formats.ts";
import { type CheckReport, guessesOf } from "../../core/rules/report.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { formatForNewTable } from "../../io/output-format.ts";
import { junitReport } from "../junit.ts";
import { checkDistinct, type StagedFile, stageIfAsked } from "../output.ts";
import { usesSpark } from "../spark/options.ts";
import type { RunOptions } from "../spark/prepare.ts";
import { FAILED_GATE, printable, report, textTable } from "../terminal.ts";
import { openWorkspace, weightedScores } from "../workspace.ts";

export interface CheckOptions extends RunOptions {
  violations?: string;
  junit?: string;
  afterSteps?: boolean;
}

/** What either engine found. */
export interface CheckOutcome {
  name: string;
  checked: CheckReport;
  warnings: Warning[];
  /** Writes the violations table. */
  list(format: Conversion, sink: StagedFile): Promise<{ rows: number; warnings: Warning[] }>;
}

const NO_RULES = {
  code: "no-rules",
  message: "There are no rules to check. Give a recipe that has some; `lacuna init --rules` suggests them.",
};

function forPeople({ rows, rules }: CheckReport): string[] {
  const count = (wanted: string): string => formatCount(rules.filter(({ status }) => status === wanted).length);
  const verdict =
    rows === 0
      ? "There are no rows to check."
      : `${plural(rules.length, "rule")} on ${plural(rows, "row")}: ${count("fail")} failed, ${count("warn")} warned, ${count("pass")} passed`;
  if (rules.length === 0) return [verdict];
  const figures = rules.map(({ status, broken, checked }) => [status, formatCount(broken), formatCount(checked)]);
  // Names stand outside the table, which would cut them short.
  const names = ["Rule", ...rules.map(({ name, fault }) => printable(fault ? `${name}: ${fault}` : name))];
  const lines = textTable([["Status", "Broken", "Checked"], ...figures], (column) => column > 0).split("\n");
  return [...lines.map((line, at) => `${line}  ${names[at]}`), "", verdict];
}

const outputsOf = ({ violations, junit }: CheckOptions) => ({ "--violations": violations, "--junit": junit });

async function checkLocally(files: string[], options: CheckOptions): Promise<CheckOutcome> {
  const { afterSteps = false } = options;
  const workspace = await openWorkspace(files, options, afterSteps);
  await checkDistinct(workspace.references, outputsOf(options));
  const { engine, description, name } = workspace;
  const request = { ...workspace.request, afterSteps };
  const ofSteps = afterSteps ? (await weightedScores(workspace)).warnings : [];
  return {
    name,
    checked: await engine.query("checkReport", request),
    warnings: [...description.warnings, ...ofSteps],
    list: (format, sink) => engine.query("write", { ...request, part: "violations", format }, sink),
  };
}

export async function check(files: string[], options: CheckOptions): Promise<void> {
  const { violations, junit } = options;
  await checkDistinct({ "the input": files, "the recipe": options.recipe }, outputsOf(options));
  const format = formatForNewTable(violations ?? "");
  const outcome = usesSpark(options)
    ? await (await import("../spark/check.ts")).checkOnSpark(files, options)
    : await checkLocally(files, options);
  if (!outcome) return;
  const { name, checked } = outcome;
  const warnings = [
    // The report says that of each rule.
    ...outcome.warnings.filter(({ code }) => code !== "rule-column-absent"),
    ...guessesOf(checked),
    ...(checked.rules.length === 0 ? [NO_RULES] : []),
  ];

  const list = await stageIfAsked(violations);
  const xml = await stageIfAsked(junit);
  const listed = list && (await outcome.list(format, list));
  await xml?.writeText(junitReport(name, checked));
  await list?.commit();
  await xml?.commit();

  const wrote = listed ? [`Wrote ${plural(listed.rows, "violation")} to ${violations}`] : [];
  report(checked, [...warnings, ...(listed?.warnings ?? [])], options.json, () =>
    [...forPeople(checked), ...wrote].join("\n"),
  );
  if (!checked.passed) process.exitCode = FAILED_GATE;
}
