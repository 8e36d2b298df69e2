import { expect, test } from "vitest";
import { prepare } from "../cli/spark/prepare.ts";
import { folderWith, recipeText } from "../testing/command.ts";
import { checkJob } from "./check-job.ts";

async function sqlOf(recipe: object, name = "a.csv") {
  const { path } = folderWith({
    "a.csv": "id,qty\na,1\n",
    "a.jsonl": '{"id":"a","qty":1}\n',
    "r.json": recipeText(recipe),
  });
  const request = await prepare(path(name), { recipe: path("r.json") });
  return (await checkJob(request, { decide: async () => [], isForLater: true }, true)).sql;
}

const QTY = { check: "range", column: "qty", min: 0 };

test.each([
  [{ ...QTY, name: "sane", min: "few" }, 'The rule "sane" cannot be checked. The limit "few"'],
  [{ check: "reference", column: "id", file: "gone.csv", key: "id" }, 'reference file "gone.csv" cannot be used'],
  [{ ...QTY, where: [{ column: "id", matches: "(?<=a*)b" }] }, 'Spark cannot honour the pattern "(?<=a*)b"'],
  [{ ...QTY, where: [{ column: "id", contains: "서울" }] }, 'Spark cannot honour "contains": "서울"'],
  [{ check: "type", column: "id", type: "text", spelling: { type: "geojson" } }, "the schema's geojson"],
  [{ ...QTY, spelling: { type: "integer" } }, "the schema's integer", "a.jsonl"],
])("refuses %j before any job", (rule, message, name?: string) =>
  expect(sqlOf({ rules: [rule] }, name)).rejects.toThrow(message),
);

test("a rule is judged again only after a step that changes what it reads", async () => {
  const judgings = async (...steps: object[]) => (await sqlOf({ rules: [QTY], steps })).match(/AS broken_/g)!.length;
  expect(await judgings({ op: "trim", columns: ["id"] }, { op: "dropRows", below: 0.5 })).toBe(1);
  expect(await judgings({ op: "trim", columns: ["qty"] })).toBe(2);
});

test("a rule's name and values stay text", async () => {
  const text = "x';\nDROP TABLE t; -- ${env:HOME}";
  const sql = await sqlOf({ rules: [{ check: "allowed", name: text, column: "id", values: [text] }] });
  expect(sql).not.toMatch(/^DROP|\$\{|x';/m);
  expect(sql).toContain(String.raw`'x\';\nDROP TABLE t; -- \u0024{env:HOME}'`);
});
