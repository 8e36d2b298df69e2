import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { fill } from "../../testing/spark-agreement.ts";
import { jsonOf, partsIn, recordsOf, sparkSql, uriOf } from "../../testing/spark.ts";
import { literals } from "../sql.ts";
import { fitsTypeOf } from "./own-type.ts";

const SPARK = "--recipe r.json --json --engine spark";

/** The columns with their types, and the sorted rows, as Spark reads them. */
async function parquetAt(...paths: string[]) {
  const lines = await sparkSql(
    `SET spark.sql.session.timeZone = UTC;\nSET spark.sql.sources.partitionColumnTypeInference.enabled = false;\n${paths
      .map(
        (path, at) =>
          `SELECT 'row', ${at}, typeof(struct(*)), to_json(struct(*), map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')) FROM parquet.\`${path}\`;\n`,
      )
      .join("")}`,
  );
  return paths.map((_, at) => {
    const own = lines.filter(([tag, place]) => tag === "row" && place === String(at));
    return { type: own[0]![2], rows: own.map((fields) => fields[3]).toSorted() };
  });
}

test("text gets the Parquet types of a local run, by its last row too, and Lacuna reads the folder back", async () => {
  const columns = {
    whole: ["1", "N/A", "-9223372036854775808"],
    code: ["1", "2", "007"],
    long: ["1", "2", "9223372036854775809"],
    double: ["1", "0.1", "0.30000000000000004"],
    price: ["1.50", "2.00", "12345678901234567890.10"],
    mixed: ["1.50", "2", "3.1"],
    flag: ["true", "", "false"],
    day: ["2024-02-29", "1500-01-01", ""],
    noDay: ["2024-02-29", "2024-02-28", "2023-02-29"],
    wall: ["2024-03-01T10:00:00", "", "2024-03-31T02:30:00"],
    instant: ["2024-03-01T10:00:00.123456Z", "", "1969-12-31T23:59:59.999999Z"],
    lot: ["12E3", "13", "14"],
    excel: ['"=""007"""', "8", "9"],
    declared: ["1", "2", "3"],
    comma: ['"1,200.5"', "3", ""],
  };
  const rows = [0, 1, 2].map((row) => Object.values(columns).map((cells) => cells[row]));
  const { run, path, read } = folderWith({
    "a.csv": [Object.keys(columns), ...rows].join("\n"),
    "r.json": recipeText({
      columns: [{ name: "declared", type: "text" }],
      steps: [fill("flag", "true"), fill("batch", "7"), { op: "convert", column: "comma", to: "number" }],
      output: { scoreColumns: true, flagFilled: true },
    }),
  });
  jsonOf(run("clean a.csv --out local.parquet --recipe r.json --json"));
  jsonOf(run(`clean a.csv --out spark.parquet ${SPARK}`));
  const [local, spark] = await parquetAt(path("local.parquet"), path("spark.parquet"));
  expect(spark).toEqual(local);
  expect(spark!.type).toContain("whole:bigint,code:string,long:decimal(38,0),double:double,price:decimal(38,2)");
  for (const name of ["local", "spark"]) jsonOf(run(`clean ${name}.parquet --out ${name}.csv --json`));
  expect(recordsOf([read("spark.csv")])).toEqual(recordsOf([read("local.csv")]));
});

test("strings of JSON stay strings", async () => {
  const { run, path } = folderWith({
    "a.jsonl":
      '{"a":" 1","b":1.10,"c":"true","d":true,"e":"2024-03-01","f":[1]}\n{"a":" 2","b":2,"c":"false","d":null}\n',
    "r.json": recipeText({ steps: [{ op: "trim" }] }),
  });
  const { warnings } = jsonOf(run(`clean a.jsonl --out o.parquet ${SPARK}`));
  expect(warnings).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('Written as text: "f".') }),
  );
  expect((await parquetAt(path("o.parquet")))[0]!.type).toBe(
    "struct<a:string,b:double,c:string,d:boolean,e:string,f:string>",
  );
});

const TYPED = `SELECT * FROM VALUES
  ('007', ' a', 1Y, 1234567890123456789012345678.0123456789BD, 0.1F, TIMESTAMP '2024-03-01 10:00:00.123456Z', DATE '1500-01-01',
    X'20FF00', array(1.50BD, NULL), map(1, 'x'), named_struct('city', ' Oslo', 'zip', 1), named_struct('x', 1L)),
  ('a/b', 'N/A', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  AS t(shop, name, tiny, exact, single, time, day, bytes, list, pairs, home, point)`;

test("Parquet keeps its types, nesting and partitions, and a value that does not fit stops the job", async () => {
  const { run, path, list } = folderWith({});
  const clean = (steps, flags = "") => {
    writeFileSync(path("r.json"), recipeText({ steps }));
    return run(`clean in --out o.parquet ${SPARK}${flags}`);
  };
  await sparkSql(`SET spark.sql.parquet.outputTimestampType = TIMESTAMP_MICROS;
CREATE TABLE typed USING parquet PARTITIONED BY (shop) LOCATION '${path("in")}' AS ${TYPED};\nDROP TABLE typed;`);
  mkdirSync(path("o.parquet/shop=old"), { recursive: true });
  writeFileSync(path("o.parquet/shop=old/part-0.parquet"), "old");

  const fills = { tiny: "-128", exact: "0.5", single: "1e3", time: "2024-01-02T03:04:05.678901Z", day: "2024-02-29" };
  const steps = [
    { op: "trim" },
    ...Object.entries({ ...fills, "home.zip": "2" }).map(([name, value]) => fill(name, value)),
  ];
  jsonOf(clean(steps, " --overwrite"));
  const [source, written] = await parquetAt(path("in"), path("o.parquet"));
  expect(written).toEqual({
    type: source!.type,
    rows: [
      '{"name":"N/A","tiny":-128,"exact":0.5000000000,"single":1000.0,"time":"2024-01-02 03:04:05.678901","day":"2024-02-29","home":{"zip":2},"shop":"a/b"}',
      source!.rows[0]!.replace(" a", "a").replace(" Oslo", "Oslo"),
    ],
  });
  const folders = () => readdirSync(path("o.parquet")).filter((name) => name.includes("="));
  expect(folders()).toEqual(["shop=007", "shop=a%2Fb"]);
  expect(jsonOf(run("score o.parquet --json")).rows).toBe(2);

  expect(clean([fill("tiny", "128")], " --overwrite")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"tiny" has the type tinyint, which cannot hold the value "128"'),
  });
  expect([folders().length, list().filter((name) => name.endsWith(".part"))]).toEqual([2, []]);
});

test("a partitioned table is written to a URI, where only --overwrite replaces what is there, and all of it", async () => {
  const { run, path, list } = folderWith({
    "r.json": recipeText({
      steps: [
        { op: "rename", column: "at.x", to: "at.z" },
        { op: "dropRows", below: 1 },
      ],
    }),
    "few.json": recipeText({ columns: ["id", "at.x", "Day"].map((name) => ({ name })) }),
    "o.parquet/Day=old/part-0.parquet": "old",
  });
  await sparkSql(`DROP TABLE IF EXISTS days; CREATE TABLE days USING parquet PARTITIONED BY (Day) LOCATION '${path("days")}'
    AS SELECT * FROM VALUES (1.10BD, named_struct('x', 1, 'y', 2), DATE '2024-03-01'), (NULL, NULL, DATE '2024-03-02') AS t(id, at, Day);`);
  const line = `clean --table days --out ${uriOf(path("o.parquet"))} --rejected ${uriOf(path("bad.parquet"))}`;
  expect(run(`${line} ${SPARK} --conf spark.sql.legacy.allowNonEmptyLocationInCTAS=true`).stderr).toContain(
    "non-empty",
  );
  expect(list()).not.toContain("bad.parquet");
  jsonOf(run(`${line} ${SPARK} --overwrite --conf spark.sql.sources.partitionOverwriteMode=dynamic`));
  expect(await parquetAt(path("o.parquet"), path("bad.parquet"))).toEqual([
    {
      type: "struct<id:decimal(3,2),at:struct<z:int,y:int>,Day:string>",
      rows: ['{"id":1.10,"at":{"z":1,"y":2},"Day":"2024-03-01"}'],
    },
    { type: "struct<id:decimal(3,2),at:struct<x:int,y:int>,Day:string>", rows: ['{"Day":"2024-03-02"}'] },
  ]);
  await expect(
    sparkSql(run("clean --table days --recipe few.json --out few.parquet --print-sql").stdout),
  ).rejects.toThrow('lack some of the fields of "at"');
});

test("a type takes the texts that it holds exactly, and no others", async () => {
  const cases = {
    "1S": [
      ["+007.0", "-32768"],
      ["32768", "1.5", "1e2", "1,5", "", "1\n"],
    ],
    "1L": [["9223372036854775807"], ["9223372036854775808"]],
    "10.25BD": [
      ["-99.990", "1"],
      ["1.001", "100", "1,5", "1."],
    ],
    "1F": [
      ["NaN", "-Infinity", ".5"],
      ["1e39", "1f", "0x1p2"],
    ],
    true: [["false"], ["yes", "1"]],
    "DATE '2024-01-01'": [["0001-01-01"], ["2023-02-29", "2024", "2024-01-01T10:00"]],
    "TIMESTAMP '2024-01-01'": [
      ["2024-01-01", "2024-01-01 10:00Z"],
      ["2024-01-01T10:00:00.1234567Z", "10:00"],
    ],
    "TIMESTAMP_NTZ '2024-01-01'": [["2024-01-01T10:00:00.120"], ["2024-01-01T10:00Z"]],
    "X'00'": [["é".repeat(99)], []],
    "array(named_struct('a b', 1))": [[], ["[]"]],
  };
  const queries = Object.entries(cases).map(
    ([value, texts], at) =>
      `SELECT ${at}, hex(text) FROM (SELECT ${value} AS own, explode(array(${literals(texts.flat())})) AS text) WHERE ${fitsTypeOf("own", "text")}`,
  );
  const found = await sparkSql(`${queries.join("\nUNION ALL ")};`);
  expect(found.map(([at, hex]) => `${at} ${Buffer.from(hex!, "hex")}`).toSorted()).toEqual(
    Object.values(cases)
      .flatMap(([fitting], at) => fitting!.map((text) => `${at} ${text}`))
      .toSorted(),
  );
});

test("rejected rows are as they came, with their numbers and reasons", () => {
  const files = ["id,zip,qty\n1, a,1\n2,,N/A\n\n3,b,-1\n", "id,zip,qty\n1,a,1\n5,c,2\n6, ,3\n"];
  const { run, path, read } = folderWith({
    "r.json": recipeText({
      rules: [{ check: "range", column: "qty", min: 0 }],
      steps: [
        { op: "trim" },
        { op: "dropDuplicates" },
        { op: "rename", column: "zip", to: "it's" },
        { op: "dropRows", below: 1 },
      ],
      output: { rejectReasons: true, scoreColumns: true },
    }),
  });
  mkdirSync(path("in"));
  files.forEach((text, at) => writeFileSync(path(`in/${at}.csv`), text));
  jsonOf(run("clean in --out kept.csv --rejected bad.csv --recipe r.json --json"));
  expect(jsonOf(run(`clean in --out kept --rejected bad ${SPARK}`))).toMatchObject({ rowsIn: 6, rowsOut: 2 });
  for (const name of ["kept", "bad"]) expect(recordsOf(partsIn(path(name)))).toEqual(recordsOf([read(`${name}.csv`)]));
});
