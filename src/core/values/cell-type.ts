export const CELL_TYPES = ["string", "number", "boolean", "date", "time", "list", "object", "error"] as const;

/**
 * The type that a file declares for a cell, whatever its text looks like. A `date` may have a time of day, a `time` may
 * be a duration, a `list` or an `object` is JSON text, and an `error` is a workbook's, such as #DIV/0!.
 */
export type CellType = (typeof CELL_TYPES)[number];
