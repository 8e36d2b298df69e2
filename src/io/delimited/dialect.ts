import { LacunaError } from "../../core/errors.ts";
import { quoted } from "../../core/wording.ts";
import type { Codec } from "../text/codec.ts";

/** How a delimited text separates and quotes its cells. */
export interface Dialect {
  delimiter: string;
  /** Empty when quotes are ordinary characters. */
  quote: string;
  escape: "double" | "backslash";
  skipSpaces: boolean;
  /** Set for another format's cells, as `CellSpool` writes them. */
  spooled?: "sheet" | "records";
}

export const PLAIN_CSV: Dialect = { delimiter: ",", quote: '"', escape: "double", skipSpaces: false };

export function delimiterBytes({ delimiter, quote }: Dialect, codec: Codec): Uint8Array {
  const bytes = codec.encode(delimiter);
  if (!bytes)
    throw new LacunaError("bad-setting", `The delimiter ${quoted(delimiter)} does not exist in ${codec.encoding}.`);
  if (quote !== "" && delimiter.includes(quote)) {
    throw new LacunaError("bad-setting", `${quoted(quote)} cannot be both the delimiter and the quote.`);
  }
  return bytes;
}

/** The text of a quoted cell, from what stands between its quotes. */
export function unescapeCell(inner: string, { quote, escape }: Dialect): string {
  if (escape === "double") return inner.replaceAll(quote + quote, () => quote);
  return inner.replace(/\\(.)/gs, (pair, escaped: string) => (escaped === quote || escaped === "\\" ? escaped : pair));
}

/** A cell's text as this dialect saves it. Null when it needs quotes and the dialect has none. */
export function writeCell(text: string, { delimiter, quote, escape, skipSpaces }: Dialect): string | null {
  const isSkipped = skipSpaces && (text.startsWith(" ") || (text === "" && delimiter === " "));
  const breaksOut = isSkipped || text.includes(delimiter) || /[\r\n]/.test(text);
  if (quote === "") return breaksOut ? null : text;
  if (!breaksOut && !text.includes(quote)) return text;
  const inner =
    escape === "double"
      ? text.replaceAll(quote, () => quote + quote)
      : text.replaceAll("\\", "\\\\").replaceAll(quote, () => `\\${quote}`);
  return quote + inner + quote;
}
