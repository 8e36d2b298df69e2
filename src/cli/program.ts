import { existsSync } from "node:fs";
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
import { serve } from "./commands/serve.ts";
import { suggest } from "./commands/suggest.ts";
import { printable } from "./terminal.ts";

const INTRODUCTION =
  "Lacuna finds the missing, invalid and suspect values in a table, repairs them, and checks each new delivery. " +
  "It reads CSV, JSON, Parquet and Excel files. With no command, it opens the workbench in your browser.";

const OVERVIEW = `
Examples:
  $ lacuna                                           open the workbench
  $ lacuna suggest sales.csv --out fixes.json        find problems
  $ lacuna clean sales.csv --recipe fixes.json --out clean.csv

A recipe is a JSON file of read settings, weights, rules and repair steps. The
workbench, \`lacuna init\` and \`lacuna suggest --out\` each write one.

The exit status is 0 when done, 1 when the data failed a check, and 2 when the
input or an option was wrong. \`lacuna COMMAND --help\` lists a command's options.`;

const FILES = "data files or folders, links to files or Socrata data sets, or - for standard input";
const AS_OF = ["--as-of <time>", "judge the periods as they stood at this ISO time (default: now)"] as const;
const METADATA = "a file of Socrata, CKAN, DCAT or Frictionless metadata";
const BY_EXTENSION = "its extension sets the format";

function numberIn(min: number, max: number, kind: string): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max && (kind === "share" || Number.isInteger(value))) return value;
    const range = max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a ${kind} ${range}${kind === "share" ? ", such as 0.9 for 90%" : ""}.`);
  };
}

const share = numberIn(0, 1, "share");
const wholeNumber = (min: number, max: number) => numberIn(min, max, "whole number");
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Prints Commander's errors as ours are printed: in one line, which ends with what to do. */
function withPlainErrors(command: Command, advice: string): Command {
  return command.configureOutput({
    outputError(text, write) {
      const fault = text.replace(/^error: |\.?\n$/g, "").replace(/\n\((.*)\)$/, ". $1");
      write(`lacuna: ${printable(fault)}${fault.endsWith("?") ? "" : "."} ${advice}\n`);
    },
  });
}

function addCommand(program: Command, name: string, summary: string, description: string, example: string): Command {
  const command = program
    .command(name)
    .summary(summary)
    .description(description)
    .addHelpText("after", `\nExample:\n  $ lacuna ${name} ${example}`);
  return withPlainErrors(command, `See \`lacuna ${name} --help\`.`);
}

/** Added after a command's own options, so that its help lists those first. */
const withRecipeOptions = (command: Command): Command =>
  command
    .optionsGroup("Common options:")
    .option("--recipe <file>", "a recipe, as the workbench or `lacuna init` writes it")
    .option("--context <name>", "which of the recipe's sets of weights to use (default: the first)")
    .option("--json", "print the result as JSON")
    .addOption(
      new Option("--app-token <token>", "a token for the first Socrata portal among the links").env("LACUNA_APP_TOKEN"),
    )
    .helpOption("-h, --help", "show this help");

const withFiles = (command: Command): Command => withRecipeOptions(command).argument("<file...>", FILES);

const withFilesOrTable = (command: Command): Command =>
  withRecipeOptions(command)
    .argument("[file...]", FILES)
    .optionsGroup("Spark options:")
    .option("--table <name>", "read this table of Spark's catalogue, in place of a file")
    .option("--master <url>", "Spark's master, such as local[4] or yarn")
    .option("--conf <key=value>", "a Spark setting; may be repeated", collect)
    .hook("preAction", () => {
      const [hasFile, hasTable] = [command.args.length > 0, "table" in command.opts()];
      if (hasFile === hasTable)
        command.error(hasFile ? "give a file or --table, not both" : "missing required argument 'file'");
    });

/** For a command that can run on Spark. Options that are added after this are listed among Spark's. */
const withEngines = (command: Command): Command =>
  withFilesOrTable(command)
    .addOption(
      new Option("--engine <name>", "where to run; Spark also reads a cluster's URIs").choices(["local", "spark"]),
    )
    .option("--print-sql", "print the Spark SQL, and run nothing")
    .option(
      "--single-line",
      "promise that no cell holds a line break, so that Spark can split a CSV file between tasks",
    );

