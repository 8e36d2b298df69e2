import type { AnyTable } from "../../core/table/table.ts";

/** For a memo of tables that each have a pattern index of their own. That is room for a long recipe. */
export const KEPT_BYTES = 128e6;
const [LEAST_BYTES, BYTES_PER_PATTERN] = [1e6, 32];

/** A rough size, at which at least four tables are kept. */
export const indexBytes = ({ rowCount, index }: AnyTable): number =>
  Math.min(KEPT_BYTES / 4, Math.max(LEAST_BYTES, rowCount + BYTES_PER_PATTERN * index.patterns.size));
