import { LacunaError } from "../../core/errors.ts";
import { refusal } from "../../spark/sql.ts";
import type { RunOptions } from "./prepare.ts";

const SPARK_ONLY = ["master", "conf", "singleLine", "maxPatterns", "leaveOut", "overwrite"];
const LOCAL_ONLY = ["by", "changes"];

const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

/** Throws for an option of the other engine, which would else be passed over in silence. */
export function usesSpark(options: RunOptions): boolean {
  const onSpark = options.engine === "spark" || options.printSql === true || options.table !== undefined;
  if (options.table !== undefined && options.engine === "local")
    throw new LacunaError("bad-usage", "--table needs --engine spark.");
  const stray = (onSpark ? LOCAL_ONLY : SPARK_ONLY).find((key) => key in options);
  if (stray === undefined) return onSpark;
  throw onSpark
    ? refusal(flagOf(stray), "Leave it out, or run without Spark.")
    : new LacunaError("bad-usage", `${flagOf(stray)} needs --engine spark.`);
}
