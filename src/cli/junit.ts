import type { CheckReport, ReportedRule } from "../core/rules/report.ts";
import { formatCount, plural } from "../core/wording.ts";
import { encodeXml } from "../io/xlsx/escapes.ts";
import { printable } from "./terminal.ts";

/** XML has no way to write most control characters, or these two. */
const escaped = (text: string): string => encodeXml(printable(text).replace(/[\uFFFE\uFFFF]/g, "\uFFFD"));

function findingOf({ checked, broken, fault }: ReportedRule): string | undefined {
  return fault ?? (broken > 0 ? `Broken in ${formatCount(broken)} of ${plural(checked, "checked row")}.` : undefined);
}

/** A test case for each rule, and one more that fails when there are no rows. JUnit has no warnings, so those pass. */
export function junitReport(dataName: string, { rows, rules }: CheckReport): string {
  const cases = [
    ...(rows === 0 ? [{ name: "There are rows", fails: true, finding: "There are no rows to check." }] : []),
    ...rules.map((rule) => ({ name: rule.name, fails: rule.status === "fail", finding: findingOf(rule) })),
  ];
  const suite = escaped(dataName);
  const counts = `tests="${cases.length}" failures="${cases.filter(({ fails }) => fails).length}" errors="0"`;
  const lines = cases.map(({ name, fails, finding }) => {
    const text = finding && escaped(finding);
    const body = fails ? `<failure message="${text}">${text}</failure>` : text && `<system-out>${text}</system-out>`;
    return `    <testcase classname="${suite}" name="${escaped(name)}">${body ?? ""}</testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="lacuna check" ${counts}>`,
    `  <testsuite name="${suite}" ${counts}>`,
    ...lines,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
