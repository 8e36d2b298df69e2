import { countBy, sum } from "../../collections.ts";
import { folded } from "../../filter/fold.ts";
import { RowSet } from "../../rows/row-set.ts";
import type { Step } from "../../steps/registry.ts";
import { valueOf } from "../../values/reading.ts";
import { plural, quoted } from "../../wording.ts";
import { type ColumnValues, valueIdOf } from "../column-values.ts";
import { type Dependency, isStrong } from "../dependencies.ts";
import { groupsOf, type Vote, voteOf } from "../groups.ts";
import { isDamagedCopy, namesAnother, SEVERAL_SLIPS } from "../likeness.ts";
import type { Confidence, Example, Suspicion } from "../problem.ts";
import { fixBy, suchAs } from "../wording.ts";

const MOST_DETERMINANTS = 3;
/** A column that determines this many others names a thing, and those are its attributes. */
const LEAST_ATTRIBUTES = 3;

interface Outvoted {
  row: number;
  group: number;
  value: number;
}

function outvotedRows({ by, column }: Dependency, { winners, wins }: Vote): Outvoted[] {
  const found: Outvoted[] = [];
  for (let row = 0; row < by.codes!.length; row++) {
    const [group, value] = [valueIdOf(by, row), valueIdOf(column, row)];
    if (group >= 0 && value >= 0 && wins[group]! > 1 && value !== winners[group]) found.push({ row, group, value });
  }
  return found;
}

/** Errors fall anywhere. Exceptions that nearly all rows with one value of a third column share are a rule of their own. */
function unexplained(outvoted: Outvoted[], others: readonly ColumnValues[]): Outvoted[] {
  return others.reduce((left, other) => {
    const counts = countBy(outvoted, ({ row }) => valueIdOf(other, row));
    const explains = (value: number): boolean =>
      value >= 0 && counts.get(value)! >= Math.max(3, 0.7 * other.values[value]!.count);
    return left.filter(({ row }) => !explains(valueIdOf(other, row)));
  }, outvoted);
}

/** A price or a date may really differ by a digit. Digits of one length, such as a phone number, are a code. */
function isQuantity({ profile: { reading }, values }: ColumnValues, text: string): boolean {
  const isCode =
    reading.type === "integer" &&
    values.slice(0, 20).every(({ value }) => value.length === text.length && value.length >= 5);
  return reading.type !== "text" && reading.type !== "boolean" && !isCode && valueOf(text, reading) !== undefined;
}

const valueSets = new WeakMap<ColumnValues, Set<string>>();

function holds(column: ColumnValues, text: string): boolean {
  if (!valueSets.has(column)) valueSets.set(column, new Set(column.values.map(({ value }) => value)));
  return valueSets.get(column)!.has(text);
}

function strongJudge(
  dependency: Dependency,
  vote: Vote,
  outvoted: readonly Outvoted[],
  attributes: number,
  columns: readonly ColumnValues[],
): (cell: Outvoted) => Confidence | undefined {
  const { by, column, lift } = dependency;
  const usual = new Set(vote.winners.filter((_, group) => vote.wins[group]! > 1));
  const isCopy = ({ group, value }: Outvoted): boolean =>
    isDamagedCopy(column.values[value]!.value, column.values[vote.winners[group]!]!.value);
  const copies = countBy(
    outvoted.filter((cell) => !usual.has(cell.value) && isCopy(cell)),
    ({ value }) => value,
  );
  const isSloppy = sum(copies.values()) >= SEVERAL_SLIPS;
  const repeats = countBy(outvoted, ({ group, value }) => `${group} ${value}`);
  return (cell) => {
    const { group, value } = cell;
    const [wins, size] = [vote.wins[group]!, vote.sizes[group]!];
    const [own, right] = [column.values[value]!, column.values[vote.winners[group]!]!];
    if (2 * wins <= size) return undefined;
    const isStray = !usual.has(value) && 2 * own.count <= right.count;
    // A typo is one wherever it stands. A rare value that only happens to be near this group's is not.
    const isTypo = isStray && 2 * (copies.get(value) ?? 0) >= own.count && isCopy(cell);
    const isSure = isTypo && (isSloppy || !namesAnother(folded(own.value), folded(right.value)));
    if (isSure && !isQuantity(column, own.value)) return "likely";
    if (lift < 0.85 || wins < 3 || wins < 0.75 * size) return undefined;
    // Two towns of one name are no error, and a measure may follow another one closely.
    if (repeats.get(`${group} ${value}`)! > Math.max(2, size / 50)) return undefined;
    if (attributes < LEAST_ATTRIBUTES && isQuantity(column, own.value) && isQuantity(by, by.values[group]!.value))
      return undefined;
    const isLone =
      attributes >= LEAST_ATTRIBUTES && wins >= 5 && wins >= 0.85 * size && size - wins <= Math.max(1, size / 20);
    // A customer may move, or send one order elsewhere. Only a value that belongs in another column is surely wrong.
    const isMisplaced = (): boolean =>
      columns.some((other) => other !== column && holds(other, own.value) && !holds(other, right.value));
    return isLone && isStray && !isQuantity(column, own.value) && isMisplaced() ? "likely" : "possible";
  };
}

