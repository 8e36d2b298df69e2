import type { SparkSource } from "../source.ts";
import { demand, literal, literals, options, view } from "../sql.ts";
import { field, fileColumns, fileOptions, pathOf, type Reader, RECORDS } from "./reader.ts";

/** Into a map and not a struct, since only a map tells a null from a key that is not there. */
const asMap = (json: string): string => `from_json(${json}, 'map<string,string>', map('mode', 'FAILFAST'))`;

// from_json would write 1.10 as 1.1 and drop digits. So each number is first made a string between two marks.
const MARK = "\uFDD0";
const NEXT_NUMBER = String.raw`\G((?:"(?:[^"\\]++|\\.)*+"|[^"\d\-NI])*+)(-?(?:\d[\d.eE+-]*|Infinity)|NaN)`;

// It also gives a list as its JSON text. So a string that may look like a list, an object or a boolean gets a mark in front.
const STRING_MARK = "\uFDD1";
const BRACKET_STRING = String.raw`(:\s*")(?=[\[{\\]|(?:true|false)")`;

const withMarkedNumbers = (json: string): string =>
  `regexp_replace(${json}, ${literal(NEXT_NUMBER)}, ${literal(`$1"${MARK}$2${MARK}"`)})`;
const withMarkedStrings = (json: string): string =>
  `regexp_replace(${json}, ${literal(BRACKET_STRING)}, ${literal(`$1${STRING_MARK}`)})`;
const unmarked = (text: string): string => `regexp_replace(${text}, ${literal(`"?${MARK}"?|${STRING_MARK}`)}, '')`;

interface Nesting {
  /** The column that holds this object as a map, and the JSON text that it is made from. */
  id: string;
  json: string;
  path: readonly string[];
  keys: Set<string>;
}

export function jsonlReader(source: SparkSource, keepsCells: boolean): Reader {
  const record = withMarkedNumbers(field(["value"]));
  const root: Nesting = {
    id: "object_0",
    json: keepsCells ? withMarkedStrings(record) : record,
    path: [],
    keys: new Set(),
  };
  const objects = new Map([["[]", root]]);
  const cells = fileColumns(source).map((column) => {
    let [object, text] = [root, ""];
    const lacks: string[] = [];
    for (const key of pathOf(column)) {
      if (text !== "") {
        const path = pathOf(column).slice(0, object.path.length + 1);
        const nested = { id: `object_${objects.size}`, json: text, path, keys: new Set<string>() };
        object = objects.get(JSON.stringify(path)) ?? nested;
        objects.set(JSON.stringify(path), object);
      }
      object.keys.add(key);
      text = `try_element_at(${object.id}, ${literal(key)})`;
      lacks.push(`NOT map_contains_key(${object.id}, ${literal(key)})`);
    }
    return {
      text: unmarked(text),
      isAbsent: lacks.join(" OR "),
      isNested: keepsCells ? `left(${text}, 1) IN ('[', '{')` : undefined,
      isString: keepsCells ? `left(${text}, 1) <> ${literal(MARK)} AND ${text} NOT IN ('true', 'false')` : undefined,
    };
  });

  const statements = [
    `CREATE OR REPLACE TEMPORARY VIEW source USING text ${options(fileOptions(source))}`,
    view("objects_0", `${RECORDS}\nWHERE value RLIKE '\\\\S'`),
  ];
  const all = [...objects.values()];
  const depth = Math.max(...all.map(({ path }) => path.length)) + 1;
  for (let level = 0; level < depth; level++) {
    const maps = all
      .filter(({ path }) => path.length === level)
      .map(({ id, json, path, keys }) => {
        const strangers = `array_except(map_keys(keys), array(${literals([...keys])}))`;
        const check = demand(
          `keys IS NULL OR size(${strangers}) = 0`,
          literal(`The records have a key that is not among the columns: "${[...path, ""].join(".")}`),
          `${strangers}[0]`,
          literal('". Add it to the recipe\'s "columns".'),
        );
        return `filter(array(${asMap(json)}), keys -> ${check})[0] AS ${id}`;
      });
    statements.push(view(`objects_${level + 1}`, `SELECT *,\n  ${maps.join(",\n  ")}\nFROM objects_${level}`));
  }
  return { statements, from: `objects_${depth}`, cells };
}
