import { messageOf } from "./errors.ts";

/** Undefined for text that is not JSON. */
export function parsedOrNothing(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Parses a file that a person may have edited. `fault` makes the error from the parser's message, which gains a line number. */
export function parseDocument(text: string, fault: (cause: string) => Error): unknown {
  const json = text.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(json);
  } catch (error) {
    const onLine = (_: string, at: string): string => `on line ${json.slice(0, Number(at)).split("\n").length}`;
    throw fault(messageOf(error).replace(/(?:in JSON )?at position (\d+).*/, onLine));
  }
}
