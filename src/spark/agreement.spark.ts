import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { prepare as prepareSpark } from "../cli/spark/prepare.ts";
import { printSummary } from "../core/summary/document.ts";
import { Engine } from "../engine/engine.ts";
import { memorySink, memorySource, windows1252 } from "../testing/bytes.ts";
import { folderWith } from "../testing/command.ts";
import { range, seededRandom } from "../testing/property.ts";
import { prepare, roughly, scoredTables } from "../testing/scored-tables.ts";
import { partsIn, recordsOf, runTogether } from "../testing/spark.ts";
import { aggregateJob } from "./aggregate-job.ts";
import { cleanJob } from "./clean-job.ts";
import { countJob } from "./count-job.ts";

/** Spark gives each case the local engine's summary, scores, figures of cleaning and rows. */
async function expectAgreement(cases, parts = ["summary", "score", "clean"]) {
  const folder = folderWith({});
  const [jobs, verdicts] = [[], []];
  for (const [at, { name = "csv", content, recipe: settings = {}, delimiter }] of cases.entries()) {
    const recipe = { version: 1, ...settings };
    const own = folderWith({ [`data.${name}`]: content, "r.json": JSON.stringify(recipe) });
    const request = await prepareSpark(own.path(`data.${name}`), { recipe: own.path("r.json") });
    const engine = new Engine(memorySource(content));
    const add = (part, job, verdict) => parts.includes(part) && jobs.push(job) && verdicts.push(verdict);
    const label = `case ${at}: ${JSON.stringify(recipe)}`;
    const summary = await engine.query("summaryFile", { recipe });
    add("summary", countJob(request, { mostPatterns: 1000, withPeriods: true, leaveOut: [] }), (found) =>
      expect.soft(printSummary(found), label).toBe(summary),
    );
    const report = await engine.query("scoreReport", { recipe });
    add("score", aggregateJob(request, []), (found) => expect.soft(found, label).toEqual(roughly(report)));
    const sink = memorySink();
    await engine.query(
      "write",
      { recipe, part: "kept", format: name === "csv" ? "same" : "csv" },
      { write: (bytes) => sink.write(bytes) },
    );
    const { score, result } = await engine.query("scores", { recipe });
    const { filled, changed } = await engine.query("changes", { recipe });
    const figures = {
      rowsIn: score.rows,
      rowsOut: result.rows,
      scoreBefore: score.mean,
      scoreAfter: result.mean,
      filled,
      changed,
    };
    const target = { location: folder.path(`out ${at}`), format: "same" };
    const written = new TextDecoder(
      (await engine.query("describe", { recipe })).read.encoding === "windows-1252" ? "windows-1252" : "utf-8",
    ).decode(sink.bytes(), { stream: true });
    add(
      "clean",
      await cleanJob(request, target, (position) => engine.query("droppedThrough", { recipe, position }), true),
      (found) => {
        expect.soft(found, label).toMatchObject(roughly(figures));
        expect
          .soft(recordsOf(partsIn(target.location), delimiter), label)
          .toEqual(recordsOf([written.replaceAll("\r\n", "\n")], delimiter));
      },
    );
  }
  const results = await runTogether(jobs);
  results.forEach((result, at) => verdicts[at](result));
  return results.length;
}

const column = fc.nat(4).map((at) => `c${at}`);
const steps = fc.array(
  fc.oneof(
    fc.record({ op: fc.constant("dropRows"), below: fc.constantFrom(0.3, 0.5, 0.6, 0.8) }),
    fc.record({ op: fc.constant("dropRows"), maxMissing: fc.nat(3) }),
    fc.record(
      { op: fc.constant("trim"), columns: fc.uniqueArray(column, { minLength: 1 }), inner: fc.boolean() },
      { requiredKeys: ["op"] },
    ),
    fc.record({ op: fc.constant("dropColumns"), below: fc.constantFrom(0.4, 0.6) }),
    fc.record({
      op: fc.constant("fill"),
      method: fc.constant("constant"),
      column,
      value: fc.constantFrom("z", "x", "gap", "\u200Bgap", null, 7, "=1"),
    }),
    fc.record({
      op: fc.constant("fill"),
      method: fc.constant("lookup"),
      column,
      by: fc.uniqueArray(column, { minLength: 1, maxLength: 2 }),
    }),
  ),
  { minLength: 1, maxLength: 4 },
);
const output = fc.record({ scoreColumns: fc.constant(true), flagFilled: fc.boolean(), escapeFormulas: fc.boolean() });

