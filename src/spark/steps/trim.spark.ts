import { parquetWriteBuffer } from "hyparquet-writer";
import { test } from "vitest";
import { range } from "../../testing/property.ts";
import { expectAgreement, fill, lookUp, quotedCell } from "../../testing/spark-agreement.ts";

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
  await expectAgreement(cases, ["clean"]);
});
