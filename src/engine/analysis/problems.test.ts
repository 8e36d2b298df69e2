import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { plantErrors, scoreRepair } from "../../../scripts/planted-errors.js";
import { isLikelyFix, withDismissed } from "../../core/problems/fixes.ts";
import { checkRecipe } from "../../core/recipe/parse.ts";
import { memorySink } from "../../testing/bytes.ts";
import { bytesWritten, csvOf, openEngine } from "../../testing/queries.ts";
import { flights, orders } from "../../testing/sound-tables.ts";

const parsed = (bytes) => Papa.parse(String(bytes), { skipEmptyLines: true }).data.slice(1);

async function searched(text, settings?) {
  const { engine, request, query } = await openEngine(text, settings);
  const problems = await query("problems");
  const sink = memorySink();
  await engine.query("writeProblemCells", { ...request, format: "csv" }, sink);
  const fixedBy = async (chosen) => {
    const recipe = checkRecipe(await query("fixedRecipe", { problems: chosen }));
    return { recipe, rows: parsed(await bytesWritten(engine, { recipe })), left: await query("problems", { recipe }) };
  };
  return { problems, cells: parsed(sink.bytes()), fixedBy, query, request };
}

const cycle =
  (...values) =>
  (row) =>
    values[row % values.length];
const column = (usual, odd, length = 200) =>
  csvOf(
    "id,v",
    [...Array.from({ length }, (_, row) => usual(row)), ...odd].map((cell, row) => [`r${row}`, cell]),
  );
const town = cycle("Lisbon", "Bergen", "Krakow", "New York");
const day = (row) => `2024-03-${10 + (row % 19)}`;

describe("one column", () => {
  test.each([
    [
      "spelling",
      "likely",
      town,
      ["lisbon", "Bregen", "New-York", "Krakow*"],
      ["Lisbon", "Bergen", "New York", "Krakow"],
    ],
    [
      "spelling",
      "likely",
      cycle("Málaga", "Córdoba", "Gijón", "Cádiz"),
      ["Malaga", "Cordoba", "Gijon", "Cadiz"],
      ["Málaga", "Córdoba", "Gijón", "Cádiz"],
    ],
    ["spelling", "likely", (row) => `${row} patients`, ["12 pateints"], ["12 patients"]],
    ["whitespace", "likely", town, ["Bergen ", "New  York", "\u200BLisbon"], ["Bergen", "New York", "Lisbon"]],
    ["damaged-text", "likely", town, ["MÃ¼nchen", "L''Aquila", "Donâ€™t"], ["München", "L'Aquila", "Don’t"]],
    ["damaged-text", "possible", (row) => `MAR${row}`, ["Mar-22"], ["Mar-22"]],
    ["wrong-type", "possible", (row) => row % 17, ["seven"], [""]],
    ["odd-format", "possible", (row) => `AB-${1000 + 7 * row}`, ["ab1234", "12-ABCD"], ["AB-1234", "12-ABCD"]],
    ["mixed-format", "likely", day, ["25/03/2024", "5 Apr 2024"], ["2024-03-25", "2024-04-05"]],
    ["mixed-format", "likely", (row) => `${row} kg`, ["12KG", "7 kg."], ["12 kg", "7 kg"]],
    ["mixed-format", "likely", (row) => 10_000 + 37 * row, ["12,500"], ["12500"]],
    [
      "mixed-format",
      "possible",
      (row) => `${1 + (row % 9)} kg`,
      ["30 lb", "40 lb", "50 lb"],
      ["30 lb", "40 lb", "50 lb"],
    ],
    ["mixed-format", "possible", cycle("yes", "no"), ["true", "N"], ["yes", "no"]],
    ["outlier", "possible", (row) => 40_000 + ((row * 7919) % 30_000), [125_000_000], ["125000000"]],
    ["outlier", "possible", day, ["2204-03-11"], ["2204-03-11"]],
  ])("%s is %s in case %#", async (kind, confidence, usual, odd, repaired) => {
    const { problems, cells, fixedBy, query } = await searched(column(usual, odd));
    expect(problems).toMatchObject([{ kind, confidence, column: "v", cells: odd.length }]);
    expect(cells.map(([row]) => Number(row))).toEqual(odd.map((_, at) => 201 + at));
    const { rows, recipe } = await fixedBy(problems);
    expect(rows.map(([, cell]) => cell)).toEqual([
      ...Array.from({ length: 200 }, (_, row) => String(usual(row))),
      ...repaired,
    ]);
    // Its rule finds nothing in the sound rows, and something in the others.
    const rules = checkRecipe({ ...recipe, rules: problems.flatMap(({ rule }) => rule ?? []) }).rules;
    for (const { broken } of await query("ruleVerdicts", { rules }))
      expect(broken > 0 && broken <= odd.length).toBe(true);
  });

  test.each([
    ["two common names", cycle("Iran", "Iraq", "Austria", "Australia"), []],
    ["a negation", cycle("Very favorably", "Neither"), ["Very unfavorably"]],
    ["a negation of a shared word", cycle("Very favorably", "Somewhat favorably"), ["Very unfavorably"]],
    ["another label", cycle("Type A", "Phase II"), ["Type B", "Phase III"]],
    ["another number", cycle("Room 101", "Hall"), ["Room 102"]],
    ["another sign", cycle("Grade A+", "Grade B+"), ["Grade A-"]],
    ["a space in every cell", cycle(" a", " b"), []],
    ["a singular", (row) => `${2 + row} days`, ["1 day", "1 day", "1 day"]],
    ["a long tail", (row) => Math.round(1.07 ** row), []],
    ["a counter that gains a digit", (row) => `T${900 + row}`, []],
    ["accents", cycle("São Paulo", "Ålesund", "Île", "Ñuñoa"), []],
    ["inches", cycle("12'' pipe", "14'' hose"), []],
  ])("%s is no problem", async (_, usual, odd) => {
    expect((await searched(column(usual, odd))).problems).toEqual([]);
  });

  test("a column with too many values to count is read again", async () => {
    const { cells } = await searched(column((row) => `AB-${100_000 + row}`, ["AB-123456 ", "AB12345"], 70_000));
    expect(cells.filter(([, name]) => name === "v").map(([row, , , kind]) => `${row} ${kind}`)).toEqual([
      "70001 whitespace",
      "70002 odd-format",
    ]);
  });

  test("a search that leaves out a column's spellings says so", async () => {
    const { query } = await openEngine(column((row) => `name ${row >> 1}`, [], 150_000));
    expect(await query("problemWarnings")).toMatchObject([{ code: "search-limited", count: 1 }]);
  });

  test("a disguised gap is counted as missing, and no cell changes", async () => {
    const { problems, fixedBy } = await searched(column((row) => row % 60, [-200, -200]));
    const { recipe, rows, left } = await fixedBy(problems);
    expect([problems[0].kind, recipe.columns[0].missing.at(-1), rows.at(-1)[1], left]).toEqual([
      "disguised-gap",
      "-200",
      "-200",
      [],
    ]);
  });
});