test("generated tables and recipes", async () => {
  const cases = [];
  const seed = Number(process.env.LACUNA_SEED ?? 1);
  for (const [table, own, settings] of fc.sample(fc.tuple(scoredTables, steps, output), { seed, numRuns: 200 })) {
    const rows = table.rows.map((cells, row) => cells.map((cell, at) => ((row + at) % 4 ? cell : `${cell}\u200B`)));
    const { engine, request, text } = prepare({ ...table, rows }, own);
    const recipe = { ...request.recipe, output: settings };
    const runs = await engine
      .query("write", { recipe, part: "kept", format: "same" }, { write: (bytes) => memorySink().write(bytes) })
      .catch(() => false);
    if (runs && (table.width < 10 || cases.length % 8 === 0)) cases.push({ content: text, recipe });
  }
  expect(await expectAgreement(cases.slice(0, 16))).toBe(48);
});

const fill = (name, value) => ({ op: "fill", method: "constant", column: name, value });
const lookUp = (name, by) => ({ op: "fill", method: "lookup", column: name, by });

const AWKWARD = ["it's; DROP", "a`b", "${x}", "--c /*", 'd"e\\', "Año", "año", "x.y", "\u{1F642}"];
const quotedCell = (text) => `"${text.replaceAll('"', '""')}"`;

async function asParquet(csv) {
  const sink = memorySink();
  await new Engine(memorySource(csv)).query(
    "write",
    { recipe: { version: 1 }, part: "kept", format: "parquet" },
    { write: (bytes) => sink.write(bytes) },
  );
  return sink.bytes();
}

test("awkward names, dialects and formats", async () => {
  const awkward =
    `${[AWKWARD, AWKWARD, AWKWARD.map((_, at) => `v\n${at}`)].map((cells) => cells.map(quotedCell)).join("\n")}\n`.replace(
      /\n"it's; DROP"/,
      '\n"1"',
    );
  const cases = [
    {
      content: awkward,
      recipe: {
        missing: AWKWARD.slice(1, 6),
        steps: [...AWKWARD.map((name) => fill(name, `${name}\n';`)), { op: "trim", columns: AWKWARD, inner: true }],
        output: { flagFilled: true },
      },
    },
    { content: await asParquet(awkward), name: "parquet", recipe: { missing: AWKWARD.slice(1, 6) } },
    { content: '\uFEFF"id",note,n\r\n1,"a,""b""",2\r\n\r\n,,\r\n2, \u00A0,NA\r\n3,"x,y"\r\n4,#c,5,,\r\n5\r\n' },
    { content: "id,note\n1,a\r\n2,\r\n3,null\r\n4,b" },
    {
      content: windows1252("día;precio;nota\n2024-03-01;1,5;€ café\n2024-03-02;-;\n"),
      delimiter: ";",
      recipe: { steps: [fill("precio", 0.5)], output: { scoreColumns: true } },
    },
    { content: Buffer.from("\uFEFFid\tname\r\n1\tÑu\r\n2\t\r\n", "utf16le"), delimiter: "\t" },
    {
      content: "k,v\na,1\na,see annex\na,\nb,2\nb,3\nb,\n,4\n,\n" + "c,5\n".repeat(20),
      recipe: { steps: [lookUp("v", "k")] },
    },
    {
      name: "jsonl",
      content:
        '{"id":9007199254740993,"p":1.10,"at":{"x":1,"y":{"z":"N/A"}},"a.b":[1.50,{"c":-2e3},"7"],"f":"=1+1"}\n\n{"id":2,"p":NaN,"at":null,"f":"-5"}\n{"at":{"y":{}},"p":null,"f":" "}\n{}\n',
      recipe: { steps: [fill("at.x", null), fill("source", "shop")], output: { scoreColumns: true, flagFilled: true } },
    },
    {
      name: "parquet",
      content: await asParquet(
        "n,x,d,t,u,b\n1,0.5,2024-03-01,2024-03-01T10:00:00,2024-03-01T10:00:00Z,true\n-999,-999,,,,\n3,12345678.25,2024-03-02,2024-03-02T23:59:59,2024-03-02T23:59:59Z,false\n4,0.00025,,,,true\n",
      ),
      recipe: { missing: ["-999"], columns: [{ name: "d", appliesWhen: { column: "b", in: [true] } }] },
    },
  ];
  expect(await expectAgreement(cases)).toBe(27);
});

