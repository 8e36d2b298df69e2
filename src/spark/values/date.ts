import { USUAL_CENTURY_START } from "../../core/values/century.ts";
import * as dates from "../../core/values/date.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import { ZONE_OFFSETS } from "../../core/values/zone-names.ts";
import { letting, literal } from "../sql.ts";
import { groupsSql, MARK, matchesSql, ownPattern, replacedSql } from "./regex.ts";

// The core's patterns, applied in the core's order. A test on Spark holds the two readings equal.

type Rewrite = readonly [pattern: RegExp, replacement: string];

const rewritten = (text: string, rewrites: readonly Rewrite[]): string =>
  rewrites.reduce((inner, [pattern, replacement]) => replacedSql(`${inner}\n     `, pattern, replacement), text);

const guarded = (guard: RegExp, { source, flags }: RegExp): RegExp => new RegExp(guard.source + source, flags);

/** Empty text counts as 0. */
export const wholeSql = (digits: string): string => `bigint('0' || ${digits})`;

/** Days since 1970, or NULL for a day that does not exist. */
export const daySql = (year: string, month: string, day: string): string =>
  `unix_date(try_cast(concat_ws('-', lpad(${year}, 4, '0'), string(${month}), string(${day})) AS DATE))`;

/** Puts the day first and a time with colons after it. The mark stands where minutes or seconds may be left out. */
function usualSpelling(order: dates.DateOrder): Rewrite[] {
  const withColons = `$1T$2:${MARK}$3:${MARK}$4`;
  return [
    [/^(\d{6,})\.0$/, "$1"],
    order === "year-first" ? [/^(\d\d)(\d\d)(\d\d)$/, "$1-$2-$3"] : [/^((?:1[89]|20)\d\d)(\d\d)$/, "$1-$2"],
    [guarded(/^(?!.*:)/, dates.BASIC_TIME), withColons],
    [dates.COMPACT_TIME, withColons],
    [new RegExp(`${MARK}(?!\\d)`), "00"],
    [new RegExp(MARK), ""],
    [dates.YEAR_AFTER_TIME, "$1 $2 $4 $3"],
  ];
}

const as = (...parts: string[]): string => parts.join(MARK);

/** Respells a day as its year, month and day between marks. After that, no later pattern matches it. */
function daySpelling(order: dates.DateOrder): Rewrite[] {
  const isYearFirst = order === "year-first";
  const shortYearFirst: Rewrite = [new RegExp(`^${as("(\\d\\d)", "(.*)", "(\\d\\d)")}$`), as("$3", "$2", "$1")];
  return [
    [dates.YEAR_FIRST, as("$1", "$3", "$4")],
    // 1.2.10 is a version number.
    [/^(\d\.\d\d?|\d\d\.\d)\.\d\d\.?$/, ""],
    [
      isYearFirst ? guarded(/^(?=\d\d\D.*\D\d\d\.?$)/, dates.YEAR_LAST) : dates.YEAR_LAST,
      order === "month-first" ? as("$4", "$1", "$3") : as("$4", "$3", "$1"),
    ],
    [dates.COMPACT_DAY, as("$1", "$2", "$3")],
    [dates.YEAR_MONTH, as("$1", "$2", "1")],
    [dates.ISO_WEEK, as("$1", "W$2", "$3")],
    [dates.DAY_NAME_YEAR, as("$3", "$2", "$1")],
    [dates.NAME_DAY_YEAR, as("$3", "$1", "$2")],
    [dates.YEAR_NAME_DAY, as("$1", "$2", "$3")],
    [dates.NAME_YEAR, as("$2", "$1", "1")],
    ...(isYearFirst ? [shortYearFirst] : []),
  ];
}

