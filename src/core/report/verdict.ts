import { formatCount, formatPercent, plural } from "../wording.ts";
import { type Assessment, hasInvalid } from "./assessment.ts";
import { named } from "./wording.ts";

export interface Verdict {
  /** It fails where `lacuna check` or `lacuna audit` would. No score is good or bad in itself. */
  status: "pass" | "warn" | "fail";
  label: string;
  sentence: string;
}

const ofRules = (count: number, all: number): string =>
  all === 1
    ? "its one rule"
    : count === all
      ? all === 2
        ? "both of its rules"
        : `all ${formatCount(all)} of its rules`
      : `${formatCount(count)} of its ${formatCount(all)} rules`;

export function verdictOf({
  score,
  rules,
  audits,
  suspected,
  findingCount,
  before,
  context,
  columns,
}: Assessment): Verdict {
  const subject = before ? "After cleaning, the data" : "The data";
  if (score.rows === 0) return { status: "fail", label: "No data", sentence: `${subject} has no rows.` };
  const failing = rules.filter(({ status }) => status === "fail").length;
  const warning = rules.filter(({ status }) => status === "warn").length;
  const periods = audits.flatMap((audit) => audit.periods);
  const failed = periods.filter(({ status }) => status === "fail").length;
  const units = new Set(audits.map(({ settings }) => settings.every ?? "day"));
  const unit = units.size === 1 ? [...units][0]! : "period";

  const use = context === null ? "" : ` for ${named(context, 32)}`;
  const scored =
    score.mean === null ? "has no score, since every weight is 0" : `scores ${formatPercent(score.mean)}${use}`;
  const meets = rules.length > 0 && failing + warning === 0 && ` and meets ${ofRules(rules.length, rules.length)}`;
  const flaws = [
    failing > 0 && `it fails ${ofRules(failing, rules.length)}`,
    failing === 0 &&
      warning > 0 &&
      `${ofRules(warning, rules.length)} ${warning === 1 ? "gives a warning" : "give warnings"}`,
    failed > 0 &&
      `${formatCount(failed)} of ${plural(periods.length, unit)} ${failed === 1 ? "is" : "are"} not as expected`,
    failing === 0 &&
      (score.perfect ?? 1) < 1 &&
      `${score.perfect === 0 ? "every row has" : `${formatPercent(1 - score.perfect!)} of its rows have`} a missing${hasInvalid(columns) ? " or invalid" : ""} value`,
    suspected > 0 && `${plural(suspected, "value looks", "values look")} wrong`,
  ]
    .filter((flaw) => flaw !== false)
    .slice(0, 2);
  const rest =
    flaws.length === 0 ? "" : `${meets || failing > 0 || score.mean === 1 ? ", but" : ";"} ${flaws.join(", and ")}`;
  const sentence = `${subject} ${scored}${meets || ""}${rest}.`;
  if (failing + failed > 0) return { status: "fail", label: "Fails its checks", sentence };
  if (flaws.length + findingCount > 0 || score.mean === null)
    return { status: "warn", label: meets ? "Meets its rules, with problems" : "Has problems", sentence };
  return { status: "pass", label: "No problems found", sentence };
}
