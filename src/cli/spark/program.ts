import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { LacunaError } from "../../core/errors.ts";
import { quoted } from "../../core/wording.ts";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findSparkSql({ SPARK_HOME: home, PATH = "" } = process.env, platform = process.platform): string {
  const name = platform === "win32" ? "spark-sql.cmd" : "spark-sql";
  const found = (home ? [join(home, "bin")] : PATH.split(delimiter).filter(Boolean))
    .map((folder) => join(folder, name))
    .find(isProgram);
  if (found) return found;
  const seen = home ? `SPARK_HOME is ${home}, which has no bin/${name}` : `${name} is not on the PATH`;
  throw new LacunaError(
    "no-spark",
    `Spark was not found: ${seen}. Set SPARK_HOME to its folder, or use --print-sql and run that elsewhere.`,
  );
}

/** Spark's batch files hand their arguments through several shells, so no escape of these characters would last. */
function quotedForCmd(argument: string): string {
  if (!/["%!^&|<>\p{Cc}]/u.test(argument)) return `"${argument.replace(/\\+$/, "$&$&")}"`;
  throw new LacunaError(
    "bad-usage",
    `On Windows, ${quoted(argument)} cannot be passed to Spark, since the shell would act on any of " % ! ^ & | < >. Put such a setting in Spark's conf\\spark-defaults.conf.`,
  );
}

/** What to start. Only a shell can run a batch file. */
export function commandLine(program: string, args: readonly string[]): [string, string[]] {
  if (!program.endsWith(".cmd")) return [program, [...args]];
  const line = [program, ...args].map(quotedForCmd).join(" ");
  return [process.env["ComSpec"] ?? "cmd.exe", ["/d", "/s", "/c", `"${line}"`]];
}