function daysSql(text: string, order: dates.DateOrder, centuryStart: number): string {
  const year = `if(length(ymd[0]) = 2, string(${centuryStart} + pmod(int(ymd[0]) - ${centuryStart}, 100)), ymd[0])`;
  const names = dates.MONTHS.map((name, at) => `\n      WHEN ${matchesSql("lower(ymd[1])", name)} THEN ${at + 1}`);
  const month = `CASE WHEN ymd[1] RLIKE '^[0-9]' THEN int(ymd[1])${names.join("")} ELSE 0 END`;
  // A week belongs to the year of its Thursday.
  const ofWeek = letting(
    "thursday",
    "date_add(next_day(make_date(int(ymd[0]) - 1, 12, 31), 'THU'), 7 * int(substring(ymd[1], 2)) - 7)",
    `if(year(thursday) = int(ymd[0]), unix_date(thursday) - 4 + greatest(1, int('0' || ymd[2])), NULL)`,
  );
  return letting(
    "ymd",
    `split(${rewritten(text, daySpelling(order))}, ${literal(MARK)})`,
    `CASE WHEN size(ymd) <> 3 THEN NULL WHEN ymd[1] RLIKE '^W[0-9]' THEN ${ofWeek}\n    ELSE ${daySql(year, month, "ymd[2]")} END`,
  );
}

const [HOURS, MINUTES, SECONDS] = [0, 1, 2].map((at) => wholeSql(`clock[${at}]`));
const [ZONE_HOURS, ZONE_MINUTES] = [7, 8].map((at) => wholeSql(`clock[${at}]`));
const HALF = "lower(clock[4])";
const HOUR = `CASE ${HALF} WHEN '' THEN ${HOURS} WHEN 'p' THEN ${HOURS} % 12 + 12 ELSE ${HOURS} % 12 END`;
const TIME = `((${HOUR} * 60 + ${MINUTES}) * 60 + ${SECONDS}) * 1000 + int(rpad(clock[3], 3, '0'))`;
const LAST_HOUR = `CASE ${HALF} WHEN '' THEN if(found.millis = ${DAY_MS}, 24, 23) WHEN 'p' THEN 23 ELSE 12 END`;
const NAMED_OFFSET = `try_element_at(str_to_map('${[...ZONE_OFFSETS].map((zone) => zone.join(":")).join(",")}'), upper(clock[5]))`;
const OFFSET = `CASE clock[6] WHEN '' THEN int(${NAMED_OFFSET}) ELSE int(clock[6] || '1') * (60 * ${ZONE_HOURS} + ${ZONE_MINUTES}) END`;
const EXISTS = `found.days IS NOT NULL AND ${HOURS} <= ${LAST_HOUR} AND ${MINUTES} < 60 AND ${SECONDS} <= 60
      AND ${ZONE_HOURS} < 24 AND ${ZONE_MINUTES} < 60 AND (clock[5] = '' OR found.east IS NOT NULL)`;

/**
 * As `readKnownDate` reads trimmed text: NULL, or a struct of `wall_time` in milliseconds, `east` in minutes or NULL
 * where it names no zone, and `has_time`.
 */
export const writtenDateSql = (text: string, order: dates.DateOrder, centuryStart = USUAL_CENTURY_START): string =>
  letting(
    "usual",
    rewritten(
      `if(length(${text}) > ${dates.LONGEST_DATE} OR contains(${text}, ${literal(MARK)}), '', ${text})`,
      usualSpelling(order),
    ),
    letting(
      "clock",
      groupsSql("usual", dates.TIME_AT_END, [1, 2, 3, 4, 5, 6, 7, 8, 9]),
      letting(
        "found",
        `named_struct('days', ${daysSql(replacedSql("usual", dates.TIME_AT_END, ""), order, centuryStart)},\n    'millis', ${TIME},\n    'east', ${OFFSET})`,
        `if(${EXISTS},\n      named_struct('wall_time', found.days * ${DAY_MS}L + found.millis, 'east', found.east, 'has_time', clock[0] <> ''), NULL)`,
      ),
    ),
  );

const PLAIN_TIME =
  /^\d{4}-\d\d?-\d\d?(?:[T ](?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?(?:Z|[-+](?:0\d|1[0-4]):[0-5]\d)?)?)?$/;

/** The commonest spellings as milliseconds, by Spark's own cast, which is far quicker. NULL for any other text. */
export function plainTimeSql(text: string, order: dates.DateOrder): string {
  const yearFirst = { "day-first": "$4-$3-$1", "month-first": "$4-$1-$3", "year-first": undefined }[order];
  const iso = yearFirst ? replacedSql(text, /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?= |$)/, yearFirst) : text;
  return `double(unix_millis(try_cast(regexp_extract(${iso}, ${literal(ownPattern(PLAIN_TIME).source)}, 0) AS TIMESTAMP)))`;
}
