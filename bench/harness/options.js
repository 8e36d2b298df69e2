import { parseArgs } from "node:util";
import { MEASURES } from "../measures/index.js";
import { FORMATS } from "../tables/convert.js";
import { TABLES } from "../tables/index.js";

const DEFAULT_RUNS = 5;

/** The measures that the command line asks for, each with the tables to take it on, the number of runs and the formats. */
export function readOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      only: { type: "string" },
      tables: { type: "string" },
      formats: { type: "string" },
      runs: { type: "string", default: String(DEFAULT_RUNS) },
    },
  });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1)
    throw new Error(`--runs takes a whole number from 1 up, not "${values.runs}".`);
  const measureNames = readNames("--only", values.only, MEASURES) ?? Object.keys(MEASURES);
  const tableNames = readNames("--tables", values.tables, TABLES);
  const plan = measureNames.map((name) => ({
    measure: MEASURES[name],
    tableNames: tableNames ?? MEASURES[name].defaultTables,
  }));
  return { plan, runs, formatNames: readNames("--formats", values.formats, FORMATS) };
}

function readNames(flag, list, known) {
  const names = list?.split(",");
  const unknown = names?.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined) throw new Error(`${flag} takes any of ${Object.keys(known).join(",")}, not "${unknown}".`);
  return names;
}
