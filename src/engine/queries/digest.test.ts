import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareDigests } from "../../core/compare/compare.ts";
import { scoreChange } from "../../core/compare/score-change.ts";
import { memorySource } from "../../testing/bytes.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { csvOf } from "../../testing/queries.ts";
import { Engine } from "../engine.ts";

const PLAIN = { version: 1 };
const engineOf = (text) => new Engine(memorySource(text));
const digestOf = (text, recipe = PLAIN) => engineOf(text).query("digest", { recipe });
const compare = async (old, next, recipe = PLAIN) =>
  compareDigests({ old: await digestOf(old, recipe), new: await digestOf(next, recipe) }, recipe);
const kinds = ({ findings }) => findings.map(({ kind, column }) => `${kind} ${column}`);
const changes = ({ contributions }) => Object.fromEntries(contributions.map(({ column, change }) => [column, change]));

/** One month of a feed. Its ids, dates, labels and running totals move on, and its customers come and go. */
function feed(month, { rows = 1500, seed = month, change = () => ({}) } = {}) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const word = () => range(6).reduce((text) => text + pick("abcdefghiklmnoprstu"), "");
  const records = range(rows).map((row) => {
    const serial = month * rows + row;
    const time = Date.UTC(2024, month - 1, 1) + (row / rows) * 28 * 86_400_000;
    const record = {
      line: serial,
      invoice: 70_000 + month * 300 + Math.floor(random() * 300),
      ticket: String(serial + 3000).padStart(5, "0"),
      order: `A-${Math.floor(serial / 10)}`,
      customer: `C${month * 20 + Math.floor(random() * 200)}`,
      run: `load-${month}`,
      billed: ["February", "March", "April", "May", "June"][month - 2],
      season: 2020 + month,
      sent: Math.floor(time / 1000),
      meter: (serial * 1.7 + random()).toFixed(1),
      sold: new Date(time).toISOString().slice(0, 10),
      due: `${1 + Math.floor(random() * 28)}/${month + 6}/2024`,
      store: pick(["North", "South", "East", "West", "Harbour"]),
      status: pick([1, 1, 1, 2, 3]),
      name: `A${word()} B${word()}`,
      zip: String(Math.floor(random() * 40_000)).padStart(5, "0"),
      weight: Math.exp(3 * random()).toFixed(2),
      email: random() < 0.1 ? "" : `${word()}@example.org`,
    };
    return { ...record, ...change(record, random()) };
  });
  return csvOf(Object.keys(records[0]).join(), records.map(Object.values));
}

describe("findings", () => {
  test.each([12, 60, 300, 5000])("two samples of %i rows give none", async (rows) => {
    for (const seed of range(rows > 1000 ? 1 : 6, 20))
      expect((await compare(feed(3, { rows, seed }), feed(3, { rows, seed: seed + 100 }))).findings).toEqual([]);
  });

  test.each([2, 3, 4])("month %i and the next give none", async (month) =>
    expect((await compare(feed(month), feed(month + 1))).findings).toEqual([]),
  );

  const old = digestOf(feed(3));
  test.each([
    ["distribution weight", /about [\d,]+ times larger/, ({ weight }) => ({ weight: Math.round(weight * 1000) })],
    ["distribution weight", /far outside/, (_, chance) => chance < 0.03 && { weight: -999 }],
    ["distribution store", /"North".* rose/, (_, chance) => chance < 0.3 && { store: "North" }],
    ["new-values store", /1 new value.*"Airport"/, (_, chance) => chance < 0.03 && { store: "Airport" }],
    ["new-values status", /"9"/, (_, chance) => chance < 0.03 && { status: 9 }],
    ["new-values customer", /"guest"/, (_, chance) => chance < 0.05 && { customer: "guest" }],
    [
      "lost-values store",
      /no longer has "East"/,
      ({ store }, chance) =>
        store === "East" && { store: ["North", "South", "West", "Harbour"][Math.floor(4 * chance)] },
    ],
    ["missing email", /rose from \d+\.\d% to [12]\d\.\d%/, (_, chance) => chance < 0.11 && { email: "" }],
    ["format sold", /date format/, ({ sold }) => ({ sold: sold.split("-").toReversed().join(".") })],
    ["format due", /order of day and month/, ({ due }) => ({ due: due.replace(/(\d+)\/(\d+)/, "$2/$1") })],
    ["format weight", /decimal mark/, ({ weight }) => ({ weight: weight.replace(".", ",") })],
    ["format weight", /unit/, ({ weight }) => ({ weight: `${weight} kg` })],
    ["format store", /letter case/, ({ store }) => ({ store: store.toUpperCase() })],
    ["format name", /letter case/, ({ name }) => ({ name: name.toUpperCase() })],
    ["format zip", /zeros/, ({ zip }) => ({ zip: Number(zip) })],
    ["format email", /pattern/, ({ email }) => ({ email: email.replace("@", " at ") })],
    ["type status", /held numbers.*now holds text/, ({ status }) => ({ status: ["open", "paid", "void"][status - 1] })],
    ["type weight", /not numbers, such as "see note"/, (_, chance) => chance < 0.04 && { weight: "see note" }],
  ])("a planted change gives only %s, %s", async (wanted, message, change) => {
    const result = compareDigests({ old: await old, new: await digestOf(feed(4, { change })) }, PLAIN);
    expect(kinds(result)).toEqual([wanted]);
    expect(result.findings[0].message).toMatch(message);
    expect(result.findings[0].chart.bars.some((bar) => bar.old !== bar.new)).toBe(true);
  });

  test("they come largest first, and include rows and broken rules", async () => {
    const recipe = { version: 1, rules: [{ check: "pattern", column: "email", pattern: ".*org" }] };
    const change = (_, chance) => chance < 0.04 && { email: "ann@example.com" };
    const result = await compare(feed(3), feed(3, { rows: 1100, seed: 9, change }), recipe);
    expect(kinds(result)).toEqual(["row-count null", "invalid email"]);
    expect(result.findings[0].message).toBe("The number of rows fell by 27%, from 1,500 to 1,100.");
  });

  test("a summary gives what needs no rows, and says what is left out", async () => {
    const summary = await engineOf(feed(3)).query("summaryFile", { recipe: PLAIN });
    const next = feed(4, { change: ({ store }) => ({ email: "", store: store.toUpperCase(), status: "open" }) });
    const [result, full] = [await compare(summary, next), await compare(feed(3), next)];
    expect(kinds(result)).toEqual(["type status", "missing email"]);
    expect(result.leftOut).toEqual([expect.stringContaining("old delivery is a summary")]);
    expect(changes(result)).toEqual({ email: expect.closeTo(changes(full).email, 12) });

    const ruled = await compare(summary, feed(3), {
      version: 1,
      rules: [{ check: "range", column: "weight", max: 5 }],
    });
    expect([ruled.findings, ruled.leftOut[1]]).toEqual([[], expect.stringContaining("other rules")]);
  });
});

