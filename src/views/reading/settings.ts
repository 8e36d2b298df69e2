import { type Format, FORMAT_INFO, FORMATS } from "../../core/formats.ts";
import type { ReadInfo, ReadOverrides } from "../../core/read-settings.ts";
import { DELIMITER_NAMES, encodingLabel } from "../../core/read-wording.ts";

export type SettingValue = string | number | boolean;

export interface Setting {
  key: keyof ReadOverrides;
  label: string;
  formats: readonly Format[];
  /** A setting without choices is a count. */
  choices?(read: ReadInfo): (readonly [value: SettingValue, label: string])[];
  /** What to type when none of the choices fits. */
  other?: string;
}

const TEXT = FORMATS.filter((format) => FORMAT_INFO[format].isText);
const WITH_LAYOUT = FORMATS.filter((format) => FORMAT_INFO[format].hasLayout);
const ENCODINGS = [
  "utf-8",
  "utf-16le",
  "utf-16be",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "shift_jis",
  "euc-jp",
  "gb18030",
  "big5",
  "euc-kr",
];

export const SETTINGS: readonly Setting[] = [
  {
    key: "format",
    label: "Format",
    formats: TEXT,
    choices: () => TEXT.map((format) => [format, FORMAT_INFO[format].label]),
  },
  {
    key: "sheet",
    label: "Sheet",
    formats: FORMATS.filter((format) => FORMAT_INFO[format].hasSheets),
    choices: ({ sheets = [] }) => sheets.map((sheet) => [sheet, sheet]),
  },
  {
    key: "encoding",
    label: "Encoding",
    formats: TEXT,
    other: "iso-8859-15",
    choices: () => ENCODINGS.map((encoding) => [encoding, encodingLabel(encoding)]),
  },
  { key: "delimiter", label: "Delimiter", formats: ["delimited"], other: "~", choices: () => [...DELIMITER_NAMES] },
  {
    key: "quote",
    label: "Quote",
    formats: ["delimited"],
    other: "`",
    choices: () => [
      ['"', 'double (")'],
      ["'", "single (')"],
      ["", "none"],
    ],
  },
  {
    key: "escape",
    label: "Quote inside quotes",
    formats: ["delimited"],
    choices: () => [
      ["double", "doubled"],
      ["backslash", "backslash"],
    ],
  },
  {
    key: "skipSpaces",
    label: "Spaces after delimiter",
    formats: ["delimited"],
    choices: () => [
      [false, "keep"],
      [true, "skip"],
    ],
  },
  {
    key: "decimal",
    label: "Decimal mark",
    formats: FORMATS,
    choices: () => [
      [".", "point"],
      [",", "comma"],
    ],
  },
  { key: "skipRows", label: "Lines above the table", formats: WITH_LAYOUT },
  { key: "headerRows", label: "Header rows", formats: WITH_LAYOUT },
  { key: "skipFooterRows", label: "Footer rows", formats: WITH_LAYOUT },
  {
    key: "keepEmptyRows",
    label: "Rows with no value",
    formats: WITH_LAYOUT,
    choices: () => [
      [false, "skip"],
      [true, "count"],
    ],
  },
];
