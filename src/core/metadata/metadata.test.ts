import { expect, test } from "vitest";
import { checkRecipe } from "../recipe/parse.ts";
import { matchDeclared } from "./declared.ts";
import { asFrictionless, withoutSchema, withSchema } from "./frictionless.ts";
import { metadataReader, parseMetadata } from "./read.ts";
import { itemsOf } from "./types.ts";

const read = (json, name = "a.csv") => parseMetadata(JSON.stringify(json), name);
const ITEMS = { title: "T", source: "S", category: "C", created: "2020-01-02", updated: "2021-03-04" };
const entry = {
  title: "T",
  publisher: { name: "S" },
  theme: ["C"],
  issued: "2020-01-02",
  modified: "2021-03-04T10:00:00Z",
};
const prefixed = (prefix) => Object.fromEntries(Object.entries(entry).map(([key, value]) => [prefix + key, value]));

test.each([
  ["socrata", { name: "T", attribution: "S", category: "C", createdAt: 1_577_923_200, rowsUpdatedAt: 1_614_816_000 }],
  [
    "ckan",
    {
      result: {
        title: "T",
        organization: { title: "S" },
        groups: [{ title: "C" }],
        metadata_created: "2020-01-02T01:02:03.456789",
        metadata_modified: "2021-03-04",
      },
    },
  ],
  [
    "ckan",
    {
      title: "",
      title_translated: { fr: "", de: "T" },
      organization: { title: '{"de": "Amt", "en": "S"}' },
      groups: [{ display_name: { "pt-BR": "C" } }],
      metadata_created: "2020-01-02",
      metadata_modified: "2021-03-04",
    },
  ],
  ["dcat", prefixed("dcterms:")],
  ["dcat", [{ ...prefixed("http://purl.org/dc/terms/"), "@id": "d", "@type": ["http://www.w3.org/ns/dcat#Dataset"] }]],
  [
    "dcat",
    {
      "@graph": [
        { "@type": "dcat:Catalog", "dct:title": "All" },
        { "@id": "_:office", "foaf:name": { "@language": "de", "@value": "S" } },
        {
          ...prefixed("dct:"),
          "@type": "dcat:Dataset",
          "dct:title": [
            { "@language": "de", "@value": "Gebühren" },
            { "@language": "en", "@value": "T" },
          ],
          "dct:publisher": { "@id": "_:office" },
          "dct:issued": { "@type": "xsd:date", "@value": "2020-01-02" },
        },
      ],
    },
  ],
  ["dcat", entry],
  ["dcat", { "@type": "dcat:Catalog", dataset: [entry] }],
  ["frictionless", asFrictionless(ITEMS)],
])("reads the items of %s", (kind, json) => expect(read(json)).toMatchObject({ kind, ...ITEMS }));

test("typed items come back whole from their file", () => {
  const items = { ...ITEMS, updates: [{ date: "2021-03-04", note: "Added March" }] };
  expect(itemsOf(read(asFrictionless(items)))).toEqual(items);
});

test("blank, null and periodic values are not items", () => {
  expect(itemsOf(read({ title: " ", publisher: null, issued: "soon", modified: "R/P1D", theme: [] }))).toEqual({});
});

test("a catalogue needs one entry, or one that links to the file", () => {
  const catalogue = {
    conformsTo: "x",
    dataset: [entry, { title: "B", distribution: [{ downloadURL: "https://x.gov/b.csv" }] }],
  };
  expect(read(catalogue, "b.csv").title).toBe("B");
  expect(() => read(catalogue)).toThrow("lists 2 data sets");
});

test.each([
  [[{ title: "a" }]],
  [{ data: [{ id: 1 }] }],
  [{ "@graph": [{ "@type": "Person" }, { "@type": "Person" }] }],
  [{ schema: { fields: [{ name: "a" }] }, data: [] }],
  [{ features: [], fields: [{ name: "a" }] }],
])("%j is data", (json) => expect(metadataReader(json)).toBeUndefined());

test("a saved error reply is named", () =>
  expect(() => read({ error: true, message: "Not found" })).toThrow("Not found"));

test("a schema goes into the recipe, under what the recipe says", () => {
  const fields = [
    { name: "zip", type: "string", constraints: { pattern: "\\d{5}|X", required: true, unique: true } },
    { name: "age", type: "integer", constraints: { minimum: 0, maximum: "120" } },
    { name: "on", type: "date", format: "%m/%d/%Y", missingValues: ["never"] },
    { name: "kind", constraints: { enum: ["a", "b"], pattern: "(" } },
  ];
  const metadata = read({
    resources: [
      { path: "other.csv", schema: { fields: [{ name: "x" }] } },
      { path: "d/p.csv", schema: { fields, missingValues: ["", "-9"] } },
    ],
  });
  const own = { version: 1, columns: [{ name: "age", type: "number", missing: ["?"] }] };
  const { recipe, warnings } = withSchema(own, metadata, { name: "renamed.csv", columns: ["zip", "age"] });
  expect(checkRecipe(recipe)).toEqual({
    version: 1,
    missing: ["-9"],
    columns: [
      { name: "zip", type: "text", pattern: "^(?:\\d{5}|X)$" },
      { name: "age", type: "number", min: 0, max: "120", missing: ["?", "-9"] },
      {
        name: "on",
        type: "date",
        dateFormat: "month-first",
        spelling: { type: "date", format: "%m/%d/%Y" },
        missing: ["never"],
      },
      { name: "kind", allowed: ["a", "b"] },
    ],
    rules: [
      { check: "present", column: "zip", level: "warning" },
      { check: "unique", columns: ["zip"], level: "warning" },
    ],
    contexts: [{ name: "General", required: ["zip"] }],
  });
  expect(warnings[0].message).toContain('asks for pattern on "kind"');
  expect(withSchema(own, metadata, { name: "q.csv", columns: ["q"] })).toMatchObject({
    recipe: own,
    warnings: [{ code: "metadata-mismatch" }],
  });
});

