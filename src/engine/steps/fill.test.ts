import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { checkRecipe } from "../../core/recipe/parse.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { csvOf, openEngine } from "../../testing/queries.ts";
import { exported } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const fill = (column, method, rest) => ({ op: "fill", column, method, ...rest });
const rowsOf = (text) => Papa.parse(text.replace(/\n$/, ""), { delimiter: "," }).data.slice(1);
const cleaned = async (text, ...steps) => (await exported(text, { steps })).text;
const column = (cells) =>
  csvOf(
    "id,v",
    cells.map((cell, row) => [`r${row}`, cell]),
  );

const tables = fc.array(
  fc.tuple(
    fc.constantFrom("N", "S", "E", ""),
    fc.constantFrom("1", "2.5", "7", "-3", "", "null"),
    fc.constantFrom("4", "9", "20", "", "N/A"),
    fc.constantFrom("a", "b,c", 'd"', ""),
  ),
  { minLength: 1, maxLength: 25 },
);
const steps = fc.array(
  fc.oneof(
    fc.constantFrom(
      ...["mean", "median", "linear"].flatMap((method) => [fill("x", method), fill("y", method, { by: ["g"] })]),
      fill("g", "mode"),
      fill("t", "lookup", { by: ["g"] }),
      fill("t", "previous", { orderBy: "x" }),
      fill("g", "constant", { value: "W" }),
      fill("x", "regression"),
      fill("t", "nearest"),
      fill("y", "auto"),
      fill("t", "regression"),
      fill("y", "regression", { match: true }),
    ),
    fc.constantFrom({ op: "dropRows", below: 0.7 }, { op: "dropRows", maxMissing: 0 }),
  ),
  { maxLength: 4 },
);

test("no step changes a present cell, kept and rejected rows are the input, and the log and score say what was done", () =>
  forAll(
    fc.tuple(tables, steps),
    async ([cells, chosen]) => {
      const input = cells.map((row, at) => [`r${at}`, ...row]);
      const text = csvOf("id,g,x,y,t", input);
      const settings = { missing: ["null", "N/A"], steps: chosen };
      const part = async (name) =>
        rowsOf((await exported(text, { ...settings, output: { escapeFormulas: false } }, { part: name })).text);
      const kept = await part("kept").catch((error) => error);
      // A model with no predictor refuses.
      fc.pre(kept.code !== "bad-step");
      const [rejected, log] = [await part("rejected"), await part("changes")];
      expect([...kept, ...rejected].map(([id]) => id).toSorted()).toEqual(input.map(([id]) => id).toSorted());
      expect(rejected).toEqual(input.filter(([id]) => !kept.some((row) => row[0] === id)));

      const isGap = (cell) => ["", "null", "N/A"].includes(cell);
      const changes = kept.flatMap((row) => {
        const at = Number(row[0].slice(1));
        return row.flatMap((cell, place) =>
          cell === input[at][place] ? [] : [[String(at + 1), "igxyt"[place], input[at][place], cell]],
        );
      });
      expect(changes.filter(([, , old, now]) => !isGap(old) || isGap(now))).toEqual([]);
      expect(log.map((line) => line.slice(0, 4)).toSorted()).toEqual(changes.toSorted());

      const { engine, request } = await openEngine(text, settings);
      const present = kept.flat().filter((cell) => !isGap(cell)).length;
      expect((await engine.query("scores", request)).result.mean ?? 0).toBeCloseTo(present / (5 * kept.length) || 0, 9);
      const { rows } = await engine.query("rows", {
        ...request,
        show: "kept",
        worstFirst: true,
        start: 0,
        end: 25,
        columns: range(5),
      });
      expect(rows.toSorted((a, b) => a.row - b.row).map((row) => row.cells)).toEqual(kept);
      expect(
        rows.flatMap(({ states }) => states).filter((state) => state === "filled" || state === "guessed"),
      ).toHaveLength(changes.length);
    },
    150,
  ));

test.each([
  ["thousands marks", ["1,200.50", "", "2,300.00"], "1,750.25"],
  ["a currency before a loss", ["-$5.00", "", "-$2.00"], "-$3.50"],
  ["a unit", ["300 g", "", "305 g"], "303 g"],
  ["percent", ["1.5%", "", "2%"], "1.8%"],
  ["no noise of doubles", ["8.3945900000000009", "", "8.1", "8.2"], "8.23153"],
  ["an exponent", ["1e-9", "", "3e-9"], "2e-9"],
  ["no negative zero", ["-0.1", "", "0.1", "0", "-0.1"], "0"],
  ["ISO days", ["2024-03-01", "", "2024-03-05"], "2024-03-03"],
  ["ISO times", ["2024-03-01 10:00", "", "2024-03-01 11:00"], "2024-03-01 10:30"],
])("a computed value keeps %s", async (_, cells, filled) => {
  expect(rowsOf(await cleaned(column(cells), fill("v", "mean")))[1][1]).toBe(filled);
});

