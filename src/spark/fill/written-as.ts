import { type IsoStyle, isoStyleOf, type NumberStyle, numberStyleOf } from "../../core/fill/written-as.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { letting, literal } from "../sql.ts";
import { timeText } from "../values/convert.ts";
import { replacedSql } from "../values/regex.ts";

/** Gives the SQL of a DOUBLE's text. */
export type SqlWriter = (value: string) => string;

/** As `Math.round`. Spark's `floor` gives a BIGINT, and a double that is too large for one is whole already. */
const rounded = (value: string): string => `if(abs(${value}) < 1e15D, double(floor(${value} + 0.5D)), ${value})`;

function dateWriter({ separator, hasSeconds, fractionLength, zone, unit }: IsoStyle): SqlWriter {
  const digits = Math.max(0, fractionLength - 1);
  const clock = `'${separator}'HH:mm${hasSeconds ? ":ss" : ""}${digits > 0 ? `.${"S".repeat(digits)}` : ""}${zone && "'Z'"}`;
  return (time) => timeText(`floor(${time} / ${unit} + 0.5D) * ${unit}`, `yyyy-MM-dd${separator ? clock : ""}`);
}

const LIMB = 2n ** 62n;

/** As `toFixed`, which rounds the exact value of a double: 1.005 is a little less, and gives 1.00. Spark's rounding gives 1.01. */
function fixedSql(size: string, decimals: number): string {
  const power = 10 ** decimals;
  const scaled = (limb: string): string => `CAST(floor(${limb} * ${LIMB}D) AS DECIMAL(19, 0)) * ${power}BD`;
  const [high, low] = [scaled(`(${size} % 1)`), scaled(`((${size} % 1) * ${LIMB}D % 1)`)];
  const whole = `if(${size} < ${LIMB}D, string(floor(${size}) + units div ${power}), string(try_cast(${size} AS DECIMAL(38, 0))))`;
  return letting(
    "units",
    `(${high} + ${low} div ${LIMB}BD + ${LIMB / 2n}BD) div ${LIMB}BD`,
    `${whole} || '.' || right(repeat('0', ${decimals}) || string(units), ${decimals})`,
  );
}

/** As JavaScript spells a number of twelve digits. */
function shortestSql(size: string): string {
  const plain = replacedSql("string(CAST(twelve AS DECIMAL(38, 17)))", /\.?0*$/, "");
  const withExponent = replacedSql("twelve", /\.?0*e([-+])0*/, "e$1");
  return letting(
    "twelve",
    `format_string('%.11e', ${size})`,
    `CASE WHEN ${size} = 0 THEN '0' WHEN double(twelve) >= 1e-6D AND double(twelve) < 1e21D THEN ${plain} ELSE ${withExponent} END`,
  );
}

function numberWriter(style: NumberStyle, { type, decimal, prefix, suffix }: ValueReading): SqlWriter {
  const { most, fewest, group, groupStarts, isMinusLast, hasUnit, isScientific } = style;
  const [whole, fraction] = ["substring_index(fixed, '.', 1)", "regexp_extract(fixed, '[.](.*)', 1)"];
  const kept = isScientific ? fraction : `regexp_extract(${fraction}, '^(.{${fewest}}.*?)0*$', 1)`;
  const digits = `${group ? replacedSql(whole, groupStarts, group) : whole} || if(${kept} = '', '', '${decimal}' || ${kept})`;
  const [before, after] = hasUnit ? [literal(prefix), literal(suffix)] : ["''", "''"];
  return (value) => {
    const sign = `if(${value} < 0 AND fixed RLIKE '[1-9]', '-', '')`;
    const start = isMinusLast
      ? [before, digits, sign]
      : /\s$/.test(prefix)
        ? [before, sign, digits]
        : [sign, before, digits];
    const size = `abs(${type === "integer" ? rounded(value) : value})`;
    const fixed = letting("size", size, isScientific ? shortestSql("size") : fixedSql("size", most));
    return letting("fixed", fixed, `concat(${[...start, after].join(", ")})`);
  };
}

/** As `writerFor`, for numbers and for dates in ISO spelling. */
export function sqlWriterFor(examples: readonly string[], reading: ValueReading): SqlWriter | undefined {
  if (reading.type !== "date") return numberWriter(numberStyleOf(examples, reading), reading);
  const style = isoStyleOf(examples);
  return style && dateWriter(style);
}