test("trimming, and what later steps see of it", async () => {
  // Every space, control and format character of the basic plane, so also those that a trim must leave. Spark reads a CR as LF.
  const characters = range(0x10000)
    .map((code) => String.fromCharCode(code))
    .filter((each) => /[\p{Z}\p{Cc}\p{Cf}]/u.test(each) && !"\0\r".includes(each));
  const around = characters.map((each, at) => {
    const cell = quotedCell(`${each}${each}a${each}${each}\u{1F642}${each}`);
    return `${at},${cell},${cell},${quotedCell(each)}\n`;
  });
  const marked = { scoreColumns: true, flagFilled: true };
  const whenPaid = { name: "amount", appliesWhen: { column: "status", in: ["paid"] } };
  const orders = "id,status,amount\n1,paid\u200B,\n2,paid\u200B,5\n3,,\n4,\n5,, 6 \n6,open, 7 \n7,\u200B,8\n8,paid,9\n";
  const cases = [
    {
      content: `id,Outer,inner,alone\n${around.join("")}`,
      recipe: {
        read: { delimiter: "," },
        steps: [
          { op: "trim", columns: [" OUTER ", "Outer", "alone"] },
          { op: "trim", columns: ["inner"], inner: true },
        ],
        output: marked,
      },
    },
    // A cell that is missing stays as it is. One that a trim makes missing is filled, or drops its row or column.
    {
      content:
        "id,a,b,c\n1, N/A ,\u200B, x \n2,\u200BN/A,\u200B,x\n3,not  known,\u2060, x\n4, x ,y ,\u200B\n5,  ,\u200B,\u00AD\n6,x  x, y,x\n",
      recipe: {
        missing: ["N/A", "not known"],
        steps: [
          { op: "trim" },
          { op: "dropColumns", below: 0.4 },
          { op: "trim", inner: true },
          { op: "dropRows", maxMissing: 1 },
          fill("c", "z"),
        ],
        output: marked,
      },
    },
    // Conditions follow a trim and a fill.
    {
      content: orders,
      recipe: {
        columns: [whenPaid],
        steps: [{ op: "trim" }, fill("status", "paid"), fill("amount", null), { op: "dropRows", below: 0.6 }],
        output: marked,
      },
    },
    {
      content: orders,
      recipe: {
        columns: [whenPaid],
        steps: [
          fill("status", "paid\u200B"),
          { op: "trim", columns: ["status"] },
          lookUp("amount", "id"),
          { op: "dropRows", maxMissing: 0 },
        ],
        output: marked,
      },
    },
    // A lookup learns from trimmed keys and values, but not from filled ones.
    {
      content: "k,v,w\na\u200B,New  York,1\na,New York\u200B,1\n\u200Ba,,2\nb,\u200B,2\nb,Oslo,3\nc,,2\n,,\u200B\n",
      recipe: {
        steps: [{ op: "trim", inner: true }, lookUp("v", "k"), lookUp("v", "w"), fill("w", "N/A"), lookUp("k", "w")],
        output: marked,
      },
    },
    // Columns that the data lacks, and one that a step adds.
    {
      content: "id,a\n1,x\n2,\n",
      recipe: {
        columns: [{ name: "gone" }],
        steps: [fill("gone", " g "), fill("new", "\u200B"), { op: "trim" }, fill("NEW", " n ")],
        output: marked,
      },
    },
    {
      name: "jsonl",
      content: String.raw`{"v":["a  b"],"at":{"w":" x  y "},"n":1.50}
{"v": "[\"a  b\"]","at":{"w":[{"k": "[  ]"}]},"n":" 2 "}
{"v":"{a  b}","at":{"w":"\u005ba  b:\"["},"n":true}
{"v":[],"at":{"w":"\u200bN/A"}}
{"v":{"a":"b  c"},"at":null,"n":null}
`,
      recipe: { missing: ["[]", "N/A"], steps: [fill("v", " [  ] "), { op: "trim", inner: true }], output: marked },
    },
    // Spark cannot plan this one if it copies each step into the threshold's filter.
    {
      content: orders,
      recipe: {
        columns: [whenPaid],
        steps: [
          ...range(5).flatMap(() => [{ op: "trim", inner: true }, fill("status", "\u200BN/A")]),
          { op: "dropRows", below: 0.6 },
        ],
      },
    },
    {
      name: "parquet",
      content: new Uint8Array(
        parquetWriteBuffer({
          columnData: [
            { name: "text", data: [" a  b ", "[c  d]", null] },
            { name: "list", data: [["a  b"], [" c "], null] },
            { name: "n", data: [1, 2, null] },
          ],
          schema: [
            { name: "root", num_children: 3 },
            { name: "text", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" },
            { name: "list", converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
            { name: "list", repetition_type: "REPEATED", num_children: 1 },
            { name: "element", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" },
            { name: "n", type: "INT32", repetition_type: "OPTIONAL" },
          ],
        }),
      ),
      recipe: { steps: [fill("list", " no  list "), { op: "trim", inner: true }] },
    },
  ];
  expect(await expectAgreement(cases, ["clean"])).toBe(9);
});

test("periods, in every spelling of a time", async () => {
  const random = seededRandom(8);
  const instants = range(300).map(() => Date.UTC(2024, 2, 28) + Math.floor(random() * 6 * 86_400) * 1000);
  const iso = (instant, minutes = 0) => new Date(instant + 60_000 * minutes).toISOString().slice(0, 19);
  const spellings = [
    [(at) => iso(at).replace("T", " ")],
    [(at) => `${iso(at)}.25Z`],
    [(at) => `${iso(at, 345).slice(0, 16)}+05:45`],
    [(at) => new Date(at).toUTCString()],
    [(at) => new Date(at).toLocaleString("en-US", { timeZone: "UTC" })],
    [(at) => at / 1000, "epoch-seconds"],
    [(at) => at, "epoch-millis"],
    [(at) => (at / 86_400_000 + 25_569).toFixed(6), "excel-serial"],
    [(at) => iso(at).slice(0, 10), undefined, "clock"],
    [(at) => iso(at).replace(/\D/g, "")],
    [(at) => `${iso(at, -300).replace("T", " ")} EST`],
    [(at) => iso(at).slice(2).replace("T", " "), "year-first"],
  ];
  const cases = spellings.flatMap(([spell, dateFormat, timeColumn], at) => {
    const rows = instants.map(
      (instant, row) => `"${spell(instant)}",${iso(instant).slice(11)},${row % 7 ? "x" : ""}\n`,
    );
    const content = `at,clock,v\n${rows.join("")},,x\nsoon,10:00,x\n1900-01-01,10:00,x\n2024-03-29 25:00,25:00,x\n2024-02-30T10:00Z,10:00,x\n`;
    return [
      { every: "hour", timeZone: at % 2 ? "Asia/Kathmandu" : "Europe/Madrid" },
      { every: at % 3 ? "day" : "week", timeZone: "Europe/Madrid" },
    ].map((audit) => ({
      content,
      recipe: { columns: [{ name: "at", dateFormat }], audit: { column: "at", timeColumn, ...audit } },
    }));
  });
  expect(await expectAgreement(cases, ["summary"])).toBe(24);
});
