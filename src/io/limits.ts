import { LacunaError } from "../core/errors.ts";
import { formatCount } from "../core/wording.ts";

/** Input past these is refused. The docs state them. */

export const MOST_COLUMNS = 100_000;

/** A record is held in memory whole. The limit also bounds the search for a closing quote. */
export const MOST_RECORD_BYTES = 64 * 2 ** 20;

export const MOST_JSON_DEPTH = 200;

/** Real tables shrink some tens of times at best. A file that passes both of these is taken for a bomb. */
const MOST_EXPANSION = 250;
const FREE_EXPANSION_BYTES = 256 * 2 ** 20;

/** Call it as data unpacks, with the bytes read and the bytes that they gave so far. */
export function checkExpansion(packed: number, unpacked: number): void {
  if (unpacked <= FREE_EXPANSION_BYTES || unpacked <= MOST_EXPANSION * packed) return;
  throw new LacunaError(
    "too-compressed",
    `The compressed data expands to more than ${MOST_EXPANSION} times its size, past the limit. If you trust it, unpack it or save it as CSV first.`,
  );
}

export const tooManyColumns = (): LacunaError =>
  new LacunaError(
    "too-many-columns",
    `The file has more than ${formatCount(MOST_COLUMNS)} columns, the most that a table can have.`,
  );
