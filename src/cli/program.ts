import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { audit } from "./commands/audit.ts";
import { backtest } from "./commands/backtest.ts";
import { check } from "./commands/check.ts";
import { clean } from "./commands/clean.ts";
import { compare } from "./commands/compare.ts";
import { init } from "./commands/init.ts";
import { preview } from "./commands/preview.ts";
import { profile } from "./commands/profile.ts";
import { publish } from "./commands/publish.ts";
import { report } from "./commands/report.ts";
import { score } from "./commands/score.ts";
import { scorecard } from "./commands/scorecard.ts";
import { suggest } from "./commands/suggest.ts";
import { serve } from "./commands/serve.ts";

function numberIn(min: number, max: number, whole: boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    const range = max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a ${whole ? "whole " : ""}number ${range}.`);
  };
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const FILES = "data files, folders, links to files or to Socrata data sets, or - for standard input";

const AS_OF = ["--as-of <time>", "judge as at this ISO time, and list the periods up to it (default: now)"] as const;

export function makeProgram(): Command {
  const program = new Command("lacuna")
    .description("See how complete a table is, and export it clean. With no command, serves the workbench.")
    .version(manifest.version)
    .exitOverride();

  const recipeCommand = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option("--recipe <file>", "a recipe, as the page or `lacuna init` saves it")
      .option("--context <name>", "which of the recipe's contexts to use (default: the first)")
      .addOption(
        new Option("--app-token <token>", "for the first Socrata portal among the links").env("LACUNA_APP_TOKEN"),
      )
      .option("--json", "print the result as JSON");

  const dataCommand = (name: string, description: string): Command =>
    recipeCommand(name, description).argument("<file...>", FILES);

  const tableCommand = (name: string, description: string): Command =>
    recipeCommand(name, description)
      .argument("[file...]", FILES)
      .option("--table <name>", "Spark: read this table of its catalogue, in place of a file")
      .option("--master <url>", "Spark: its master, such as local[4] or yarn")
      .option("--conf <key=value>", "Spark: a setting; may be repeated", collect)
      .hook("preAction", (command) => {
        const [hasFile, hasTable] = [command.args.length > 0, "table" in command.opts()];
        if (hasFile === hasTable)
          command.error(
            hasFile ? "error: give a file or --table, not both" : "error: missing required argument 'file'",
          );
      });

  const engineCommand = (name: string, description: string): Command =>
    tableCommand(name, description)
      .addOption(
        new Option("--engine <name>", "where to run; Spark also reads a URI or a table").choices(["local", "spark"]),
      )
      .option("--single-line", "Spark: no cell holds a line break, so a CSV file may be split between tasks")
      .option("--print-sql", "print the Spark SQL, and run nothing");

  program
    .command("serve")
    .description("serve the workbench on this machine")
    .option("--port <number>", "the port; 0 takes any free one", numberIn(0, 65_535, true))
    .option("--no-open", "do not open a browser")
    .action(serve);

  dataCommand("preview", "show how the file is read")
    .option("-n, --rows <count>", "how many rows to show", numberIn(0, Infinity, true), 10)
    .action(preview);

  tableCommand("init", "print a starting recipe: the columns, with their types and markers")
    .option("--rules", "add the rules that hold in this file, with room for the next one")
    .action(init);

  engineCommand("score", "score the file as it is, before any step")
    .option("--min-score <share>", "exit with 1 when the mean score is under this", numberIn(0, 1, false))
    .option("--by <column>", "also score each group of this column")
    .option("--summary <file>", "save the patterns of gaps, which the page opens like data")
    .option("--leave-out <column>", "Spark: do not count this column; may be repeated", collect)
    .option(
      "--max-patterns <count>",
      "Spark: past this many patterns, compute the scores there",
      numberIn(1, 1e7, true),
    )
    .action(score);

  engineCommand("check", "check the recipe's rules; exit with 1 when one fails or there are no rows")
    .option("--violations <file>", "list each row that breaks a rule; the extension sets the format")
    .option("--junit <file>", "write a JUnit report, with a test case for each rule")
    .option("--after-steps", "check what the recipe's steps leave, in place of the file")
    .action(check);

  dataCommand("suggest", "find what seems wrong with the values, with no rules, and offer fixes")
    .option("--cells <file>", "list each suspected cell; the extension sets the format")
    .option("--out <recipe>", "write the recipe with the fixes of all likely problems")
    .action(suggest);

  dataCommand("profile", "describe each column's values, and where the gaps are").action(profile);

  recipeCommand("compare", "say what changed between two deliveries, and why the score did")
    .argument("<old>", "the earlier delivery: a data file, a folder, a summary, a link, or - for standard input")
    .argument("<new>", "the later one")
    .option("--key <column>", "match the rows by this column; may be repeated (default: the recipe's key)", collect)
    .option("--changes <file>", "list the added, removed and changed rows; the extension sets the format")
    .option("--max-drop <share>", "exit with 1 when the score fell by more than this", numberIn(0, 1, false))
    .option("--html <file>", "write a report to send")
    .action(compare);

  engineCommand("clean", "run the recipe's steps and write the result")
    .requiredOption("--out <file>", "where the kept rows go; the extension sets the format")
    .option("--rejected <file>", "where the dropped rows go")
    .option("--changes <file>", "where the log of filled cells goes")
    .option("--blank-missing", "write missing values such as N/A as empty cells (default in a conversion)")
    .option("--no-blank-missing", "keep their text (default in the file's own format)")
    .option("--overwrite", "Spark: replace a folder of part files at --out or --rejected")
    .action(clean);

  dataCommand("backtest", "hide known cells, fill them by each method, and compare the errors")
    .requiredOption("--column <name>", "the column to test on")
    .option("--by <column>", "a column to group by; may be repeated", collect)
    .option("--order-by <column>", "the order for previous and linear, which compete only with it")
    .action(backtest);

  dataCommand("audit", "judge each period; exit with 1 when one fails")
    .option(...AS_OF)
    .action(audit);

  dataCommand("publish", "add a delivery to a folder, and publish the periods that pass")
    .requiredOption("--to <folder>", "the folder; readers use its published/")
    .option(...AS_OF)
    .option("--replace", "restate the delivery's periods instead of adding to them")
    .option("--shrink <period>", "let --replace leave this period under a tenth of its rows; may be repeated", collect)
    .option("--accept <period>", "release a held period or stray by hand; may be repeated", collect)
    .option("--add-columns", "accept a delivery that has more columns than the folder")
    .action(publish);

  dataCommand("report", "write a report to forward: a verdict on one page, and then the detail")
    .option("--html <file>", "where the report goes; without it, only the verdict is printed")
    .option("--title <text>", "the report's heading (default: the name of the data)")
    .option("--after-steps", "describe what the recipe's steps leave, in place of the file")
    .option("--values", "quote examples of wrong values")
    .option("--metadata <file>", "Socrata, CKAN, DCAT or Frictionless metadata")
    .option("--open-data", "add the open-data metrics (default when there is metadata)")
    .option("--no-open-data", "leave them out")
    .option(...AS_OF)
    .action(report);

  dataCommand("scorecard", "score open data sets on traceability, completeness and compliance")
    .option(
      "--metadata <file>",
      "Socrata, CKAN, DCAT or Frictionless metadata; repeat it in the order of the files",
      collect,
    )
    .option("--html <file>", "write a report to send")
    .option("--values", "quote examples of wrong values in the report")
    .option("--min-overall <share>", "exit with 1 when a data set scores under this", numberIn(0, 1, false))
    .action(scorecard);

  // Not Commander's default command, which would take a mistyped command for an argument.
  const first = process.argv[2];
  if (first === undefined || /^--(port|no-open)/.test(first)) process.argv.splice(2, 0, "serve");
  return program;
}
