import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeTable, milliseconds, ratio } from "../harness/markdown.js";
import { median } from "../harness/statistics.js";

/** Loaded before the command, to report its processor time. A busy machine changes that far less than the clock's. */
const REPORT_CPU = `process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  require("node:fs").writeFileSync(__dirname + "/cpu", String((user + system) / 1000));
});`;

export const autoFill = {
  title: "Automatic fill",
  legend:
    "Processor time of `lacuna clean` with an `auto` fill of every column, divided by the columns, beside the same " +
    "with `mode`, which reads and writes as much and tests nothing. Start-up is included. Medians.",
  defaultTables: ["survey"],

  async take({ sites, table, runs }) {
    const folder = mkdtempSync(join(tmpdir(), "lacuna-bench-fill-"));
    const [hook, recipe, out] = ["hook.cjs", "recipe.json", "out.csv"].map((name) => join(folder, name));
    const msPerColumn = (method) => {
      const steps = table.columns.map((column) => ({ op: "fill", column, method }));
      writeFileSync(recipe, JSON.stringify({ version: 1, steps }));
      const args = ["--require", hook, sites.command, "clean", table.path, "--recipe", recipe, "--out", out, "--json"];
      const { filled } = JSON.parse(execFileSync(process.execPath, args, { stdio: "pipe" }));
      const gaps = table.missing.reduce((sum, count) => sum + count);
      if (filled !== gaps) throw new Error(`The ${method} fills wrote ${filled} of ${gaps} gaps.`);
      return Number(readFileSync(join(folder, "cpu"), "utf8")) / steps.length;
    };
    try {
      writeFileSync(hook, REPORT_CPU);
      const [auto, mode] = ["auto", "mode"].map((method) =>
        median(Array.from({ length: runs }, () => msPerColumn(method))),
      );
      return [
        {
          Table: describeTable(table),
          "Auto, a column": milliseconds(auto),
          "Mode, a column": milliseconds(mode),
          "Auto ÷ mode": ratio(auto / mode),
        },
      ];
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
