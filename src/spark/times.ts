import { Zone } from "../core/audit/calendar.ts";
import { timeColumnsOf } from "../core/audit/time-columns.ts";
import type { AuditSettings, Recipe } from "../core/recipe/schema.ts";
import { EXCEL_DAYS_TO_1970 } from "../core/values/time-units.ts";
import { isPresent, type SqlColumn } from "./cells.ts";
import { literal, trimmed } from "./sql.ts";

const MINUTES = String.raw`:[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?`;
const HALF_DAY = String.raw`(\s?[AaPp]\.?\s?[Mm]\.?)?`;
const HOUR = String.raw`(?:[01]?\d|2[0-3])`;
const ISO_INSTANT = String.raw`^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?(Z|[-+](0\d|1[0-7]):[0-5]\d)$`;
const SECONDS_BEFORE_OFFSET = String.raw`(?<=\d:\d\d):[0-5]\d([.,]\d{1,9})?`;
const COMPACT_MINUTES = String.raw`^(19|20)\d{6}([01]\d|2[0-3])([0-5]\d){1,2}$`;
const LAST_SECOND = 253_402_300_799;

const spelled = (seconds: string, format: string): string =>
  `if(abs(${seconds}) <= ${LAST_SECOND}, date_format(timestamp_seconds(${seconds}), ${literal(format)}), '')`;

/**
 * A row's time, made as coarse as the audit allows so that few distinct texts leave Spark. Reading those texts is left
 * to the core, which knows every spelling, and so both engines put a row in the same period.
 */
export function timeKey(columns: readonly SqlColumn[], recipe: Recipe, audit: AuditSettings): string {
  const { column, timeColumn, dateFormat } = timeColumnsOf(
    recipe,
    audit,
    columns.filter(({ vanished }) => !vanished).map(({ name }) => name),
  );
  const zone = new Zone(audit.timeZone).name;
  const isHourly = audit.every === "hour";
  const text = trimmed(columns[column]!.text);
  const toHour = (clock: string): string =>
    `regexp_replace(${clock}, ${literal(`(^|T|\\s)(${HOUR})${MINUTES}${HALF_DAY}$`)}, '$1$2:00$3')`;
  if (timeColumn !== undefined) {
    const clock = columns[timeColumn]!;
    return `if(${isPresent(columns[column]!.state)} AND ${isPresent(clock.state)}, ${text} || '\\t' || ${toHour(trimmed(clock.text))}, '')`;
  }
  const ofInstant = (seconds: string): string => {
    const wall = `unix_seconds(from_utc_timestamp(timestamp_seconds(least(greatest(${seconds}, -${LAST_SECOND}), ${LAST_SECOND})), ${literal(zone)}))`;
    return isHourly
      ? spelled(`(${seconds} - pmod(${wall}, 3600))`, "yyyy-MM-dd'T'HH:mm'Z'")
      : `if(abs(${seconds}) <= ${LAST_SECOND}, ${spelled(wall, "yyyy-MM-dd")}, '')`;
  };
  const number = `CAST(${text} AS DOUBLE)`;
  const counted = {
    "epoch-seconds": ofInstant(`floor(${number})`),
    "epoch-millis": ofInstant(`floor(${number} / 1000)`),
    "excel-serial": spelled(
      `floor(round((${number} - ${EXCEL_DAYS_TO_1970}) * 86400000) / 1000)`,
      isHourly ? "yyyy-MM-dd HH:'00'" : "yyyy-MM-dd",
    ),
  }[dateFormat as string];
  const wall = isHourly
    ? toHour(text)
    : `regexp_replace(${toHour(text)}, ${literal(`(T|,?\\s+)((0?\\d|1[0-2]):00${HALF_DAY}|${HOUR}:00)$`)}, '')`;
  return [
    `CASE WHEN NOT ${isPresent(columns[column]!.state)} THEN ''`,
    ...(counted
      ? [
          `WHEN ${text} RLIKE ${literal(String.raw`^-?\d{1,13}(\.\d+)?$`)} AND abs(${number}) < ${dateFormat === "excel-serial" ? "1e7" : "1e14"} THEN ${counted}`,
        ]
      : [`WHEN ${text} RLIKE ${literal(COMPACT_MINUTES)} THEN substring(${text}, 1, 10)`]),
    `WHEN ${text} RLIKE ${literal(ISO_INSTANT)} THEN coalesce(${ofInstant(`unix_seconds(try_cast(regexp_replace(${text}, '(?<=[T ]\\\\d\\\\d:\\\\d\\\\d)(?=[-+Z])', ':00') AS TIMESTAMP))`)}, '')`,
    `WHEN ${text} RLIKE '\\\\d\\\\d' THEN regexp_replace(${wall}, ${literal(SECONDS_BEFORE_OFFSET)}, '')`,
    "ELSE '' END",
  ].join("\n    ");
}