test("a fill learns from observed cells only, but takes filled keys", async () => {
  const text = "g,v\nN,10\nN,\nN,\nS,1\nE,\n";
  expect(await cleaned(text, fill("v", "mean", { by: ["g"] }), fill("v", "mean"))).toBe(
    "g,v\nN,10\nN,10\nN,10\nS,1\nE,6\n",
  );
  const chain = "store,zip,town\nN,1,Lyon\nN,,\n";
  expect(await cleaned(chain, fill("zip", "lookup", { by: ["store"] }), fill("town", "lookup", { by: ["zip"] }))).toBe(
    "store,zip,town\nN,1,Lyon\nN,1,Lyon\n",
  );
});

test("a fill of the column that a condition reads makes cells apply, and a later fill learns from them", async () => {
  const columns = [{ name: "v", appliesWhen: { column: "g", in: ["y"] } }];
  const chosen = [fill("g", "constant", { value: "y" }), fill("v", "mean")];
  expect((await exported("g,v\n,2\n,4\ny,\nn,\n", { columns, steps: chosen })).text).toBe("g,v\ny,2\ny,4\ny,3\nn,\n");
});

test("order and groups bound previous and linear", async () => {
  const text = "g,t,v\nA,3,\nB,2,\nA,1,10\nA,5,30\nB,1,7\nA,9,\n";
  const filled = async (method) =>
    rowsOf(await cleaned(text, fill("v", method, { by: ["g"], orderBy: "t" }))).map((row) => row[2]);
  expect([await filled("previous"), await filled("linear")]).toEqual([
    ["10", "7", "10", "30", "7", "30"],
    ["20", "", "10", "30", "7", ""],
  ]);
});

test("a short row grows to its filled cell, and other rows keep their bytes", async () => {
  expect(await cleaned('a,b,c\r\n1\r\n"2",x,5\r\n3,"y"\r\n', fill("c", "constant", { value: 0 }))).toBe(
    'a,b,c\r\n1,,0\r\n"2",x,5\r\n3,"y",0\r\n',
  );
});

test.each(["jsonl", "json", "xlsx", "parquet"])("a fill reaches a same-format export of %s", async (format) => {
  const convert = async (bytes, recipe, to) => {
    const sink = memorySink();
    await new Engine(memorySource(bytes)).query(
      "write",
      { recipe: { version: 1, ...recipe }, part: "kept", format: to },
      { write: (bytes) => sink.write(bytes) },
    );
    return sink.bytes();
  };
  const source = await convert(column([2, "", 6]), {}, format);
  const filled = await convert(source, { steps: [fill("v", "median")], output: { flagFilled: true } }, "same");
  expect(String(await convert(filled, {}, "csv"))).toBe("id,v,v_filled\nr0,2,false\nr1,4,true\nr2,6,false\n");
});

describe("on a mixed table whose predictors have gaps too", () => {
  const random = seededRandom(5);
  const truth = range(600).map(() => {
    const [kind, size] = [["flat", "house", "farm"][Math.floor(random() * 3)], 30 + Math.floor(random() * 100)];
    return [
      kind,
      `Z${kind.length}${kind[1]}`,
      size,
      2 * size + Math.floor(random() * 10),
      { flat: 0, house: 300, farm: 600 }[kind] + 3 * size + Math.floor(random() * 20),
    ];
  });
  const holed = truth.map((row) => row.map((cell) => (random() < 0.1 ? "" : cell)));
  const text = csvOf("kind,zone,size,rooms,price", holed);
  const guesses = async (step, place) =>
    rowsOf(await cleaned(text, step)).flatMap((row, at) =>
      holed[at][place] === "" ? [[row[place], truth[at][place]]] : [],
    );
  const typicalError = async (step) =>
    (await guesses(step, 4))
      .map(([guess, real]) => Math.abs(guess - real))
      .toSorted((a, b) => a - b)
      .at(45);

  test("the models are far closer than the median", async () => {
    expect(await typicalError(fill("price", "median"))).toBeGreaterThan(200);
    for (const method of ["regression", "nearest", "auto"])
      expect(await typicalError(fill("price", method))).toBeLessThan(25);
  });

  test.each(["regression", "nearest"])("%s fills a category", async (method) => {
    expect(
      (await guesses(fill("kind", method), 0)).filter(([guess, real]) => guess !== real).length,
    ).toBeLessThanOrEqual(4);
  });

  test("the back-test finds the column that determines another, and auto fills the rest by the next best", async () => {
    const { engine, request } = await openEngine(text);
    expect((await engine.query("backtest", { ...request, step: fill("zone", "auto") })).methods).toContainEqual(
      expect.objectContaining({ method: "lookup", by: ["kind"] }),
    );
    expect((await guesses(fill("zone", "auto"), 1)).filter(([guess]) => guess === "")).toEqual([]);
  });
});

