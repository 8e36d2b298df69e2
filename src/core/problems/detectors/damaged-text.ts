import { type ColumnValues, shareWhere } from "../column-values.ts";
import { NO_SUGGESTION, type Suspicion } from "../problem.ts";
import { escapedPattern } from "../../recipe/pattern.ts";
import { cellsOf, fixBy, replacing, suchAs } from "../wording.ts";

/** The characters that Windows-1252 gives to the bytes from 0x80 to 0x9F. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
const TRAIL = `[\u0080-\u00BF${WINDOWS_1252}]`;
/** UTF-8 that was read as Windows-1252. Other lead bytes are letters that sound text also puts before such signs. */
const MISREAD = `[ÂÃÄÅÎÏÐÑ]${TRAIL}|[à-ï]${TRAIL}{2}|ð${TRAIL}{3}`;
/** SQL doubles an apostrophe. After a digit, two of them are inches or seconds. */
const DAMAGE = new RegExp(String.raw`${MISREAD}|(?<=\p{L})''(?=\p{L}|\s|$)`, "gu");
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
/** What a spreadsheet makes of a code such as MAR22, or of a long number. */
const MANGLED = new RegExp(String.raw`^(?:\d\d?-${MONTH}|${MONTH}-\d\d|\d[.,]\d{1,5}E\+\d\d)$`);
/** With more kinds of damage than this, the values are replaced whole. */
const MOST_STEPS = 12;

function original(damage: string): string {
  if (damage === "''") return "'";
  const bytes = Array.from(damage, (sign) =>
    WINDOWS_1252.includes(sign) ? 0x80 + WINDOWS_1252.indexOf(sign) : sign.charCodeAt(0),
  );
  try {
    return decodeURIComponent(bytes.map((byte) => `%${byte.toString(16)}`).join(""));
  } catch {
    return damage;
  }
}

function reversible({ name }: ColumnValues): Suspicion {
  return {
    confidence: "likely",
    judge(text) {
      const suggestion = text.replace(DAMAGE, original);
      return suggestion === text ? undefined : { suggestion };
    },
    explain(cells, examples) {
      const kinds = [...new Set(examples.flatMap(({ value }) => value.match(DAMAGE) ?? []))];
      const steps = kinds.map((find) => ({ op: "replaceText" as const, column: name, find, with: original(find) }));
      const byValue = kinds.length > MOST_STEPS || kinds.includes("''") || examples.length <= kinds.length;
      return {
        message: `${cellsOf(cells, name, "was", "were")} garbled on the way here, such as ${suchAs(examples)}.`,
        fix: (byValue && replacing(name, examples)) || fixBy(...steps.filter(({ find }) => find !== "''")),
        rule: null,
      };
    },
  };
}

function irreversible({ name, values, profile }: ColumnValues): Suspicion {
  const isMangled = (text: string): boolean => MANGLED.test(text);
  const hasCodes =
    profile.reading.type !== "date" && profile.reading.type !== "number" && shareWhere(values, isMangled) < 0.2;
  const restored = (text: string): string | undefined => {
    const pattern = new RegExp(`^${escapedPattern(text.trim()).replaceAll(/\uFFFD+/g, "[^\\0-~\uFFFD]{1,2}")}$`);
    const fitting = values.slice(0, 1000).filter(({ value }) => pattern.test(value));
    return fitting.length === 1 ? fitting[0]!.value : undefined;
  };
  return {
    confidence: "possible",
    judge: (text) =>
      text.includes("\uFFFD")
        ? { suggestion: text.length < 60 ? restored(text) : undefined }
        : hasCodes && isMangled(text)
          ? NO_SUGGESTION
          : undefined,
    explain: (cells, examples) => ({
      message:
        `${cellsOf(cells, name, "has", "have")} lost characters, such as ${suchAs(examples)}. ` +
        (examples[0]!.value.includes("\uFFFD")
          ? "The text was read in the wrong encoding at some point."
          : "A spreadsheet may have taken a code for a date or a number."),
      fix: replacing(name, examples),
      rule: null,
    }),
  };
}

export const damagedText = (column: ColumnValues): Suspicion[] => [reversible(column), irreversible(column)];
