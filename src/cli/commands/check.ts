import { type CheckReport, guessesOf } from "../../core/rules/report.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { formatForNewTable } from "../../io/output-format.ts";
import { junitReport } from "../junit.ts";
import { checkDistinct, stageFile } from "../output.ts";
import { FAILED_GATE, printable, report, textTable } from "../terminal.ts";
import { type DataOptions, openWorkspace, weightedScores } from "../workspace.ts";

interface CheckOptions extends DataOptions {
  violations?: string;
  junit?: string;
  afterSteps?: boolean;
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

export async function check(files: string[], options: CheckOptions): Promise<void> {
  const { violations, junit, afterSteps = false } = options;
  const written = { "--violations": violations, "--junit": junit };
  await checkDistinct({ "the input": files, "the recipe": options.recipe }, written);
  const format = formatForNewTable(violations ?? "");
  const workspace = await openWorkspace(files, options, afterSteps);
  await checkDistinct(workspace.references, written);
  const { engine, description, name } = workspace;
  const request = { ...workspace.request, afterSteps };
  const ofSteps = afterSteps ? (await weightedScores(workspace)).warnings : [];
  const checked = await engine.query("checkReport", request);
  const warnings = [
    // The report says that of each rule.
    ...description.warnings.filter(({ code }) => code !== "rule-column-absent"),
    ...ofSteps,
    ...guessesOf(checked),
    ...(checked.rules.length === 0 ? [NO_RULES] : []),
  ];

  const list = violations === undefined ? undefined : await stageFile(violations);
  const xml = junit === undefined ? undefined : await stageFile(junit);
  const listed = list && (await engine.query("write", { ...request, part: "violations", format }, list));
  await xml?.write(new TextEncoder().encode(junitReport(name, checked)));
  await list?.commit();
  await xml?.commit();

  const wrote = listed ? [`Wrote ${plural(listed.rows, "violation")} to ${violations}`] : [];
  report(checked, [...warnings, ...(listed?.warnings ?? [])], options.json, () =>
    [...forPeople(checked), ...wrote].join("\n"),
  );
  if (!checked.passed) process.exitCode = FAILED_GATE;
}
