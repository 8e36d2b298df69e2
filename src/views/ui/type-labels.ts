import type { ColumnType, DateFormat } from "../../core/values/types.ts";

export const TYPE_LABELS: Record<ColumnType, string> = {
  text: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "Yes or no",
  date: "Date",
};

export const DATE_FORMATS: Record<DateFormat, string> = {
  "day-first": "Day first (31/12)",
  "month-first": "Month first (12/31)",
  "year-first": "Year first (24-12-31)",
  "epoch-seconds": "Seconds since 1970",
  "epoch-millis": "Milliseconds since 1970",
  "excel-serial": "Spreadsheet day number",
};
