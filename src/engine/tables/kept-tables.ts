import type { AnyTable } from "../../core/table/table.ts";

const [KEPT_BYTES, LEAST_BYTES] = [128e6, 1e6];
const BYTES_PER_PATTERN = 32;

/** For a memo of tables that each have a pattern index of their own: room for a long recipe, and at least four of any size. */
export const KEPT_TABLES = {
  keep: KEPT_BYTES,
  sizeOf: ({ table: { rowCount, index } }: { table: AnyTable }): number =>
    Math.min(KEPT_BYTES / 4, Math.max(LEAST_BYTES, rowCount + BYTES_PER_PATTERN * index.patterns.size)),
};
