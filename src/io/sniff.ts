import { LacunaError } from "../core/problems.ts";
import { declaredEncoding } from "./text/detect-encoding.ts";

const SAVE_AS_CSV = "Save its table as CSV, and open that.";

/** Formats that Lacuna does not read, by their first bytes read as Latin-1. */
const FOREIGN: [signature: RegExp, name: string, advice: string][] = [
  [/^%PDF-/, "a PDF", "Ask for the data behind it, or copy its table into a spreadsheet and save that."],
  [/^\xD0\xCF\x11\xE0/, "an old or password-protected Office file", SAVE_AS_CSV],
  [
    /^(\x89PNG|\xFF\xD8\xFF|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP)/s,
    "an image",
    "Lacuna needs the table itself, as text.",
  ],
  [/^SQLite format 3\0/, "a SQLite database", SAVE_AS_CSV],
  [/^(\xFF\xFE\0\0|\0\0\xFE\xFF)/, "UTF-32 text", "Save it as UTF-8, and open that."],
];

/** Control characters other than those that text files use. */
const isControl = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 26);

/** Throws when a file's first bytes show that it is no table that Lacuna reads. */
export function refuseForeign(head: Uint8Array, hasOwnDelimiter: boolean): void {
  if (head.length === 0) throw new LacunaError("empty-file", "The file is empty.");
  const start = String.fromCharCode(...head.subarray(0, 512));
  for (const [signature, name, advice] of FOREIGN) {
    if (signature.test(start))
      throw new LacunaError("unknown-format", `This file is ${name}, which Lacuna does not read. ${advice}`);
  }
  if (hasOwnDelimiter || declaredEncoding(head)?.startsWith("utf-16")) return;
  if (head.filter(isControl).length > Math.max(2, head.length / 50)) {
    throw new LacunaError("unknown-format", `This file holds binary data, not text. ${SAVE_AS_CSV}`);
  }
}