describe("a value that may be right is left to its owner", () => {
  const confidences = async (text) => (await searched(text)).problems.map(({ confidence }) => confidence);
  const either = (one, other) => (row) => `${1 + (row % 45)} ${row % 2 ? one : other}`;

  test.each([
    ["another country", cycle("Ireland", "France"), ["Iceland"]],
    ["another town without the accent", cycle("Münster", "Hamburg"), ["Munster"]],
    ["a surname that looks like a gap", cycle("Smith", "Jones", "Garcia"), ["Null"]],
    ["two other towns", cycle("Hamburg", "Freiburg"), ["Homburg", "Freiberg"]],
    ["another ending", cycle("Christian", "Maria"), ["Christina", "Christiane"]],
    ["another direction", cycle("Eastern Conference", "Other"), ["Western Conference"]],
    ["either of two names", cycle("Anna Berg", "Ann Aberg"), ["Ann-Aberg"]],
    ["another email address", cycle("ann.berg@example.com", "tom@example.com"), ["annberg@example.com"]],
    ["a year without its century", day, ["25/03/45"]],
    ["a unit's capitals", cycle("mW", "kW"), ["MW"]],
    ["an amount's capitals", (row) => `${row} MB`, ["5 Mb"]],
    ["months among years", (row) => 1 + (row % 80), ["6 months", "9 months", "18 months"]],
    ["two abbreviations", either("mg", "ml"), []],
    ["two words", either("minutes", "months"), []],
    ["a frost", (row) => row % 30, [-1, -1]],
    ["a price of 999", (row) => 5 + 2 * row, [999, 999]],
    ["a repeated large amount", (row) => 5 + (row % 40), [5000, 5000, 5000]],
    ["an old date", day, ["1978-01-08", "1978-01-08", "1978-01-08"]],
    ["a remark", day, ["ongoing", "ongoing", "ongoing"]],
  ])("%s", async (_, usual, odd) => {
    expect(await confidences(column(usual, odd))).toEqual(["possible"]);
  });

  test.each([
    ["one of several wrong letters", town, ["Lisbin", "Bergan", "Krakaw", "Nisbon"]],
    ["an age of 999", (row) => 18 + (row % 70), [999, 999]],
    ["a word and its abbreviation", either("oz.", "ounce"), []],
  ])("but not %s", async (_, usual, odd) => {
    expect(await confidences(column(usual, odd))).toEqual(["likely"]);
  });

  const customer = (at) => [`C${at}`, town(at), `${10 + at} Oak Street`, cycle("MA", "TX", "CO")(at)];
  test.each([
    ["an order sent elsewhere", 1, "Madrid", "possible"],
    ["an order sent to another customer's town", 1, "Bergen", "possible"],
    ["a move", 2, "47 Elm Street", "possible"],
    ["another state", 3, "MO", "possible"],
    ["but not a value from another column", 1, "TX", "likely"],
    ["but not a typo", 2, "10 Oak Stret", "likely"],
  ])("%s", async (_, place, value, confidence) => {
    const rows = Array.from({ length: 200 }, (_, row) => customer(row % 20));
    const numbered = [...rows, customer(0).with(place, value)].map((row, at) => [at, ...row]);
    const { problems } = await searched(csvOf("order,customer,town,street,state", numbered));
    expect(problems).toMatchObject([{ kind: "conflict", confidence, cells: 1, examples: [{ value }] }]);
  });
});

