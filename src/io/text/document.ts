import { decodeAll } from "./codec.ts";

/** A small JSON document, such as a recipe. PowerShell's `>` saves UTF-16, and old editors Windows-1252. */
export function decodeDocument(bytes: Uint8Array): string {
  if (bytes[0] === 0xff || bytes[0] === 0xfe) return decodeAll(bytes, bytes[0] === 0xff ? "utf-16le" : "utf-16be");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return decodeAll(bytes, "windows-1252");
  }
}