test("an identifier is no predictor", async () => {
  const text = csvOf(
    "order_id,memo,v",
    range(30).map((row) => [row, `note ${row}`, row === 9 ? "" : row]),
  );
  await expect(cleaned(text, fill("v", "regression"))).rejects.toThrow(
    /Step 1 \(fill "v" by regression\).*no other column/,
  );
});

test.each([
  [fill("id", "mean"), /Step 2 .*needs numbers/],
  [fill("w", "mode"), /Step 2 .*no column "w". The closest is "v"/],
  [fill("v", "mean", { by: ["v"] }), /by itself/],
])("a step that cannot run names itself and the cause: %#", async (step, cause) => {
  await expect(cleaned("id,v\na,1\n,2\nb,\n", { op: "dropRows", below: 0 }, step)).rejects.toThrow(cause);
});

test("a recipe is refused when a method lacks an option, or has one that it would ignore", () => {
  expect(() => checkRecipe({ version: 1, steps: [fill("v", "lookup")] })).toThrow(/steps\[0\].*needs "by"/);
  expect(() => checkRecipe({ version: 1, steps: [fill("v", "mean", { k: 3 })] })).toThrow('takes no "k"');
});

test("an empty group is reported, and a step that is off does nothing", async () => {
  const { engine, request } = await openEngine("g,v\nN,1\nS,\n", {
    steps: [fill("v", "mean", { by: ["g"] }), fill("v", "mode", { enabled: false })],
  });
  expect(await engine.query("scores", request)).toMatchObject({
    steps: [{ filled: 0, unfilled: 1 }, { filled: 0 }],
    warnings: [{ code: "unfilled", message: expect.stringMatching(/^Step 1 .*the group has no value/) }],
  });
});

test("a drag skips only the fills that it has outdated", async () => {
  const stepsAt = (below) => [fill("a", "mode"), { op: "dropRows", below }, fill("b", "mean")];
  const { engine, request } = await openEngine("a,b,c\nx,1,\n,,1\nx,5,1\n", { steps: stepsAt(0.1) });
  await engine.query("scores", request);
  const dragged = { recipe: { ...request.recipe, steps: stepsAt(0.5) } };
  expect((await engine.query("scores", { ...dragged, isDragging: true })).steps).toMatchObject([
    { filled: 1, isStale: false },
    {},
    { filled: 0, isStale: true },
  ]);
  expect((await engine.query("scores", dragged)).steps[2]).toMatchObject({ filled: 1, isStale: false });
});

const warningsOf = async (text, ...chosen) => {
  const { engine, request } = await openEngine(text, { steps: chosen });
  return (await engine.query("scores", request)).warnings.map(({ code }) => code);
};

test.each([
  ["months", ["Mar", "Jan", "Feb", "Apr"]],
  ["weekdays", ["Wednesday", "Monday", "Tuesday", "Friday"]],
  ["quarters", ["Q1 2020", "Q1 2019", "Q4 2019", "Q2 2020"]],
  ["times of day", ["1:00 PM", "11:00 AM", "12:00 PM", "2:00 PM"]],
])("%s are ordered in time", async (_, places) => {
  const text = csvOf(
    "t,v",
    places.map((place, row) => [place, row || ""]),
  );
  const step = fill("v", "previous", { orderBy: "t" });
  expect([rowsOf(await cleaned(text, step))[0][1], await warningsOf(text, step)]).toEqual(["2", []]);
});

test("a fill says when it orders by letters, passes over values, or may have a mistyped name", async () => {
  expect(await warningsOf("t,v\nlow,1\nmid,\n", fill("v", "previous", { orderBy: "t" }))).toEqual(["text-order"]);
  expect(await warningsOf(column(["5 kg", "700 g", "6 kg", ""]), fill("v", "mean"))).toEqual(["misfits"]);
  expect(await warningsOf("name,age\na,\n", fill("agee", "constant", { value: 0 }))).toEqual(["column-added"]);
});

test("no fill rounds an integer that a double cannot hold", async () => {
  const text = column(["9007199254740993", "", "9007199254740993"]);
  await expect(cleaned(text, fill("v", "median"))).rejects.toThrow("needs numbers");
  expect(rowsOf(await cleaned(text, fill("v", "mode")))[1][1]).toBe("9007199254740993");
});

test("a cell that is filled twice is logged once", async () => {
  const { text } = await exported(
    column([1, "", 3]),
    { steps: [fill("v", "constant", { value: "N/A" }), fill("v", "mean")] },
    { part: "changes" },
  );
  expect(rowsOf(text)).toEqual([["2", "v", "", "2", "mean"]]);
});

test("keys that differ only in outer blanks are one group, as they are for reconcile", async () => {
  const text = "city,zip\nMálaga,29001\nMálaga\u00A0,\n\u200BMálaga,\n";
  const rows = rowsOf(await cleaned(text, fill("zip", "lookup", { by: "city" })));
  expect(rows.map(([, zip]) => zip)).toEqual(["29001", "29001", "29001"]);
});
