import { DAY_OR_MONTH_FIRST } from "../../core/values/date.ts";
import { LAST_TIME, UNBOUNDED, type ValueReading } from "../../core/values/reading.ts";
import { DAY_MS, EXCEL_DAYS_TO_1970 } from "../../core/values/time-units.ts";
import { type DateFormat, orderOf } from "../../core/values/types.ts";
import { quoted } from "../../core/wording.ts";
import { demand, double, letting, literal, literals } from "../sql.ts";
import { plainTimeSql, writtenDateSql } from "./date.ts";
import { writtenNumberSql } from "./number.ts";
import { JS_SPACES, matchesSql } from "./regex.ts";

/** As JavaScript's `trim` does it, which leaves invisible characters. */
export const spaceTrimmed = (text: string): string =>
  `regexp_replace(${text}, ${literal(`^[${JS_SPACES}]++|(?<![${JS_SPACES}])[${JS_SPACES}]++\\z`)}, '')`;

export interface SqlReading extends ValueReading {
  /** No sample has shown this column. So any unit fits, and a date whose order nothing gives ends the job. */
  unseen?: { column: string; lacksOrder: boolean };
}

/** True, or else it ends the job. */
function hasKnownOrder(text: string, column: string): string {
  const message = `The order of day and month in ${quoted(column)} is not known. Give the column a "dateFormat" in the recipe. It holds `;
  return demand(`NOT coalesce(${matchesSql(text, DAY_OR_MONTH_FIRST)}, false)`, literal(message), text);
}

const COUNTED_TIMES: Partial<Record<DateFormat, (count: string) => string>> = {
  "epoch-seconds": (seconds) => `${seconds} * 1000`,
  "epoch-millis": (milliseconds) => milliseconds,
  "excel-serial": (days) =>
    `double(floor((least(greatest(${days}, -1e9D), 1e9D) - ${EXCEL_DAYS_TO_1970}) * ${DAY_MS} + 0.5D))`,
};

function timeSql(text: string, { dateFormat, centuryStart, decimal, unseen }: SqlReading): string {
  const written = letting(
    "moment",
    writtenDateSql(
      unseen?.lacksOrder ? `if(${hasKnownOrder(text, unseen.column)}, ${text}, NULL)` : text,
      orderOf(dateFormat),
      centuryStart,
    ),
    "double(moment.wall_time - 60000 * coalesce(moment.east, 0))",
  );
  const time = `coalesce(${plainTimeSql(text, unseen?.lacksOrder ? "year-first" : orderOf(dateFormat))},\n    ${written})`;
  const counted = COUNTED_TIMES[dateFormat]?.("amount.value");
  if (!counted) return time;
  return letting(
    "amount",
    writtenNumberSql(text, decimal),
    `CASE WHEN amount IS NULL THEN ${time}\n    WHEN abs(${counted}) <= ${double(LAST_TIME)} THEN ${counted} END`,
  );
}

function numberSql(text: string, { type, decimal, prefix, suffix, unseen }: SqlReading): string {
  const isWhole = type === "integer";
  const isPlain = matchesSql(text, new RegExp(`^-?\\d{1,30}${isWhole ? "" : `([${decimal}]\\d{1,30})?`}$`));
  const fits = unseen
    ? "true"
    : `${spaceTrimmed("amount.prefix || amount.suffix")} IN (${literals([...new Set(["", (prefix + suffix).trim()])])})`;
  const written = letting(
    "amount",
    writtenNumberSql(text, decimal),
    `if(${fits}${isWhole ? " AND amount.value % 1 = 0" : ""}, amount.value, NULL)`,
  );
  return `CASE WHEN ${isPlain} OR ${text} IN (${literals([...UNBOUNDED.keys()])})
    THEN try_cast(${decimal === "." ? text : `replace(${text}, ',', '.')`} AS DOUBLE)\n    ELSE ${written} END`;
}

/**
 * As `valueOf` reads trimmed text: a DOUBLE, which for a date is milliseconds, or NULL where the text does not fit. It
 * may be NaN, which Spark puts above every number. `text` is spelled several times, so it should be short.
 */
export function valueSql(text: string, reading: SqlReading): string {
  if (reading.type === "text") return "0D";
  if (reading.type === "boolean")
    return `CASE WHEN ${matchesSql(text, /^(true|yes|[ty1])$/i)} THEN 1D WHEN ${matchesSql(text, /^(false|no|[fn0])$/i)} THEN 0D END`;
  return (reading.type === "date" ? timeSql : numberSql)(text, reading);
}
