import { expect, test } from "vitest";
import { readFrictionless, withSchema } from "../../core/metadata/frictionless.ts";
import { checkRecipe } from "../../core/recipe/parse.ts";
import { memorySource } from "../../testing/bytes.ts";
import { Engine } from "../engine.ts";

async function violatingRows(field, values) {
  const engine = new Engine(memorySource(values.map((v, id) => `${JSON.stringify({ id, v })}\n`).join("")), {});
  const metadata = readFrictionless({ fields: [{ name: "v", ...field }] });
  const { recipe } = withSchema({ version: 1 }, metadata, { name: "a", columns: ["id", "v"] });
  const { fixes } = await engine.query("report", { recipe: checkRecipe(recipe), name: "a", metadata });
  return fixes.find(({ kind }) => kind === "standard")?.rows;
}

test.each([
  [{ type: "integer" }, ["1", "-07", "+3", 4], ["1,000", "1.0", "1e3", "$5", 1.5]],
  [{ type: "integer", groupChar: ",", bareNumber: false }, ["1,000", "€95", "95%"], ["1.5", "many"]],
  [{ type: "number" }, ["1e3", "INF", "-INF", ".5", "+100.00"], ["1,000", "$5", "5%", "(5)"]],
  [{ type: "number", decimalChar: ",", constraints: { maximum: 2 } }, ["1,5", 1.5], ["1.5", "2,5"]],
  [{ type: "boolean" }, ["true", "FALSE", "0", true], ["yes", "T", "tRUE"]],
  [{ type: "boolean", trueValues: ["ja"] }, ["ja", "false", true], ["true", "nein"]],
  [{ type: "date" }, ["2024-02-29"], ["2023-02-29", "13/01/2024", "2024-1-5", "2024-01-05T10:00:00"]],
  [{ type: "date", format: "any" }, ["13/01/2024", "2024-01-05"], ["soon"]],
  [{ type: "date", format: "%d %b %y" }, ["5 Jan 24"], ["31 Feb 24", "5 January 24"]],
  [{ type: "date", format: "%d.%m.%Y", constraints: { minimum: "02.01.2024" } }, ["02.01.2024"], ["01.01.2024"]],
  [
    { type: "datetime" },
    ["2024-01-05T10:00:00Z", "2024-01-05T10:00:00.3-05:00"],
    ["2024-01-05", "2024-01-05 10:00:00"],
  ],
  [{ type: "datetime", constraints: { maximum: "2024-01-05" } }, ["2024-01-05T10:00:00"], ["2024-01-06T00:00:00"]],
  [{ type: "number", constraints: { enum: ["10.0"] } }, ["10", "1e1", 10], ["11"]],
  [{ type: "string", constraints: { enum: ["10.0"] } }, ["10.0"], ["10"]],
  [{ format: "email", constraints: { enum: ["a@example.org"] } }, ["a@example.org"], ["b@example.org"]],
  [{ constraints: { unique: true } }, ["a", "b", null, null], ["a"]],
  [{ type: "time" }, ["09:00:00"], ["25:99", "9:00", "24:00:01"]],
  [{ type: "time", format: "%I:%M %p" }, ["9:05 PM"], ["13:05 PM"]],
  [{ type: "year" }, ["2024", 1999], ["24", "2024.0"]],
  [{ type: "yearmonth" }, ["2024-12"], ["2024-13", "2024-12-01"]],
  [{ type: "duration" }, ["P1Y2M", "PT1.5S"], ["P", "P1YT", "1 day"]],
  [{ format: "email", constraints: { pattern: ".*org" } }, ["a@example.org"], ["nope.org", "a@example.com"]],
  [{ type: "string", format: "uri" }, ["https://example.org/a", "urn:x:1"], ["example.org", "http://a b"]],
  [{ type: "string", format: "uuid" }, ["123e4567-e89b-12d3-a456-426614174000"], ["123e4567"]],
  [{ type: "string", format: "binary" }, ["aGk="], ["aGk", "a-k="]],
  [{ type: "array" }, ["[1]"], ["{", "1"]],
  [{ type: "object" }, ['{"a":1}'], ["[1]"]],
  [{ type: "geopoint" }, ["90.5, 45"], ["45, 90.5", "45,", "x, y"]],
  [{ type: "geojson" }, ['{"type":"Point"}'], ['{"type":"Dot"}']],
])("%j takes %j, and not %j", async (field, right, wrong) =>
  expect(await violatingRows(field, [...right, ...wrong])).toEqual([[right.length + 1, right.length + wrong.length]]),
);