test("declared columns match by field name or display name, repeated ones too", () => {
  const declared = [
    ["date", "Day"],
    ["day", "Weekday"],
    ["n", "Total"],
    ["n_1", "Total"],
    ["gone", "Gone"],
  ].map(([name, label]) => ({ name, label, type: "text" }));
  const matched = (names) => [...matchDeclared(declared, names).byColumn].toSorted().map(([, { name }]) => name);
  expect(matched(["Day", "Weekday", "Total", "Total_2"])).toEqual(["date", "day", "n", "n_1"]);
  expect(matched(["date", "day", "n", "n_1"])).toEqual(["date", "day", "n", "n_1"]);
  expect(matchDeclared(declared, ["other"]).lacking).toEqual([]);
});

test("a corrected schema replaces the limits of the last, and brings its decimal mark", () => {
  const metadata = read({ fields: [{ name: "w", type: "number", groupChar: "." }] });
  const own = { version: 1, columns: [{ name: "w", type: "integer", max: 5, missing: ["?"] }] };
  expect(withSchema(own, metadata, { name: "a.csv", columns: ["w"] }, "schema").recipe).toEqual({
    version: 1,
    read: { decimal: "," },
    columns: [
      { name: "w", type: "number", spelling: { type: "number", decimalChar: ",", groupChar: "." }, missing: ["?"] },
    ],
  });
});

test.each([
  [{ schema: "fields.json" }, 'the fields in "fields.json"'],
  [{ schema: { foreignKeys: [{ fields: "v", reference: { resource: "gone", fields: "id" } }] } }, 'table "gone"'],
  [{ schema: { foreignKeys: [{ fields: ["v", "w"], reference: { fields: ["a", "b"] } }] } }, 'key on "v" and "w"'],
  [{ dialect: { delimiter: ";" } }, "dialect"],
  [{ schema: { fields: [{ name: "v", type: "date", format: "%G-%V" }] } }, 'the format "%G-%V" on "v"'],
  [{ schema: { fields: [{ name: "v", type: "colour" }] } }, 'the type "colour" on "v"'],
  [{ schema: { fields: [{ name: "v", type: "time", constraints: { minimum: "09:00:00" } }] } }, 'minimum on "v"'],
])("%j is said to be unchecked", (resource, words) => {
  const metadata = read({ resources: [{ path: "a.csv", ...resource }] });
  expect(withSchema({ version: 1 }, metadata, { name: "a.csv", columns: ["v"] }).warnings).toEqual([
    { code: "unchecked-constraint", message: expect.stringContaining(words) },
  ]);
});

test("each year's file gets its own resource", () => {
  const resources = [2023, 2024].map((max) => ({
    name: `fees.${max}`,
    schema: { fields: [{ name: "v", constraints: { maximum: max } }] },
  }));
  const { recipe } = withSchema({ version: 1 }, read({ resources }), { name: "fees.2024.csv", columns: ["v"] });
  expect(recipe.columns).toEqual([{ name: "v", max: 2024 }]);
});

test("a schema is taken out of a recipe again, and the user's settings stay", () => {
  const metadata = read({
    fields: [
      { name: "a", type: "date" },
      { name: "b", type: "year" },
    ],
    missingValues: ["-9"],
  });
  const [own, file] = [
    { version: 1, columns: [{ name: "a", max: 5 }] },
    { name: "a.csv", columns: ["a", "b"] },
  ];
  expect(withoutSchema(withSchema(own, metadata, file).recipe, metadata, file)).toEqual(own);
});

test("keys become warnings once, and leave with their schema", () => {
  const schema = {
    fields: [{ name: "id", constraints: { unique: true } }, { name: "boss" }, { name: "shop" }],
    primaryKey: "id",
    uniqueKeys: [["boss", "shop"]],
    foreignKeys: [
      { fields: "boss", reference: { resource: "", fields: "id" } },
      { fields: ["shop"], reference: { resource: "shops", fields: ["code"] } },
    ],
  };
  const metadata = read({
    resources: [
      { path: "staff.csv", schema },
      { name: "shops", path: "../x/shops.csv" },
    ],
  });
  const own = { version: 1, rules: [{ name: "Key", check: "unique", columns: ["id"] }] };
  const file = { name: "renamed.csv", columns: ["id", "boss", "shop"] };
  const { recipe, warnings } = withSchema(own, metadata, file);
  expect([recipe.rules, warnings]).toEqual([
    [
      ...own.rules,
      { check: "present", column: "id", level: "warning" },
      { check: "unique", columns: ["boss", "shop"], level: "warning" },
      { check: "reference", column: "boss", file: "renamed.csv", key: "id", level: "warning" },
      { check: "reference", column: "shop", file: "shops.csv", key: "code", level: "warning" },
    ],
    [],
  ]);
  expect(withSchema(recipe, metadata, file).recipe).toEqual(recipe);
  expect(withoutSchema(checkRecipe(recipe), metadata, file)).toEqual(own);
});

test("one shared column does not make a schema the file's", () => {
  const metadata = read({ fields: [{ name: "year" }, { name: "mean" }] });
  expect(withSchema({ version: 1 }, metadata, { name: "a.csv", columns: ["year", "a", "b"] }).warnings).toMatchObject([
    { code: "metadata-mismatch" },
  ]);
});
