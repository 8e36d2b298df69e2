import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { csvOf, openEngine } from "../../testing/queries.ts";

const MARKERS = ["", "NA", "?"];
/** What each column's cells are drawn from, with the value of each one that is a number or a date. */
const NUMBERS = { "0": 0, "2": 2, " 2 ": 2, "2.0": 2, "-1": -1, "2.5": 2.5, "10": 10, "1e1": 10, lots: undefined };
const DATES = {
  "2024-03-01": Date.UTC(2024, 2, 1),
  "2024-03-01 10:00:00": Date.UTC(2024, 2, 1, 10),
  "2024-03-02 00:00:00": Date.UTC(2024, 2, 2),
  "2024-03-02": Date.UTC(2024, 2, 2),
  "2023-12-31T23:59": Date.UTC(2023, 11, 31, 23, 59),
  "2024-02-30": undefined,
};
const TEXTS = ["a", "A", "a ", "\u00a0a", "ab", "b", 'a"b', "a,b", "é", "😀", "02134", "a@b.org"];
const COLUMNS = {
  n: { type: "number", values: NUMBERS },
  m: { type: "number", values: NUMBERS },
  d: { type: "date", values: DATES },
  e: { type: "date", values: DATES },
  t: { type: "text" },
  u: { type: "text" },
};
const NAMES = Object.keys(COLUMNS);
const DAY = 86_400_000;
const REFERENCE = ["a", "é", "2", "2024-03-01"];

const textsOf = (name) => (COLUMNS[name].values ? Object.keys(COLUMNS[name].values) : TEXTS);
const valueOf = (name, text) => COLUMNS[name].values?.[text];
const isSame = (name, a, b) => (valueOf(name, a) ?? a.trim()) === (valueOf(name, b) ?? b.trim());

const pick = (...values) => fc.constantFrom(...values);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const anyColumn = pick(...NAMES);
const someColumns = fc.uniqueArray(anyColumn, { minLength: 1, maxLength: 2 });
const onColumn = (names, keysOf) =>
  pick(...names).chain((column) => fc.record({ column: pick(column), ...keysOf(column) }));
const someTexts = (column) => fc.subarray(textsOf(column), { minLength: 1 });
const limited = fc.oneof(
  onColumn(["n", "m"], () => ({ min: pick(0, 2, "2.5"), max: maybe(pick(2, 10)) })),
  onColumn(["d", "e"], () => ({ min: maybe(pick("2024-03-01", "2024-03-02")), max: pick("2024-03-01", "2024-03-02") })),
);
const patterns = pick("^a$", "^.$", "^[0-9]+$", "b");

const conditions = fc.oneof(
  limited,
  onColumn(NAMES, (column) => ({ in: someTexts(column) })),
  onColumn(NAMES, (column) => ({ notIn: someTexts(column) })),
  onColumn(NAMES, () => ({ present: fc.boolean() })),
  onColumn(NAMES, () => ({ matches: patterns })),
);

const KEYS = {
  present: onColumn(NAMES, () => ({})),
  type: onColumn(["n", "m", "d", "e"], (column) => ({
    type: COLUMNS[column].type === "date" ? pick("date") : pick("integer", "number"),
  })),
  format: onColumn(NAMES, () => ({ format: pick("email", "iso-date") })),
  range: limited,
  length: onColumn(NAMES, () => ({ min: fc.nat(2), max: maybe(pick(1, 2, 10)) })),
  pattern: onColumn(NAMES, () => ({ pattern: patterns })),
  allowed: onColumn(NAMES, (column) => ({ values: someTexts(column) })),
  reference: onColumn(NAMES, () => ({ file: pick("list.csv"), key: pick("code") })),
  compare: pick("nm", "mn", "de", "tu", "nn").chain(([column, other]) =>
    fc.record({ column: pick(column), other: pick(other), is: pick("<", "<=", "=", "!=", ">=", ">") }),
  ),
  unique: fc.record({ columns: maybe(someColumns) }),
  consistent: onColumn(NAMES, () => ({ by: someColumns })),
};

const rulesOf = (check) =>
  fc
    .tuple(KEYS[check], maybe(fc.array(conditions, { maxLength: 2 })), pick(undefined, undefined, "warning"), fc.nat(2))
    .map(([keys, where, level, quarters]) => ({ check, ...keys, where, level, tolerance: quarters / 4 }));

const rowsOf = fc.record(
  Object.fromEntries(NAMES.map((name) => [name, pick(...textsOf(name), ...textsOf(name), ...MARKERS, " NA")])),
);

const casesOf = (check) =>
  fc.record({
    // Rows are drawn from a few, so that whole ones repeat.
    rows: fc
      .array(rowsOf, { minLength: 1, maxLength: 12 })
      .chain((few) => fc.array(pick(...few), { minLength: 1, maxLength: 24, size: "max" })),
    rules: fc.tuple(rulesOf(check), pick(...Object.keys(KEYS)).chain(rulesOf)),
    weights: fc.record(Object.fromEntries(NAMES.map((name) => [name, pick(0.5, 1, 3)]))),
    required: fc.subarray(NAMES, { maxLength: 1 }),
    /** `u` and `m` then apply only where `t` is one of these. */
    appliesWhen: maybe(fc.subarray(["a", "b", "ab", "é"], { minLength: 1 })),
  });

