import { escapedPattern } from "../recipe/pattern.ts";
import { listed, quoted } from "../wording.ts";
import type { ReplaceText } from "./replace-text.ts";

/** What stands on either side of an amount. */
interface Unit {
  before: string;
  after: string;
}

type Replacement = Pick<ReplaceText, "find" | "with" | "regex">;

const [START, AMOUNT, END] = [String.raw`^\s*(?:`, String.raw`)([-+]?\d[\d.,]*)(?:`, String.raw`)\s*$`];

/** The replacement that writes amounts in any of these units with `target` instead. */
export function unitChange(units: readonly Unit[], target: Unit): Replacement {
  const either = (side: keyof Unit): string => [...new Set(units.map((unit) => escapedPattern(unit[side])))].join("|");
  return {
    find: START + either("before") + AMOUNT + either("after") + END,
    with: `${target.before.replaceAll("$", "$$$$")}$1${target.after.replaceAll("$", "$$$$")}`,
    regex: true,
  };
}

/** Words to stand before the column's name, in place of the pattern. Undefined unless `unitChange` could have made it. */
export function describeUnitChange({ find, with: written, regex }: Replacement): string | undefined {
  if (!regex || !find.startsWith(START) || !find.endsWith(END)) return undefined;
  const sides = find.slice(START.length, -END.length).split(AMOUNT);
  const target = /^((?:[^$]|\$\$)*)\$1((?:[^$]|\$\$)*)$/.exec(written);
  if (sides.length !== 2 || !target) return undefined;
  const patterns = sides.flatMap((side) => side.split("|"));
  const units = patterns.map((pattern) => pattern.replaceAll(/\\(.)/g, "$1"));
  if (units.some((unit, at) => escapedPattern(unit) !== patterns[at])) return undefined;
  const unit = (target[1]! + target[2]!).replaceAll("$$", "$").trim();
  if (unit !== "") return `write the unit as ${quoted(unit)} in`;
  const removed = [...new Set(units.map((each) => each.trim()).filter(Boolean))];
  return removed.length > 0 ? `remove ${listed(removed.map(quoted))} from the amounts in` : undefined;
}
