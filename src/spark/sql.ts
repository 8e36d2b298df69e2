import { LacunaError } from "../core/errors.ts";
import { BLANKS } from "../core/values/white-space.ts";

// Users' text reaches Spark only through `literal` and `comment`. spark-sql splits its input into statements without
// regard to backticks, so not even a quoted name would be safe.

const CONTROLS: Record<string, string> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };

const codeOf = (unit: string): string => CONTROLS[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** `${` is spelled by its code, since Spark would put a variable's value there. */
export const literal = (text: string): string =>
  `'${text.replace(/[\\']/g, "\\$&").replace(/\$(?=\{)|(?! )[\p{C}\p{Z}]/gu, (character) => character.split("").map(codeOf).join(""))}'`;

export const literals = (texts: readonly string[]): string => texts.map(literal).join(", ");

/** Only harmless characters stay. */
export const comment = (text: string): string => `-- ${text.replace(/[^\p{L}\p{N} _.,:()%-]/gu, " ")}`;

/** Whether a name may stand between backticks. */
export const isHarmless = (name: string): boolean => /^[\p{L}\p{N} _.,:()%#-]+$/u.test(name) && !name.includes("--");

/** A regular expression that matches just this text. */
export const asPattern = (text: string): string => text.replace(/[\\^$.|?*+()[\]{}&-]/g, "\\$&");

/** A name of our own that still tells the reader which column is meant. */
export const alias = (prefix: string, column: number, name: string): string =>
  `${prefix}${column + 1}_${name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z\d]+/g, "_")
    .slice(0, 30)}`.toLowerCase();

export const double = (value: number): string => (Number.isFinite(value) ? `${value}D` : `double('${value}')`);

/** SQL's missing `let`: `body` may read `name` many times, and `value` is spelled and computed once. */
export const letting = (name: string, value: string, body: string): string =>
  `transform(array(${value}), ${name} ->\n    ${body})[0]`;

/** A column for `trimmed`, so that the script spells these characters once. Spark folds it away. */
export const SPACES = `${literal(BLANKS.join(""))} AS spaces`;

/** As `trimBlanks` does it. */
export const trimmed = (text: string): string => `btrim(${text}, spaces)`;

export const listOf = (items: readonly string[], indent = "  "): string =>
  items.map((item) => indent + item).join(",\n");

/** Halved, since Spark's parser and planner recurse into a chain of thousands of terms. */
export function joined(terms: readonly string[], operator: string, none: string): string {
  if (terms.length <= 16) return terms.join(`${terms.length > 2 ? "\n      " : " "}${operator} `) || none;
  const half = terms.length >>> 1;
  return `(${joined(terms.slice(0, half), operator, none)})\n    ${operator} (${joined(terms.slice(half), operator, none)})`;
}

export const view = (name: string, query: string): string => `CREATE OR REPLACE TEMPORARY VIEW ${name} AS\n${query}`;

/** A view that is computed once, now. An earlier run in the same session may have left a copy of older data. */
export const cachedView = (name: string, query: string): string[] => [
  view(name, query),
  `UNCACHE TABLE ${name}`,
  `CACHE TABLE ${name} OPTIONS ('storageLevel' 'DISK_ONLY')`,
];

export const options = (settings: Record<string, string | number | boolean | undefined>): string =>
  `OPTIONS (\n${listOf(Object.entries(settings).flatMap(([key, value]) => (value === undefined ? [] : `${key} ${literal(String(value))}`)))}\n)`;

/** Marks our own messages in Spark's log. */
export const FAULT_PREFIX = "Lacuna: ";

/** True, or else it ends the job. `message` holds SQL expressions of text. */
export const demand = (condition: string, ...message: string[]): string =>
  `if(${condition}, true, raise_error(concat(${[literal(FAULT_PREFIX), ...message].join(", ")})))`;

export const refusal = (what: string, advice: string): LacunaError =>
  new LacunaError("not-on-spark", `Spark cannot honour ${what}. ${advice}`);