test("a message shows how the column is written, and says when a fix rewrites all of it", async () => {
  const messageOf = async (...cells) => (await searched(column(...cells))).problems[0].message;
  expect(await messageOf((row) => `${row} MB`, ["2 GB"])).toContain('not a number like "0 MB"');
  expect(await messageOf((row) => `03/${10 + (row % 19)}/2024`, ["2024-03-04"])).toContain("whole column");
});

test("equal rows are a likely problem only beside an identifier", async () => {
  const rows = Array.from({ length: 100 }, (_, row) => [row, `x${row % 7}`, row % 11, row % 13]);
  const confidenceOf = async (names, shift) =>
    (
      await searched(
        csvOf(
          names,
          [...rows, rows[5]].map(([id, ...rest]) => [id + shift, ...rest]),
        ),
      )
    ).problems;
  expect(await confidenceOf("id,a,b,c", 0)).toMatchObject([{ kind: "duplicate", column: null, confidence: "likely" }]);
  expect(await confidenceOf("size,a,b,c", 0.5)).toMatchObject([{ kind: "duplicate", confidence: "possible" }]);
});

test("rows without a key can repeat where no key does", async () => {
  const rows = Array.from({ length: 100 }, (_, row) =>
    row % 50 === 7 ? ["", "Oslo", 1] : [`K${row}`, town(row), row],
  );
  expect((await searched(csvOf("id,a,b", rows))).problems).toMatchObject([
    { kind: "duplicate", column: null, cells: 1, confidence: "likely", rule: { check: "unique" } },
  ]);
});

test("an item of a list is no disguised gap", async () => {
  const rows = Array.from({ length: 100 }, (_, row) => [row, row < 5 ? ",nc," : [",us,", ",ak,us,"][row % 2]]);
  expect((await searched(`n\tsources\n${rows.map((row) => row.join("\t")).join("\n")}\n`)).problems).toEqual([]);
});

test("weights rank problems, and the recipe remembers what is no problem", async () => {
  const rows = Array.from({ length: 100 }, (_, row) => [
    town(row) + (row < 3 ? " " : ""),
    town(7 * row) + (row === 9 ? " " : ""),
    row,
  ]);
  const { problems, query, request } = await searched(csvOf("a,b,n", rows));
  const columnsUnder = async (recipe) => (await query("problems", { recipe })).map((problem) => problem.column);
  expect(await columnsUnder(request.recipe)).toEqual(["a", "b"]);
  expect(await columnsUnder({ ...request.recipe, contexts: [{ name: "use", weights: { b: 9 } }] })).toEqual(["b", "a"]);
  expect(await columnsUnder(checkRecipe(withDismissed(request.recipe, problems[0])))).toEqual(["b"]);
});

describe.each([1, 2, 3])("generated tables, seed %i", (seed) => {
  test("a sound table has no likely problem", async () => {
    const { names, rows } = orders(seed);
    const { problems } = await searched(csvOf(names, rows));
    expect(problems.filter(isLikelyFix)).toEqual([]);
    expect(problems.length).toBeLessThanOrEqual(2);
  });

  test("planted errors are found, and likely fixes spoil nothing", async () => {
    const { names, rows } = orders(seed);
    const { dirty, planted } = plantErrors(rows, seed);
    const { problems, cells, fixedBy } = await searched(csvOf(names, dirty));
    const hits = cells.filter(([row, name]) => planted.has(`${row - 1} ${names.split(",").indexOf(name)}`)).length;
    expect(hits / cells.length).toBeGreaterThan(0.9);
    expect(hits / planted.size).toBeGreaterThan(0.7);
    const { fixed, spoiled } = scoreRepair(rows, (await fixedBy(problems.filter(isLikelyFix))).rows, planted);
    expect([fixed > 0.4 * planted.size, spoiled]).toEqual([true, 0]);
  });

  test("where sources disagree, the minority is a possible problem", async () => {
    const { names, rows, wrong } = flights(seed);
    const { problems, cells } = await searched(csvOf(names, rows));
    expect(problems.map(({ kind, confidence }) => `${confidence} ${kind}`)).toEqual(Array(3).fill("possible conflict"));
    const hits = cells.filter(([row, name]) => wrong.has(`${row - 1} ${names.split(",").indexOf(name)}`)).length;
    expect(Math.min(hits / cells.length, hits / wrong.size)).toBeGreaterThan(0.95);
  });
});
