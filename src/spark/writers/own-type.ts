import { literal } from "../sql.ts";

// A step's text, as a value of the type that its column has. The script does not know that type, and SQL has no cast to
// the type of another value. But `from_json` takes its type as text, and Spark folds `typeof` and all but one branch away.

const asJson = (value: string): string => `to_json(named_struct('v', ${value}))`;
const DAY = String.raw`\d{4}-\d\d-\d\d`;
const MOMENT = String.raw`${DAY}([T ]\d\d:\d\d(:\d\d(\.\d{1,6}0*)?)?)?`;

interface Spelling {
  /** A pattern for what `typeof` gives. */
  types: string;
  /** What those types hold without rounding, as `parserOf` has it. */
  pattern?(type: string): string;
  json(text: string): string;
}

const whole = (pattern: string) => (): string => literal(String.raw`\A(?:${pattern})\z`);
/** The session's zone is UTC, and Spark takes no Z after a time without seconds. */
const moment = (text: string): string => asJson(`CAST(try_cast(replace(${text}, 'Z') AS TIMESTAMP) AS STRING)`);

const SPELLINGS: Spelling[] = [
  { types: "string.*", json: asJson },
  { types: "binary", json: (text) => asJson(`CAST(${text} AS BINARY)`) },
  { types: "boolean", pattern: whole("true|false"), json: (text) => asJson(`${text} = 'true'`) },
  // The JSON parser would read 128 as the byte -128, so the cast checks the range.
  ...["tinyint", "smallint", "int", "bigint"].map((type) => ({
    types: type,
    pattern: whole(String.raw`[-+]?\d+(\.0+)?`),
    json: (text: string) => asJson(`try_cast(try_cast(${text} AS DECIMAL(38, 0)) AS ${type})`),
  })),
  {
    types: "decimal.*",
    pattern: (type) => String.raw`'\\A[-+]?\\d+(\\.(?=\\d)\\d{0,' || regexp_extract(${type}, ',(\\d+)') || '}0*)?\\z'`,
    json: asJson,
  },
  {
    types: "float|double",
    pattern: whole(String.raw`[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?|NaN|-?Infinity`),
    json: (text) => asJson(`try_cast(${text} AS DOUBLE)`),
  },
  { types: "date", pattern: whole(DAY), json: (text) => asJson(`try_cast(${text} AS DATE)`) },
  { types: "timestamp", pattern: whole(`${MOMENT}Z?`), json: moment },
  { types: "timestamp_ntz", pattern: whole(MOMENT), json: moment },
];

/** NULL where the type of `like` cannot hold the text. Lists, maps and other types without a spelling hold none. */
export function inTypeOf(like: string, text: string): string {
  const type = `typeof(${like})`;
  const isAmong = (types: string): string => `${type} RLIKE '^(${types})$'`;
  const cases = SPELLINGS.map(
    ({ types, pattern, json }) =>
      `WHEN ${isAmong(types)} THEN ${pattern ? `if(${text} RLIKE ${pattern(type)}, ${json(text)}, NULL)` : json(text)}`,
  );
  const schema = `'v ' || if(${isAmong(SPELLINGS.map(({ types }) => types).join("|"))}, ${type}, 'void')`;
  return `from_json(CASE ${cases.join("\n      ")} END,\n    ${schema}).v`;
}

/** A number past a float's range is parsed as infinite, so it is not enough that there is a value. */
export const fitsTypeOf = (like: string, text: string): string =>
  `(${text} IS NULL OR contains(CAST(${inTypeOf(like, text)} AS STRING), 'Infinity') <=> contains(${text}, 'Infinity'))`;