/** Where several sources report one thing, its key half determines several columns that have many values each. */
function reportsBy(column: ColumnValues, dependencies: readonly Dependency[]): Dependency[] {
  const loose = dependencies.filter(({ lift, baseline }) => lift >= 0.3 && lift < 0.9 && baseline <= 0.1);
  const isKey = (by: ColumnValues): boolean => {
    const own = loose.filter((each) => each.by === by && each.column.values.length > 1.5 * by.values.length);
    // A town half determines its few shops, their owners and their phones too, but those determine one another.
    const isReported = (other: ColumnValues): boolean => own.some((each) => each.column === other);
    if (dependencies.some((each) => isReported(each.by) && isReported(each.column) && each.lift >= 0.9)) return false;
    return (
      own.length >= LEAST_ATTRIBUTES && own.some((each) => each.column === column) && by.total >= 4 * by.values.length
    );
  };
  const keys = loose.filter((each) => each.column === column && isKey(each.by));
  return keys.toSorted((a, b) => a.by.values.length - b.by.values.length).slice(0, 1);
}

interface Findings {
  rows: Map<number, Example>;
  steps: Step[];
  by?: ColumnValues;
}

/** Cells that disagree with the other rows of their group in a column that nearly determines theirs. */
export function conflicts(
  column: ColumnValues,
  columns: readonly ColumnValues[],
  dependencies: readonly Dependency[],
): Suspicion[] {
  const allStrong = dependencies.filter(isStrong);
  const attributesOf = (by: ColumnValues): number =>
    allStrong.filter((each) => each.by === by && each.lift >= 0.85).length;
  // Of equally good ones, the column that names the thing reads best.
  const rank = ({ by, liftOfUsual }: Dependency): number => liftOfUsual + attributesOf(by) / 1000;
  // What sources report of a thing cannot outvote its key.
  const isReport = (by: ColumnValues): boolean => reportsBy(by, dependencies).length > 0;
  const strong = allStrong
    .filter((each) => each.column === column && !isReport(each.by))
    .toSorted((a, b) => rank(b) - rank(a));
  const chosen = strong.length > 0 ? strong.slice(0, MOST_DETERMINANTS) : reportsBy(column, dependencies);
  const found: Record<Confidence, Findings> = {
    likely: { rows: new Map(), steps: [] },
    possible: { rows: new Map(), steps: [] },
  };
  const settled = new RowSet(column.codes?.length ?? 0);
  for (const dependency of chosen) {
    const { by } = dependency;
    const vote = voteOf(groupsOf(by), column);
    const all = outvotedRows(dependency, vote);
    const others = columns.filter((other) => other.codes && other !== by && other !== column);
    const judge =
      strong.length > 0 ? strongJudge(dependency, vote, all, attributesOf(by), columns) : (): Confidence => "possible";
    const judged = (strong.length > 0 ? unexplained(all, others) : all).filter(({ row }) => !settled.has(row));
    for (const [confidence, own] of Object.entries(found)) {
      const cells = judged.filter((cell) => judge(cell) === confidence);
      if (cells.length === 0) continue;
      const textOf = (value: number): string => column.values[value]!.value;
      for (const { row, group, value } of cells)
        own.rows.set(row, { value: textOf(value), count: 1, suggestion: textOf(vote.winners[group]!) });
      const values = [...new Set(cells.map(({ value }) => textOf(value)))];
      // The step must not change the exceptions that were spared, nor cells that only look like gaps.
      const isWhole = cells.length === all.length && column.profile.suspects.length + by.profile.suspects.length === 0;
      own.steps.push({
        op: "reconcile",
        column: column.name,
        by: [by.name],
        ...(!isWhole && { where: [{ column: column.name, in: values }] }),
      });
      own.by ??= by;
    }
    if (dependency === chosen.at(-1)) break;
    // A weaker dependency has no say where a better one has had its.
    for (let row = 0; row < by.codes!.length; row++)
      if (2 * vote.wins[valueIdOf(by, row)]! > Math.max(2, vote.sizes[valueIdOf(by, row)]!)) settled.add(row);
  }
  return (["likely", "possible"] as const).map((confidence) => {
    const { rows, steps, by } = found[confidence];
    return {
      confidence,
      rows,
      explain: (cells, examples) => ({
        message:
          `${quoted(by!.name)} ${confidence === "likely" ? "determines" : "mostly determines"} ${quoted(column.name)}, and ` +
          `${plural(cells, "cell disagrees", "cells disagree")}, such as ${suchAs(examples.slice(0, 1))}.`,
        fix: fixBy(...steps),
        rule: { check: "consistent", column: column.name, by: [by!.name] },
      }),
    };
  });
}

/** Two spellings are two things when they have different values in a column that this one determines. */
export function tellingApart(
  column: ColumnValues,
  dependencies: readonly Dependency[],
): (value: string, other: string) => boolean {
  const dependents = dependencies
    .filter((each) => each.by === column && isStrong(each) && each.lift >= 0.85)
    .slice(0, MOST_DETERMINANTS);
  const ids = new Map(dependents.length > 0 ? column.values.map(({ value }, id) => [value, id]) : []);
  const attributes = dependents.map((each) => {
    const { winners } = voteOf(groupsOf(column), each.column);
    for (let row = 0; row < column.codes!.length; row++)
      if (winners[valueIdOf(column, row)] === -1) winners[valueIdOf(column, row)] = valueIdOf(each.column, row);
    return winners;
  });
  return (value, other) => {
    const pairs = attributes
      .map((winners) => [winners[ids.get(value)!] ?? -1, winners[ids.get(other)!] ?? -1])
      .filter((pair) => !pair.includes(-1));
    return 2 * pairs.filter(([a, b]) => a !== b).length > pairs.length;
  };
}