function isWithin(name, text, { min, max }) {
  const isDate = COLUMNS[name].type === "date";
  const [low, high] = isDate ? [DATES[min], DATES[max] + DAY - 1] : [min, max];
  const value = valueOf(name, text);
  return value >= (low ?? -Infinity) && value <= (high ?? Infinity);
}

function compares({ column, is, other }, row) {
  let [a, b] = [valueOf(column, row[column]), valueOf(other, row[other])];
  if (a === undefined || b === undefined) {
    if (COLUMNS[column].type !== "text" && !is.match(/^!?=$/)) return false;
    [a, b] = [row[column].trim(), row[other].trim()];
  } else if (COLUMNS[column].type === "date" && (row[column].length === 10 || row[other].length === 10))
    [a, b] = [Math.floor(a / DAY), Math.floor(b / DAY)];
  return { "<": a < b, "<=": a <= b, "=": a === b, "!=": a !== b, ">=": a >= b, ">": a > b }[is];
}

function naive({ rows, rules, weights, required, appliesWhen }) {
  const applies = (row, name) => !appliesWhen || !"um".includes(name) || appliesWhen.includes(row.t.trim());
  const hasValue = (row, name) => applies(row, name) && !MARKERS.includes(row[name].trim());
  const holds = (row, { column, ...tests }) => {
    const text = row[column];
    if (tests.present !== undefined) return hasValue(row, column) === tests.present;
    if (!hasValue(row, column)) return false;
    if (tests.matches) return new RegExp(tests.matches, "u").test(text);
    const list = tests.in ?? tests.notIn;
    return list ? list.some((each) => isSame(column, each, text)) === !!tests.in : isWithin(column, text, tests);
  };
  const agree = (a, b, names) => names.every((name) => a[name].trim() === b[name].trim());
  const passes = (rule, row, at, checked) => {
    const { column } = rule;
    const text = row[column];
    return {
      present: () => hasValue(row, column),
      type: () => (rule.type === "integer" ? Number.isInteger : Number.isFinite)(valueOf(column, text)),
      format: () => (rule.format === "email" ? text === "a@b.org" : /^2024-03-0\d$/.test(text)),
      range: () => isWithin(column, text, rule),
      length: () => [...text].length >= rule.min && [...text].length <= (rule.max ?? Infinity),
      pattern: () => holds(row, { column, matches: rule.pattern }),
      allowed: () => holds(row, { column, in: rule.values }),
      reference: () => holds(row, { column, in: REFERENCE }),
      compare: () => compares(rule, row),
      unique: () => !checked.slice(0, at).some((earlier) => agree(earlier, row, rule.columns ?? NAMES)),
      consistent() {
        const group = checked.filter((other) => agree(other, row, rule.by));
        return group.filter((other) => agree(other, row, [column])).length > group.length / 2;
      },
    }[rule.check]();
  };

  const table = rows.map((row) => ({ ...row, invalid: new Set() }));
  const verdicts = rules.map((rule) => {
    const read = [rule.column, rule.other, rule.columns, rule.by].flat().filter(Boolean);
    const checked = table.filter(
      (row) =>
        read.every((name) => (rule.check === "present" ? applies : hasValue)(row, name)) &&
        (rule.where ?? []).every((condition) => holds(row, condition)),
    );
    const broken = checked.filter((row, at) => !passes(rule, row, at, checked));
    const marked = rule.level ? [] : rule.column ? [rule.column] : (rule.columns ?? NAMES);
    for (const row of broken) for (const name of marked) if (hasValue(row, name)) row.invalid.add(name);
    const status = broken.length <= rule.tolerance * checked.length ? "pass" : rule.level ? "warn" : "fail";
    return { checked: checked.length, broken: broken.length, status };
  });
  const weightOf = (names) => names.reduce((sum, name) => sum + weights[name], 0);
  const scores = table.map((row) => {
    const due = NAMES.filter((name) => applies(row, name));
    const sound = due.filter((name) => hasValue(row, name) && !row.invalid.has(name));
    return required.some((name) => due.includes(name) && !sound.includes(name)) ? 0 : weightOf(sound) / weightOf(due);
  });
  const invalid = NAMES.map((name) => table.filter((row) => row.invalid.has(name)).length);
  return { verdicts, invalid, mean: scores.reduce((sum, score) => sum + score) / scores.length };
}

test.each(Object.keys(KEYS))("%s and the score equal a naive version", (check) =>
  forAll(
    casesOf(check),
    async (given) => {
      const { rows, weights, required, appliesWhen } = given;
      const rules = JSON.parse(JSON.stringify(given.rules));
      const settingsOf = (name) => ({
        name,
        type: COLUMNS[name].type,
        ...(appliesWhen && "um".includes(name) && { appliesWhen: { column: "t", in: appliesWhen } }),
      });
      const { query } = await openEngine(csvOf(NAMES.join(), rows.map(Object.values)), {
        missing: MARKERS,
        columns: NAMES.map(settingsOf),
        contexts: [{ name: "all", weights, required }],
        rules,
      });
      await query("setReference", { file: "list.csv", key: "code", values: REFERENCE });
      const expected = naive(given);
      expect(await query("ruleVerdicts", { rules })).toMatchObject(expected.verdicts);
      const { score, invalid } = await query("scores");
      expect(invalid ?? NAMES.map(() => 0)).toEqual(expected.invalid);
      expect(score.mean).toBeCloseTo(expected.mean, 9);
    },
    40,
  ),
);
