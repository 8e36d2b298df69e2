import { type DecimalMark, LONGEST_NUMBER, numberPattern } from "../../core/values/number.ts";
import { INVISIBLE_CHARACTERS } from "../../core/values/white-space.ts";
import { letting, literal } from "../sql.ts";
import { groupsSql, replacedSql } from "./regex.ts";

const PARTS = ["sign", "prefix", "innerSign", "whole", "fraction", "exponent", "afterDigits", "suffix", "afterUnit"];
const part = (name: string): string => `parts[${PARTS.indexOf(name)}]`;
const visible = (text: string): string => `regexp_replace(${text}, ${literal(`[${INVISIBLE_CHARACTERS}]`)}, '')`;

/** As `readNumber` reads trimmed text: a struct of `value`, `prefix`, `suffix` and `decimals`, or NULL. */
export function writtenNumberSql(text: string, decimal: DecimalMark): string {
  const isBracketed = "written LIKE '(%)'";
  const inner = `if(${isBracketed}, substring(written, 2, length(written) - 2), written)`;
  const signs = [
    ...["sign", "innerSign", "afterDigits", "afterUnit"].map((name) => `${part(name)} <> ''`),
    isBracketed,
  ];
  const digits = `concat(regexp_replace(${part("whole")}, '[^0-9]', ''), '.', ${part("fraction")}, '0', ${part("exponent")})`;
  const number = `named_struct('value', if(found.signs > 0 AND ${part("sign")} <> '+', -found.size, found.size),
      'prefix', ${visible(part("prefix"))},\n      'suffix', ${visible(part("suffix"))}, 'decimals', length(${part("fraction")}))`;
  return letting(
    "written",
    replacedSql(text, /^="([^"]*)"$/, "$1"),
    letting(
      "parts",
      groupsSql(`if(length(written) > ${LONGEST_NUMBER}, '', ${inner})`, numberPattern(decimal), PARTS),
      letting(
        "found",
        `named_struct('size', try_cast(${digits} AS DOUBLE),\n      'signs', ${signs.map((sign) => `int(${sign})`).join(" + ")})`,
        `if(${part("whole")} || ${part("fraction")} <> '' AND found.signs <= 1 AND found.size < double('Infinity'), ${number}, NULL)`,
      ),
    ),
  );
}
