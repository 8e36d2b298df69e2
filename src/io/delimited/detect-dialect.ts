import { isDrawnLine, isRowCount } from "../layout/dump.ts";
import type { Dialect } from "./dialect.ts";
import { DELIMITERS, judgeDialect } from "./judge-dialect.ts";

/** Whether spaces after a delimiter belong to it: yes if nearly all have one, perhaps if quotes stand behind them. */
function spacings(text: string, delimiter: string, quote: string): boolean[] {
  if (delimiter === " ") return [true];
  if (!text.includes(`${delimiter} `)) return [false];
  const cells = text
    .replace(/"[^"]*"/g, "q")
    .split(delimiter)
    .slice(1)
    .filter((cell) => cell !== "" && !cell.startsWith("\n"));
  if (cells.length > 0 && cells.filter((cell) => cell.startsWith(" ")).length >= 0.9 * cells.length) return [true];
  return quote !== "" && cells.some((cell) => cell.startsWith(" ")) && text.includes(`${delimiter} ${quote}`)
    ? [false, true]
    : [false];
}

function candidates(text: string, given: Partial<Dialect>): Dialect[] {
  const present = [...DELIMITERS.keys()].filter((delimiter) => delimiter === "," || text.includes(delimiter));
  // An absent delimiter reads the text as one column.
  const absent = [";", "\t", "|"].find((delimiter) => !text.includes(delimiter)) ?? [];
  const quotes = /(^|[,;\t| :])'/m.test(text) && /'($|[,;\t| :])/m.test(text) ? ['"', "'"] : ['"'];
  const unlessGiven = <T>(own: T | undefined, possible: T[]): T[] => (own === undefined ? possible : [own]);
  return unlessGiven(given.delimiter, present.concat(absent)).flatMap((delimiter) =>
    unlessGiven(given.quote, quotes).flatMap((quote) =>
      unlessGiven<Dialect["escape"]>(
        given.escape,
        quote !== "" && text.includes(`\\${quote}`) ? ["double", "backslash"] : ["double"],
      ).flatMap((escape) =>
        unlessGiven(given.skipSpaces, spacings(text, delimiter, quote)).map((skipSpaces) => ({
          delimiter,
          quote,
          escape,
          skipSpaces,
        })),
      ),
    ),
  );
}

/** The dialect of a text's first lines, within what the user has given. Earlier candidates win ties. */
export function detectDialect(lines: string, given: Partial<Dialect>): Dialect {
  // Without any of these there is nothing left to choose.
  const { delimiter } = given;
  if (delimiter && !["'", "\\", `${delimiter} `].some((sign) => lines.includes(sign))) return candidates("", given)[0]!;
  const whole = lines
    .split(/\r\n?|\n/)
    .filter((line) => !isDrawnLine(line) && !isRowCount(line))
    .join("\n");
  const uncommented = whole.replace(/^(#|\/\/).*\n?/gm, "");
  const text = uncommented.trim().includes("\n") ? uncommented : whole;
  const all = candidates(text, given);
  if (all.length === 1) return all[0]!;
  const judged = all.map((dialect) => ({ dialect, score: judgeDialect(text, dialect) }));
  return judged.reduce((best, next) => (next.score > best.score + 1e-9 ? next : best)).dialect;
}
