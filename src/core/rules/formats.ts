import { matching, type Reader, spellingReader } from "../scorecard/spelling.ts";
import { TIME_ALONE } from "../values/date.ts";

const spelled = (type: string, format?: string): Reader => spellingReader({ type, format })!;

const known = (words: string, read: Reader) => ({
  words,
  read,
  test: (text: string): boolean => read(text) !== undefined,
});

const BYTE = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;

/** What the `format` check knows. Each test gets trimmed text. */
export const VALUE_FORMATS = {
  email: known("an email address, such as ana@example.org", spelled("string", "email")),
  url: known(
    "a web address, such as https://example.org",
    matching(/^(https?|ftps?):\/\/[^\s<>"/?#]+([/?#][^\s<>"]*)?$/i),
  ),
  uuid: known("a UUID", spelled("string", "uuid")),
  "iso-date": known("a date written like 2024-03-01", spelled("date")),
  "iso-datetime": known("a date and time written like 2024-03-01T09:30:00", spelled("datetime")),
  time: known("a time of day, such as 09:30", matching(TIME_ALONE)),
  ipv4: known("an IPv4 address, such as 192.0.2.1", matching(new RegExp(`^${BYTE}(\\.${BYTE}){3}$`))),
};

export type ValueFormat = keyof typeof VALUE_FORMATS;
