import { test } from "vitest";
import { Engine } from "../../engine/engine.ts";
import { memorySink, memorySource, windows1252 } from "../../testing/bytes.ts";
import { expectAgreement, fill, lookUp, quotedCell } from "../../testing/spark-agreement.ts";

const AWKWARD = ["it's; DROP", "a`b", "${x}", "--c /*", 'd"e\\', "Año", "año", "x.y", "\u{1F642}"];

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
  await expectAgreement(cases, ["summary", "clean"]);
});