function addLookingCommands(program: Command): void {
  program.commandsGroup("Look at data:");
  addCommand(
    program,
    "serve",
    "open the workbench (the default)",
    "Serves the workbench on this machine, and opens it in your browser. Your data stays in the browser.",
    "--port 8080 --no-open",
  )
    .option("--port <number>", "the port; 0 takes any free one (default: 4517)", wholeNumber(0, 65_535))
    .option("--no-open", "do not open a browser")
    .action(serve);

  withFiles(
    addCommand(
      program,
      "preview",
      "show how a file is read",
      "Shows the format, encoding and delimiter that were detected, and the first rows.",
      "sales.csv -n 5",
    ).option("-n, --rows <count>", "how many rows to show", wholeNumber(0, Infinity), 10),
  ).action(preview);

  withEngines(
    addCommand(
      program,
      "score",
      "measure how complete and valid a table is",
      "Scores the data as it is, before any repair step. A row's score is the weighted share of its cells that are present and break no rule.",
      "sales.csv --min-score 0.95",
    )
      .option("--min-score <share>", "exit with 1 when the mean score is under this, from 0 to 1", share)
      .option("--by <column>", "also score the rows of each value of this column")
      .option("--summary <file>", "save the counts of gaps, without the rows, as a file that the workbench opens"),
  )
    .option("--leave-out <column>", "do not count this column; may be repeated", collect)
    .option(
      "--max-patterns <count>",
      "with more patterns of gaps than this, compute the scores in Spark",
      wholeNumber(1, 1e7),
    )
    .action(score);

  withFiles(
    addCommand(
      program,
      "profile",
      "describe each column and its gaps",
      "Lists each column's type, counts and range, and says which values tend to be missing together.",
      "sales.csv",
    ),
  ).action(profile);
}

function addRepairingCommands(program: Command): void {
  program.commandsGroup("Repair data:");
  withFilesOrTable(
    addCommand(
      program,
      "init",
      "print a recipe to start from",
      "Prints a recipe that lists the data's columns, with their types and the texts that count as missing.",
      "sales.csv --rules > recipe.json",
    ).option("--rules", "add the rules that this data meets, with room for the next delivery"),
  ).action(init);

  withFiles(
    addCommand(
      program,
      "suggest",
      "find problems, and offer fixes",
      "Finds typos, stray spaces, disguised gaps, mixed formats, outliers and duplicates. It needs no rules, and changes no data.",
      "sales.csv --out fixes.json",
    )
      .option("--out <recipe>", "write a recipe that fixes all likely problems")
      .option("--cells <file>", `list each suspected cell in this file; ${BY_EXTENSION}`),
  ).action(suggest);

  withEngines(
    addCommand(
      program,
      "clean",
      "run a recipe's steps, and write the result",
      "Runs the recipe's repair steps, and writes the rows that remain. Without a recipe, it copies or converts the data.",
      "sales.csv --recipe fixes.json --out clean.parquet",
    )
      .requiredOption("--out <file>", `write the kept rows to this file; ${BY_EXTENSION}`)
      .option("--rejected <file>", "write the dropped rows to this file")
      .option("--changes <file>", "list each changed or filled cell in this file")
      .option("--blank-missing", "write missing values such as N/A as empty cells (the default in a conversion)")
      .option("--no-blank-missing", "keep their text (the default in the data's own format)"),
  )
    .option("--overwrite", "replace a folder of part files at --out or --rejected")
    .action(clean);

  withFiles(
    addCommand(
      program,
      "backtest",
      "find the best way to fill a column",
      "Hides known cells of a column, fills them by each method, and compares the errors.",
      "sales.csv --column price --by product",
    )
      .requiredOption("--column <name>", "the column to test on")
      .option("--by <column>", "fill within the groups of this column; may be repeated", collect)
      .option("--order-by <column>", "order the rows by this column, and also try the methods previous and linear"),
  ).action(backtest);
}

