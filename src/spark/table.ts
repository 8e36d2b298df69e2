import { LacunaError } from "../core/errors.ts";
import { quoted } from "../core/wording.ts";
import { scriptOf } from "./cells.ts";
import { linesOf, type SparkJob, textOfHex } from "./job.ts";
import { opening } from "./settings.ts";
import { isHarmless } from "./sql.ts";

// A table or view of the user's catalogue.

const SAMPLED_ROWS = 10_000;
const PART = "`[^`]+`|[^`.]+";

/** Such as sales, or lake.eu.sales, for SQL. A part with a dot in it is given in backticks. */
export function tableName(given: string): string {
  const parts = (given.match(new RegExp(PART, "g")) ?? []).map((part) => part.replaceAll("`", ""));
  if (new RegExp(`^(${PART})(\\.(${PART}))*$`).test(given) && parts.every(isHarmless))
    return parts.map((part) => `\`${part}\``).join(".");
  throw new LacunaError(
    "bad-usage",
    `--table takes a name such as sales or lake.eu.sales, of letters, digits, spaces and _-#%,:(), and not ${quoted(given)}. For another name, make a view of the table.`,
  );
}

const TYPE = String.raw`(struct|array|map)<|[a-z_]+(?: [a-z]+)*(?: \w+)?(?:\([\w, ]+\))?(?=[,>])`;

/** The path of each column in a type such as `struct<id:int,at:struct<x:int>>`, whose names Spark does not quote. */
export function columnPaths(type: string): string[][] {
  const [named, bare] = [new RegExp(`([^]*?):(?:${TYPE})`, "y"), new RegExp(`()(?:${TYPE})`, "y")];
  const paths: string[][] = [];
  let at = "struct<".length;
  /** `above` is undefined inside a list or a map, which is one cell. */
  function readMembers(kind: string, above: string[] | undefined): void {
    while (type[at] !== ">") {
      const member = kind === "struct" ? named : bare;
      member.lastIndex = at;
      const [, name, nested] = member.exec(type) ?? [];
      if (name === undefined) throw new LacunaError("not-on-spark", `The table's type cannot be read: ${type}`);
      at = member.lastIndex;
      const path = above && [...above, name];
      if (path && nested !== "struct") paths.push(path);
      if (nested) readMembers(nested, nested === "struct" ? path : undefined);
      if (type[at] === ",") at++;
    }
    at++;
  }
  readMembers("struct", []);
  return paths;
}

export interface TableSample {
  paths: string[][];
  partitions: string[];
  /** Where its files are. A view has none. */
  location: string | undefined;
  records: unknown[];
}

/** What the catalogue says of a table, and its first rows. */
export const sampleJob = (table: string): SparkJob<TableSample> => ({
  sql: scriptOf([
    ...opening(),
    `DESCRIBE TABLE EXTENDED ${table}`,
    `SELECT 'lacuna type', hex(typeof(first(struct(*)))) FROM (SELECT * FROM ${table} LIMIT 0)`,
    `SELECT 'lacuna record', hex(to_json(struct(*))) FROM (SELECT * FROM ${table} LIMIT ${SAMPLED_ROWS})`,
  ]),
  read(output) {
    const described = output.map((line) => line.split("\t", 2).map((field) => field.trim()));
    const section = (title: string): string[][] => {
      const start = described.findIndex(([name]) => name === title);
      const lines = start < 0 ? [] : described.slice(start + 1);
      return lines.slice(
        0,
        [...lines, [""]].findIndex(([name]) => name === ""),
      );
    };
    const paths = columnPaths(textOfHex(linesOf(output, "lacuna type")[0]?.[0] ?? ""));
    return {
      paths,
      partitions: section("# Partition Information").flatMap(([name]) =>
        paths.some((path) => path.length === 1 && path[0] === name) ? name! : [],
      ),
      location: section("# Detailed Table Information").find(([key]) => key === "Location")?.[1],
      records: linesOf(output, "lacuna record").map(([hex]): unknown => JSON.parse(textOfHex(hex!))),
    };
  },
});
