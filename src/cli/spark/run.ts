import { spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, rmSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { finished } from "node:stream/promises";
import { LacunaError, messageOf } from "../../core/errors.ts";
import { shortened } from "../../core/wording.ts";
import type { SparkJob } from "../../spark/job.ts";
import { needsSpark, OLDEST_SPARK } from "../../spark/settings.ts";
import { FAULT_PREFIX } from "../../spark/sql.ts";
import { beforeExit } from "../scratch.ts";
import { clearProgress, showStatus } from "../terminal.ts";
import { commandLine, findSparkSql } from "./program.ts";

export interface SparkOptions {
  master?: string | undefined;
  conf?: string[] | undefined;
  table?: string | undefined;
}

/** Patterns in Spark's log and what to say of each, the most telling first. */
const CAUSES: [RegExp, (found: RegExpExecArray) => string][] = [
  [
    new RegExp(`(?:\\[USER_RAISED_EXCEPTION\\]|RuntimeException:) ${FAULT_PREFIX}(.*?)(?: SQLSTATE.*)?$`, "m"),
    (found) => found[1]!,
  ],
  // Before 3.1, Spark cannot even run the check of its version.
  [/Undefined function: '(?:raise_error|version)'/, () => `${needsSpark(OLDEST_SPARK)}.`],
  [/Path does not exist: (.*?)\{([^,]*),.*_delta_lo/, (found) => `There is nothing at ${found[1]}${found[2]}.`],
  [
    /JAVA_HOME is not set|bin\/java: No such file/,
    () => "Spark needs Java, and found none. Install Java 17 or later, or set JAVA_HOME.",
  ],
  [/UnsupportedClassVersionError/, () => "This Java is too old for this Spark. Point JAVA_HOME to a newer one."],
  // Where a header need not match, Spark logs the same words as a warning.
  [
    /(?<!WARN CSVHeaderChecker: )CSV header does not conform[^]*?\n ?(Expected: .*)/,
    (found) => `A file's header does not have the recipe's columns in the recipe's order. ${found[1]}`,
  ],
  [
    /(?<!WARN CSVHeaderChecker: )Number of column in CSV header is not equal[^]*?\n ?(Header length.*)/,
    (found) => `A file's header has not as many columns as the recipe. ${found[1]}`,
  ],
  [/StackOverflowError/, () => "Spark ran out of stack. Split the recipe in two, or simplify its patterns."],
  [
    /OutOfMemoryError/,
    () => "Spark ran out of memory. Give it more with --conf spark.driver.memory=4g, or spark.executor.memory.",
  ],
  [/^(?:Caused by: [\w.$]+: )?(\[(?!FAILED_READ_FILE)[A-Z_.]+\] .*)$/m, (found) => found[1]!],
  [/^Error in query:\s+(.+)$/m, (found) => found[1]!],
  [
    /^(?:Caused by: |Exception in thread "main" )?[\w.$]+(?:Exception|Error): (?!Job aborted|Task failed)(.+)$/m,
    (found) => found[1]!,
  ],
  [/(\S.*)\s*$/, (found) => found[1]!],
];

/** A job that failed. Its script and log are kept in a temporary folder, which the message names. */
export class SparkFailure extends LacunaError {
  readonly removeLog: () => Promise<void>;

  constructor(cause: string, log: string) {
    super("spark-failed", `The Spark job failed. ${shortened(cause, 500)} The log is ${log}`);
    this.removeLog = () => rm(dirname(log), { recursive: true, force: true });
  }
}

/** Java takes the encoding of scripts and file names from the locale. */
function environment(properties: readonly string[]): NodeJS.ProcessEnv {
  const { LC_ALL, LC_CTYPE, LANG, SPARK_SUBMIT_OPTS = "" } = process.env;
  return {
    ...process.env,
    ...(!/utf-?8/i.test(LC_ALL || LC_CTYPE || LANG || "") && { LC_ALL: "C.UTF-8" }),
    // Spark's planner recurses through the steps, and a long recipe overflows the usual stack.
    SPARK_SUBMIT_OPTS: ["-Xss64m", SPARK_SUBMIT_OPTS, "-Dfile.encoding=UTF-8", ...properties].join(" ").trim(),
  };
}

/** Runs a job with the user's spark-sql. Its script and log are kept only when it fails. */
export async function runJob<T>(
  { sql, read }: SparkJob<T>,
  { master, conf = [], table }: SparkOptions,
  task: string,
): Promise<T> {
  const program = findSparkSql();
  const folder = await mkdtemp(join(tmpdir(), "lacuna-spark-"));
  const [script, logPath] = [join(folder, "job.sql"), join(folder, "spark.log")];
  await writeFile(script, sql);
  // The later of two values counts, so the user's come last. With no metastore, Spark leaves no files behind.
  const settings = [
    ...(table === undefined
      ? ["spark.sql.catalogImplementation=in-memory", `spark.sql.warehouse.dir=${join(folder, "warehouse")}`]
      : []),
    "spark.ui.showConsoleProgress=true",
    ...conf,
  ];
  const args = [
    ...(master ? ["--master", master] : []),
    "--name",
    "lacuna",
    ...settings.flatMap((each) => ["--conf", each]),
    "-S",
    "-f",
    script,
  ];
  const keepFolder = beforeExit(() => rmSync(folder, { recursive: true, force: true }));
  const child = spawn(...commandLine(program, args), {
    // Spark 3.3 opens a metastore all the same, by default in the working folder.
    env: environment(table === undefined ? [`"-Dderby.system.home=${folder.replace(/["\\]/g, "\\$&")}"`] : []),
    stdio: ["ignore", "pipe", "pipe"],
    windowsVerbatimArguments: true,
  });
  const forget = beforeExit(() => child.kill());
  const log = child.stderr.pipe(createWriteStream(logPath));
  showStatus(`${task}: starting Spark`);
  child.stderr.on("data", (chunk: Buffer) => {
    const [, stage, done, all] = /\[Stage (\d+):[^(]*\((\d+) \+ \d+\) \/ (\d+)\]/.exec(chunk.toString()) ?? [];
    if (stage) showStatus(`${task}: stage ${stage}, ${done} of ${all} tasks`);
  });
  const output: string[] = [];
  createInterface(child.stdout).on("line", (line) => output.push(line));
  const [status, signal] = await once(child, "close").catch((error: unknown) => {
    throw new LacunaError("no-spark", `${program} could not be started: ${messageOf(error)}.`);
  });
  forget();
  keepFolder();
  clearProgress();
  await finished(log);
  if (status === 0) {
    await rm(folder, { recursive: true, force: true });
    return read(output);
  }
  const text = await readFile(logPath, "utf8");
  const cause = signal
    ? `It was ended by ${signal}.`
    : CAUSES.flatMap(([pattern, describe]) => [pattern.exec(text)].filter((found) => found !== null).map(describe))[0];
  throw new SparkFailure(cause ?? `Its exit status was ${status}.`, logPath);
}
