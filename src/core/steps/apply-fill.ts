import type { PatternTable } from "../gaps/patterns.ts";
import { CHUNK_ROWS, RowPatterns } from "../gaps/row-patterns.ts";
import type { FilledCells, Stage } from "./stage.ts";

function extended<T extends Uint32Array | Float64Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}

/** Copies only the chunks that change, each as narrow as the new ids allow. */
function remapped(
  rowPatterns: RowPatterns,
  rows: Int32Array,
  idOf: ReadonlyMap<number, number>,
  size: number,
): RowPatterns {
  const Ids = size <= 2 ** 8 ? Uint8Array : size <= 2 ** 16 ? Uint16Array : Uint32Array;
  const chunks = [...rowPatterns.chunks];
  for (const row of rows) {
    const chunk = Math.floor(row / CHUNK_ROWS);
    if (chunks[chunk] === rowPatterns.chunks[chunk]) chunks[chunk] = new Ids(chunks[chunk]!);
    chunks[chunk]![row % CHUNK_ROWS] = idOf.get(rowPatterns.of(row))!;
  }
  return new RowPatterns(chunks);
}

/**
 * Lays filled cells over a stage. Where all rows of a pattern are filled, the pattern loses the gap. Where some are,
 * they move to a new pattern that remembers its parent. The scores are the caller's to renew.
 */
export function applyFill(stage: Stage, cells: FilledCells): Stage {
  const { column, rows } = cells;
  const fills = [...stage.fills, cells];
  if (column === null || rows.length === 0) return { ...stage, fills };
  const old = stage.patterns;
  const { words } = old;
  const filled = new Float64Array(old.size);
  for (const row of rows) filled[stage.rowPatterns.of(row)]!++;
  const splits = [...filled.keys()].filter(
    (pattern) => filled[pattern]! > 0 && filled[pattern]! < old.counts[pattern]!,
  );
  const size = old.size + splits.length;
  const grow = (plane: Uint32Array): Uint32Array => extended(plane, new Uint32Array(size * words));
  const patterns: PatternTable = {
    ...old,
    size,
    missing: grow(old.missing),
    absent: old.absent && grow(old.absent),
    notApplicable: old.notApplicable && grow(old.notApplicable),
    counts: extended(old.counts, new Float64Array(size)),
  };
  const counts = extended(stage.counts, new Float64Array(size));

  const idOf = new Map(splits.map((pattern, at) => [pattern, old.size + at]));
  filled.forEach((count, pattern) => {
    if (count === 0) return;
    const id = idOf.get(pattern) ?? pattern;
    if (id !== pattern) {
      for (const plane of [patterns.missing, patterns.absent, patterns.notApplicable])
        plane?.copyWithin(id * words, pattern * words, (pattern + 1) * words);
      patterns.counts[id] = counts[id] = count;
      counts[pattern] = patterns.counts[pattern]! -= count;
    }
    for (const plane of [cells.closesGaps ? patterns.missing : null, patterns.absent]) {
      if (plane) plane[id * words + (column >>> 5)]! &= ~(1 << (column & 31));
    }
  });
  const moved = rows.filter((row) => idOf.has(stage.rowPatterns.of(row)));
  return {
    ...stage,
    patterns,
    counts,
    fills,
    rowPatterns: moved.length > 0 ? remapped(stage.rowPatterns, moved, idOf, size) : stage.rowPatterns,
    parents: stage.parents.concat(splits),
  };
}
