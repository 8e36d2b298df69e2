import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeTable, ratio } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { checkMissingCounts } from "../tables/check-counts.js";

const MOST_RUNS = 3;
const ON_SPARK = ["--engine", "spark", "--master", "local[2]"];
const ENGINES = { Local: [], Spark: ON_SPARK };
const STEPS = [
  { op: "fill", column: "zip_code", method: "lookup", by: ["store_id"] },
  { op: "dropRows", below: 1 },
];

export const spark = {
  title: "Spark",
  legend: `The whole command, Spark's start included, median of at most ${MOST_RUNS} runs. It needs SPARK_HOME.`,
  defaultTables: process.env.SPARK_HOME ? ["retail", "retail-10m"] : [],

  async take({ sites, table, runs }) {
    const folder = mkdtempSync(join(tmpdir(), "lacuna-bench-spark-"));
    const [recipe, out] = [join(folder, "recipe.json"), join(folder, "out")];
    writeFileSync(recipe, JSON.stringify({ version: 1, steps: STEPS }));
    const env = { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" };
    const time = (args) => {
      const start = performance.now();
      const printed = execFileSync(process.execPath, [sites.command, ...args, table.path, "--json"], {
        env,
        stdio: "pipe",
      });
      const seconds = (performance.now() - start) / 1000;
      const { columns } = JSON.parse(printed);
      if (columns)
        checkMissingCounts(
          table,
          args.join(" "),
          Object.fromEntries(columns.map(({ name, missing }) => [name, missing])),
        );
      rmSync(out, { recursive: true, force: true });
      progress(`spark, ${table.name}: ${args[0]} ${seconds.toFixed(1)} s`);
      return seconds;
    };
    let scoring;
    const records = [["score"], ["clean", "--recipe", recipe, "--out", out]].map((command) => {
      const times = Object.values(ENGINES).map((flags) =>
        median(Array.from({ length: Math.min(runs, MOST_RUNS) }, () => time([...command, ...flags]))),
      );
      scoring ??= times[1];
      return {
        Table: describeTable(table),
        Command: command[0],
        ...Object.fromEntries(Object.keys(ENGINES).map((name, at) => [name, `${times[at].toFixed(1)} s`])),
        "Spark ÷ local": ratio(times[1] / times[0]),
        "Spark ÷ its score": ratio(times[1] / scoring),
      };
    });
    rmSync(folder, { recursive: true });
    return records;
  },
};
