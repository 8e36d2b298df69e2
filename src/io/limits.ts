/** Input past these is refused. The docs state them. */

export const MOST_COLUMNS = 100_000;

/** A record is held in memory whole. The limit also bounds the search for a closing quote. */
export const MOST_RECORD_BYTES = 64 * 2 ** 20;
