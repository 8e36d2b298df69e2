import fc from "fast-check";
import { expect, test } from "vitest";
import { TEXT_READING } from "../../core/filter/compare.ts";
import { folded } from "../../core/filter/fold.ts";
import { compilePattern } from "../../core/recipe/pattern.ts";
import { VALUE_FORMATS } from "../../core/rules/formats.ts";
import { spellingReader } from "../../core/scorecard/spelling.ts";
import { valueOf } from "../../core/values/reading.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { sparkSql } from "../../testing/spark.ts";
import { readerSql, spellingSql } from "../rules/spelling.ts";
import { literal } from "../sql.ts";
import { containsSql } from "./contains.ts";
import { valueSql } from "./reading.ts";
import { javaPattern } from "./regex.ts";

const seed = Number(process.env.LACUNA_SEED ?? 1);
const effort = Number(process.env.LACUNA_EFFORT ?? 1);

/** Texts made of one choice from each list, whose choices are separated by bars. */
const joining = (count: number, ...lists: string[]) =>
  fc
    .sample(fc.tuple(...lists.map((list) => fc.constantFrom(...list.split("|")))), { seed, numRuns: count * effort })
    .map((parts) => trimBlanks(parts.join("")));

type Pair = [label: string, sql: string, local: (text: string) => unknown];

/** Each expression, which reads `t`, gives for every text what its function does. */
async function expectEqual(texts: string[], pairs: Pair[]) {
  const rows = await sparkSql(`SET spark.sql.ansi.enabled = true; SET spark.sql.session.timeZone = UTC;
SELECT 'row', ${pairs.map(([, sql]) => `double(${sql})`).join(",\n")}
FROM (SELECT explode(split(${literal(texts.join("¦"))}, '¦')) AS t)`);
  const found = rows.filter(([tag]) => tag === "row");
  expect(found).toHaveLength(texts.length);
  const differences = texts.flatMap((text, row) =>
    pairs.flatMap(([label, , local], at) => {
      const [ours, theirs] = [String(Number(local(text) ?? Number.MIN_VALUE)), found[row]![at + 1]!];
      return ours === String(theirs === "NULL" ? Number.MIN_VALUE : Number(theirs))
        ? []
        : `${label} ${JSON.stringify(text)}: ${ours}, Spark ${theirs}`;
    }),
  );
  expect(differences.slice(0, 30)).toEqual([]);
}

const readings = (...all: object[]) =>
  all.map((given): Pair => {
    const reading = { ...TEXT_READING, ...given };
    return [JSON.stringify(given), valueSql("t", reading), (text) => valueOf(text, reading)];
  });

test("numbers and booleans are read as the core reads them", () =>
  expectEqual(
    [
      ...joining(
        1500,
        "||||-|+|−|(|-\u200F",
        "||||$|€ |USD\u00A0|$-",
        "0|7|12|007|1,234|1.234|1 234|12,34,567|1'234|9007199254740993|",
        "|||.5|,5|.|,-|.125",
        "|||||e3|E-2|e999",
        "||||| kg|kg|%|-|)| €| x",
      ),
      ...'NaN|nan|inf|-Infinity|INF|="12"|="1,5"|(5)|()|(|TRUE|y|No|0|ja|1d|0x10|١٢'.split("|"),
      "1".repeat(70),
    ],
    readings(
      { type: "number" },
      { type: "number", decimal: ",", suffix: " kg" },
      { type: "integer", prefix: "$" },
      { type: "boolean" },
    ),
  ));

const DAYS =
  "2024-03-01|2024-02-30|2024/3/1|2024. 3. 1.|0001-01-01|1582-10-10|03/04/2024|3.4.2024|13/04/24|4.13.29|1.2.10|10.02.31|31-12-99|20240301|240301|202403|" +
  "2024-03|2024-13|2020-W53-4|2021W53|2024-w1|2024W00|1 March 2024|01mar24|Fri, 1st Mar. 2024|1 de marzo de 2024|March 1, 2024|MÄRZ 2024|2024 août 1|1 Foo 2024|45352|1709251200";
const TIMES =
  "||||T09:30| 9:30:15|, 12:05 am| 1:05 PM| 13:00 am| 24:00| 24:01| 23:59:60| 10:61|T09:30:15.1234|T0930|T09|T093015,5|0930|09|.0|.75";

test("dates are read as the core reads them", () =>
  expectEqual(
    [
      ...joining(1500, DAYS, TIMES, "|||||||Z|+02:00| -0530|+2| EST| cest| XYZ|+25:00| GMT+1 (CET)"),
      "Mon Jan  8 20:20:00 EST 2024",
      "",
      "soon",
    ],
    readings(...["day-first", "year-first", "excel-serial"].map((dateFormat) => ({ type: "date", dateFormat })), {
      type: "date",
      dateFormat: "month-first",
      centuryStart: 1950,
    }),
  ));

test("formats and spellings are read as the core reads them", () =>
  expectEqual(
    "a@b.org|a b@c.org|HTTPS://x.org/a?b|123e4567-e89b-12d3-a456-426614174000|2024-02-29|2023-02-29|2024-03-01T09:30:00.25+01:00|09:30|9:30 pm|10.0.0.256|10.0.0.1|1 MAR 68 12:05 am|1 mar 69 1:05 PM|1.234,5|€ 5,|-INF|1e3|2024|ja|true|P1DT2H|".split(
      "|",
    ),
    [
      ...Object.entries(VALUE_FORMATS).map(([name, { read }]): Pair => [name, readerSql("t", read), read]),
      ...[
        { type: "date", format: "%d %b %y %I:%M %p" },
        { type: "number" },
        { type: "number", decimalChar: ",", groupChar: ".", bareNumber: false },
        { type: "year" },
        { type: "boolean", trueValues: ["ja"] },
        { type: "duration" },
      ].map((spelling): Pair => [JSON.stringify(spelling), spellingSql("t", spelling)!, spellingReader(spelling)!]),
    ],
  ));

const PATTERNS =
  String.raw`a$ ^.$ ^..$ ^\s ^[^\s]+$ [\S\d]\s \bé a\B ^\p{Lu} ^\P{L}$ \p{Script=Greek} ^[a&&b]$ ^[[a]$ [^] a[] (?<my_name>.)\k<my_name> (a)\1\d (?<!\p{L})a
  \v \0 \cJ \u{1F600} [\b] ^\d\-.*$ a{,2} \Qa\E \h ^(a|b)*?1 (?<=a|ab)1 \$\{`.split(/\s+/);

test("patterns and searches match what they match in JavaScript", () =>
  expectEqual(
    [
      ...joining(
        400,
        "|a|A|é|α|😀|𐐀|&|[|\u00A0|1-|Straße|ZÜRICH|Σ",
        "|a|b|\u0085|\n|\u2028|\v|\0|\b|\uFEFF|{,2}|e\u0301",
        "|a|1|h",
      ),
      "a\n",
      "\u00A0",
      "\u00A0a",
      "a\u0085",
      "\uFEFF",
      "\u2028",
      "QaE",
      "${",
    ],
    [
      ...PATTERNS.map((pattern): Pair => [
        pattern,
        `t RLIKE ${literal(javaPattern(pattern).source)}`,
        (text) => compilePattern(pattern)!.test(text),
      ]),
      ...["zurich", "SS", "É", "ς", "𐐨a", "["].map((sought): Pair => [
        sought,
        containsSql("t", sought),
        (text) => folded(text).includes(folded(sought)),
      ]),
    ],
  ));
