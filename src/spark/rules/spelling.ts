import { booleanTexts, type Reader, type Spelling, spellingReader } from "../../core/scorecard/spelling.ts";
import { SHORT_MONTHS } from "../../core/scorecard/strptime.ts";
import { letting, literal, literals } from "../sql.ts";
import { daySql, wholeSql } from "../values/date.ts";
import { among } from "../values/filter.ts";
import { groupsSql, matchesSql, ownPattern } from "../values/regex.ts";

/** As `timeOfParts` reads the pattern's named groups. */
function timeSql(text: string, pattern: RegExp): string {
  const names = ownPattern(pattern).groups.filter((name) => name !== null);
  const part = (name: string): string | undefined =>
    names.includes(name) ? `parts[${names.indexOf(name)}]` : undefined;
  const whole = (name: string, usual: number): string => (part(name) ? wholeSql(part(name)!) : String(usual));
  const [monthName, zone = "''"] = [part("b") ?? part("B"), part("z")];
  const year = part("y") ? `1969 + pmod(${whole("y", 0)} - 69, 100)` : whole("Y", 1904);
  const month = monthName
    ? `array_position(array(${literals(SHORT_MONTHS)}), lower(left(${monthName}, 3)))`
    : whole("m", 1);
  const hours = part("I") ? `${whole("I", 0)} % 12 + if(lower(${part("p") ?? "''"}) = 'pm', 12, 0)` : whole("H", 0);
  const east = `if(length(${zone}) > 1, int(left(${zone}, 1) || '1') * (60 * int(substring(${zone}, 2, 2)) + int(right(${zone}, 2))), 0)`;
  const days = `${daySql(`string(${year})`, month, whole("d", 1))} + ${whole("j", 1)} - 1L`;
  const time = `60000 * (60 * (24 * (${days}) + ${hours}) + ${whole("M", 0)} - ${east})
      + 1000 * double(concat(string(${whole("S", 0)}), '.', ${part("f") ?? "''"}, '0'))`;
  return `if(${matchesSql(text, pattern)}, ${letting("parts", groupsSql(text, pattern, names), time)}, NULL)`;
}

/** For a reader that is only a pattern. */
export const readerSql = (text: string, { pattern, isTime }: Reader): string =>
  isTime ? timeSql(text, pattern!) : `if(${matchesSql(text, pattern!)}, double('NaN'), NULL)`;

function numberSql(text: string, pattern: RegExp, { type, groupChar, decimalChar = "." }: Spelling): string {
  const own = `${groupsSql(groupChar ? `replace(${text}, ${literal(groupChar)}, '')` : text, pattern, ["own"])}[0]`;
  const value = `try_cast(replace(${own}, ${literal(decimalChar)}, '.') AS DOUBLE)`;
  return type === "number" ? `if(${matchesSql(text, /^(nan|-?inf)$/i)}, try_cast(${text} AS DOUBLE), ${value})` : value;
}

/** As `spellingReader` reads text: a DOUBLE, or NULL where it is misspelled. Undefined for a spelling that has no SQL. */
export function spellingSql(text: string, spelling: Spelling): string | undefined {
  const read = spellingReader(spelling)!;
  if (spelling.type === "boolean") {
    const [yes, no] = booleanTexts(spelling);
    return `CASE WHEN ${among(text, yes)} THEN 1D WHEN ${among(text, no)} THEN 0D END`;
  }
  if (!read.pattern) return undefined;
  if (!read.isNumber) return readerSql(text, read);
  return numberSql(text, read.pattern, spelling.type === "year" ? { type: "year" } : spelling);
}