function addCheckingCommands(program: Command): void {
  program.commandsGroup("Check deliveries:");
  withEngines(
    addCommand(
      program,
      "check",
      "check a recipe's rules",
      "Checks the recipe's rules, and exits with 1 when one fails or there are no rows.",
      "sales.csv --recipe recipe.json --violations wrong.csv",
    )
      .option("--violations <file>", `list each row that breaks a rule in this file; ${BY_EXTENSION}`)
      .option("--junit <file>", "write a JUnit report, with a test case for each rule")
      .option("--after-steps", "check the data as the recipe's steps leave it"),
  ).action(check);

  withRecipeOptions(
    addCommand(
      program,
      "compare",
      "say what changed between two deliveries",
      "Says what changed between two deliveries of a table, and which columns moved the score.",
      "march.csv april.csv --key order_id --changes diff.csv",
    )
      .argument("<old>", "the earlier delivery: a data file, a folder, a summary, a link, or - for standard input")
      .argument("<new>", "the later delivery")
      .option("--key <column>", "match the rows by this column; may be repeated (default: the recipe's key)", collect)
      .option("--changes <file>", `list the added, removed and changed rows in this file; ${BY_EXTENSION}`)
      .option("--max-drop <share>", "exit with 1 when the score fell by more than this, from 0 to 1", share)
      .option("--html <file>", "write the comparison as a web page"),
  ).action(compare);

  withFiles(
    addCommand(
      program,
      "audit",
      "find the days on which rows are missing",
      'Counts and scores the rows of each hour, day, week or month, as the recipe\'s "audit" section says. It exits with 1 when a period is empty, has an unusual number of rows or scores too low.',
      "sales.csv --recipe recipe.json",
    ).option(...AS_OF),
  ).action(audit);

  withFiles(
    addCommand(
      program,
      "publish",
      "release the periods that pass the audit",
      "Adds a delivery to a folder, with a file for each period. Periods that pass the recipe's audit are cleaned and go to published/, and the others wait in held/.",
      "sales.csv --recipe recipe.json --to lake",
    )
      .requiredOption("--to <folder>", "the folder, which is created if need be")
      .option(...AS_OF)
      .option("--replace", "replace the rows of the delivery's periods, in place of adding to them")
      .option(
        "--shrink <period>",
        "let --replace leave this period with under a tenth of its rows; may be repeated",
        collect,
      )
      .option("--accept <period>", "publish this period although it is held; may be repeated", collect)
      .option("--add-columns", "accept a delivery that has more columns than the folder"),
  ).action(publish);
}

function addReportingCommands(program: Command): void {
  program.commandsGroup("Write reports:");
  withFiles(
    addCommand(
      program,
      "report",
      "write a quality report to pass on",
      "Prints a verdict on the data. With --html, it writes a report: one page for a manager, and then the detail.",
      "sales.csv --html report.html",
    )
      .option("--html <file>", "write the report as a web page")
      .option("--title <text>", "the report's heading (default: the name of the data)")
      .option("--after-steps", "describe the data as the recipe's steps leave it")
      .option("--values", "quote examples of wrong values")
      .option("--metadata <file>", METADATA)
      .option("--open-data", "add the open-data metrics (the default when there is metadata)")
      .option("--no-open-data", "leave the open-data metrics out")
      .option(...AS_OF),
  ).action(report);

  withFiles(
    addCommand(
      program,
      "scorecard",
      "score open data sets side by side",
      "Scores each open data set on traceability, completeness and compliance, and lists what its publisher should fix.",
      "contracts.csv --metadata datapackage.json",
    )
      .option("--metadata <file>", `${METADATA}; repeat it in the order of the data files`, collect)
      .option("--html <file>", "write the scorecard as a web page")
      .option("--values", "quote examples of wrong values")
      .option("--min-overall <share>", "exit with 1 when a data set scores under this, from 0 to 1", share),
  ).action(scorecard);
}

/** `advice` follows the message about an unknown command or option. */
export function makeProgram(advice = "See `lacuna --help`."): Command {
  const program = withPlainErrors(new Command("lacuna"), advice)
    .description(INTRODUCTION)
    .version(manifest.version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", OVERVIEW)
    .exitOverride();
  for (const add of [addLookingCommands, addRepairingCommands, addCheckingCommands, addReportingCommands]) add(program);
  program.commandsGroup("Other commands:").helpCommand("help [command]", "show a command's help");
  return program;
}

/** Runs the command that these arguments name. A wrong argument is printed, and thrown as a `CommanderError`. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const [first] = args;
  const advice =
    first !== undefined && existsSync(first)
      ? "Put a command before the file, as in `lacuna score FILE`, or run `lacuna` and drop the file on the page."
      : undefined;

  // Not Commander's default command, which would take a mistyped command for an argument.
  const serves = first === undefined || /^--(port|no-open)/.test(first);
  await makeProgram(advice).parseAsync(serves ? ["serve", ...args] : args, { from: "user" });
}
