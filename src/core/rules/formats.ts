import { spellingReader } from "../scorecard/spelling.ts";
import { isTimeOfDay } from "../values/date.ts";

function spelled(type: string, format?: string): (text: string) => boolean {
  const read = spellingReader({ type, format })!;
  return (text) => read(text) !== undefined;
}

const matching =
  (pattern: RegExp) =>
  (text: string): boolean =>
    pattern.test(text);

const BYTE = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;

/** What the `format` check knows. Each test gets trimmed text. */
export const VALUE_FORMATS = {
  email: { words: "an email address, such as ana@example.org", test: spelled("string", "email") },
  url: {
    words: "a web address, such as https://example.org",
    test: matching(/^(https?|ftps?):\/\/[^\s<>"/?#]+([/?#][^\s<>"]*)?$/i),
  },
  uuid: { words: "a UUID", test: spelled("string", "uuid") },
  "iso-date": { words: "a date written like 2024-03-01", test: spelled("date") },
  "iso-datetime": { words: "a date and time written like 2024-03-01T09:30:00", test: spelled("datetime") },
  time: { words: "a time of day, such as 09:30", test: isTimeOfDay },
  ipv4: { words: "an IPv4 address, such as 192.0.2.1", test: matching(new RegExp(`^${BYTE}(\\.${BYTE}){3}$`)) },
};

export type ValueFormat = keyof typeof VALUE_FORMATS;
