export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** The serial number that spreadsheets give to 1 January 1970. */
export const EXCEL_DAYS_TO_1970 = 25_569;