test("a renamed column is pointed out, and an alias matches it in a file or a summary", async () => {
  const [old, next] = ["id,Province/State\n1,x\n2,x\n", "ID,Province_State\n1,x\n2,\n"];
  expect((await compare(old, next)).columns.renamed).toEqual([{ old: "Province/State", new: "Province_State" }]);
  const recipe = { version: 1, columns: [{ name: "Province_State", aliases: ["Province/State"] }] };
  for (const side of [old, await engineOf(old).query("summaryFile", { recipe: PLAIN })])
    expect(await compare(side, next, recipe)).toMatchObject({
      columns: { added: [], removed: [], renamed: [] },
      contributions: [{ column: "Province_State", change: -0.25 }],
    });
});

describe("contributions", () => {
  test("an added or removed column takes the whole of its effect", async () => {
    const [narrow, wide] = ["a,b\n1,\n2,x\n", "a,b,c\n1,,x\n2,x,x\n"];
    expect(changes(await compare(narrow, wide))).toEqual({ c: expect.closeTo(1 / 12) });
    expect(changes(await compare(wide, narrow))).toEqual({ c: expect.closeTo(-1 / 12) });
  });

  test("a required column takes what is left of its rows", async () => {
    const recipe = { version: 1, contexts: [{ name: "use", required: ["b"] }] };
    const result = await compare("a,b,c\n1,x,\n2,x,x\n", "a,b,c\n1,,\n2,x,x\n", recipe);
    expect(changes(result)).toEqual({ b: expect.closeTo(-1 / 3) });
    expect(result.verdict).toBe('The score fell from 83.3% to 50.0% because of "b"; no change stands out.');
  });

  test("a delivery without rows has no score", async () =>
    expect(await compare("a,b\n1,2\n", "a,b\n")).toMatchObject({
      score: { old: 1, new: null },
      contributions: [],
      findings: [{ kind: "row-count" }],
      verdict: "The new delivery has no rows.",
    }));

  const NAMES = ["b", "c", "d", "e"];
  const cell = fc.constantFrom("", "x", "y", "bad");
  const table = fc
    .tuple(fc.shuffledSubarray(NAMES), fc.array(fc.array(cell, { minLength: 5, maxLength: 5 }), { minLength: 1 }))
    .map(([names, rows]) =>
      csvOf(
        ["id", "a", ...names].join(),
        rows.map((row, at) => [at, ...row.slice(0, names.length + 1)]),
      ),
    );
  const context = fc.record({
    name: fc.constant("use"),
    weights: fc.dictionary(fc.constantFrom("a", ...NAMES), fc.constantFrom(0, 0.3, 1, 5)),
    required: fc.subarray(["a", "c", "d"]),
  });

  test("they add up to the change of score under weights that the digests never saw", () =>
    forAll(
      fc.tuple(table, table, context),
      async ([old, next, use]) => {
        const before = {
          version: 1,
          columns: [{ name: "b", appliesWhen: { column: "a", in: ["x"] } }],
          rules: [{ check: "allowed", column: "a", values: ["x", "y"] }],
        };
        const recipe = { ...before, contexts: [use] };
        const digests = { old: await digestOf(old, before), new: await digestOf(next, before) };
        const { score, contributions } = scoreChange(digests, recipe);
        const scored = async (text) => (await engineOf(text).query("scores", { recipe })).score.mean;
        expect(score).toEqual({
          old: expect.closeTo(await scored(old), 12),
          new: expect.closeTo(await scored(next), 12),
        });
        expect(contributions.reduce((sum, { change }) => sum + change, 0)).toBeCloseTo(score.new - score.old, 12);
      },
      60,
    ));
});
