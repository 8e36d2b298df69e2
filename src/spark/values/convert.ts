import type { Conversion } from "../../core/values/convert.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import { isCounted, orderOf } from "../../core/values/types.ts";
import { letting, literal, literals } from "../sql.ts";
import { writtenDateSql } from "./date.ts";
import { writtenNumberSql } from "./number.ts";
import { spaceTrimmed, valueSql } from "./reading.ts";
import { matchesSql, replacedSql } from "./regex.ts";

/** Works on the digits, so none is lost however many there are. */
function plainNumber(text: string, { decimal, prefix, suffix }: ValueReading): string {
  const isPlain = matchesSql(text, new RegExp(`^(0|-?[1-9]\\d{0,29})([${decimal}]\\d{1,30})?$`));
  const fits = `${spaceTrimmed("amount.prefix || amount.suffix")} IN (${literals(["", (prefix + suffix).trim()])})`;
  const plain = letting(
    "digits",
    // A unit such as m2 has a digit of its own.
    replacedSql(text, /m[23]|[eE][-+]?\d+|\D/, ""),
    `concat(if(amount.value < 0, '-', ''),
      coalesce(nullif(trim(LEADING '0' FROM left(digits, length(digits) - amount.decimals)), ''), '0'),
      if(amount.decimals > 0, '.', ''), right(digits, amount.decimals), regexp_extract(${text}, '[eE][-+]?[0-9]+', 0))`,
  );
  const written = letting("amount", writtenNumberSql(text, decimal), `if(${fits}, ${plain}, NULL)`);
  return `if(${isPlain}, replace(${text}, ',', '.'),\n    ${written})`;
}

/** Milliseconds since 1970, in a pattern of Spark's. */
export const timeText = (time: string, pattern: string): string =>
  `date_format(timestamp_millis(${time}), ${literal(pattern)})`;

/** As `isoText`. */
const isoSql = (time: string, hasTime: string): string =>
  `if(${hasTime}, replace(${timeText(time, "yyyy-MM-dd'T'HH:mm:ss.SSS")}, '.000', ''), ${timeText(time, "yyyy-MM-dd")})`;

const OFFSET = `CASE WHEN moment.east IS NULL THEN '' WHEN moment.east = 0 THEN 'Z'
      ELSE if(moment.east < 0, '-', '+') || ${timeText("60000L * abs(moment.east)", "HH:mm")} END`;

/** A time keeps its offset and all digits of its fraction. */
function isoDate(text: string, reading: ValueReading): string {
  const { dateFormat, centuryStart, decimal } = reading;
  const fraction = `regexp_extract(${text}, ':[0-9]{2}:[0-9]{2}[.,]([0-9]+)', 1)`;
  const spelled = letting(
    "moment",
    writtenDateSql(text, orderOf(dateFormat), centuryStart),
    `if(${fraction} = '', ${isoSql("moment.wall_time", "moment.has_time")},
      ${timeText("moment.wall_time", "yyyy-MM-dd'T'HH:mm:ss.")} || ${fraction}) || ${OFFSET}`,
  );
  const written = `if(${matchesSql(text, /^\d{4}-\d\d-\d\d$/)}, string(try_cast(${text} AS DATE)),\n    ${spelled})`;
  if (!isCounted(dateFormat)) return written;
  const counted = letting(
    "counted",
    `floor(${valueSql(text, reading)} + 0.5D)`,
    dateFormat === "excel-serial"
      ? isoSql("counted", `counted % ${DAY_MS} <> 0`)
      : `${isoSql("counted", "true")} || 'Z'`,
  );
  return `if(${writtenNumberSql(text, decimal)} IS NULL, ${written},\n    ${counted})`;
}

const plainBoolean = (text: string, reading: ValueReading): string => `string(${valueSql(text, reading)} = 1)`;

const CONVERSIONS = { number: plainNumber, date: isoDate, boolean: plainBoolean };

/** As `converted` respells trimmed text, or NULL where it cannot be read. `text` is spelled many times. */
export const convertedSql = (text: string, to: Conversion, reading: ValueReading): string =>
  CONVERSIONS[to](text, { ...reading, type: to });
