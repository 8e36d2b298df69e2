import type { Job } from "../../core/job.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import { checkExpansion } from "../limits.ts";
import type { SpoolMaker } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import { fittingType } from "../value-kinds.ts";
import { cellReader, cellTypeOf, jsonCellType } from "./cells.ts";
import { openCursors } from "./cursor.ts";
import type { Footer } from "./footer.ts";
import { isPlain, type Leaf } from "./schema.ts";
import { savedSpellings, type Spelling } from "./spellings.ts";
import { ticksOf } from "./times.ts";
import { valueTypeOf } from "./value-types.ts";

export interface SpooledCells {
  cells: RecordRange;
  /** For each column. */
  spellings: (Spelling | undefined)[];
}

const TASK = "Reading Parquet";
const STEP_CHARACTERS = 2 ** 19;
const STEP_ROWS = 2 ** 17;
/** Constant columns take almost no room in an honest file, so their text may grow this much more than other data. */
const TEXT_ALLOWANCE = 8;

async function hasFractions(footer: Footer, leaf: Leaf, unitDigits: number, pause: () => Promise<void>) {
  const perSecond = BigInt(10 ** unitDigits);
  for (const group of footer.groups) {
    const cursor = (await openCursors(footer, group, [leaf])).get(leaf)!;
    for (let row = 0; row < group.rowCount; row++) {
      if (row % STEP_ROWS === 0) await pause();
      const value = cursor.next();
      if (value !== null && ticksOf(value) % perSecond !== 0n) return true;
    }
  }
  return false;
}

/** A column of times shows fractions of a second in all its cells or in none, which takes a look ahead. */
async function spellingsOf(footer: Footer, job: Job): Promise<SpooledCells["spellings"]> {
  const saved = savedSpellings(footer.keyValues);
  const spellings = footer.fields.map(({ name }) => saved.get(name));
  for (const [column, { node }] of footer.fields.entries()) {
    if (spellings[column] || !isPlain(node)) continue;
    const type = valueTypeOf(node.element);
    if (!("unitDigits" in type)) continue;
    const pause = () => job.checkpoint({ task: "Checking times", done: column / spellings.length });
    if (await hasFractions(footer, node, type.unitDigits, pause)) spellings[column] = { decimals: type.unitDigits };
  }
  return spellings;
}

export async function spoolCells(footer: Footer, makeSpool: SpoolMaker, job: Job): Promise<SpooledCells> {
  const spellings = await spellingsOf(footer, job);
  const spool = new CellSpool(await makeSpool(), "records");
  const mixed = spellings.map((spelling) => spelling?.cellTypes);
  const types = footer.fields.map(({ node }, column) => (mixed[column] ? undefined : cellTypeOf(node)));
  for (const group of footer.groups) {
    const cursors = await openCursors(footer, group, footer.root.leaves);
    const readers = footer.fields.map(({ node }, column) => cellReader(node, cursors, spellings[column]));
    for (let row = 0; row < group.rowCount;) {
      for (let characters = 0; characters < STEP_CHARACTERS && row < group.rowCount; row++) {
        for (let column = 0; column < readers.length; column++) {
          const text = readers[column]!();
          if (text === null) spool.null();
          else
            spool.text(text, types[column] ?? (mixed[column] ? fittingType(text, mixed[column]!) : jsonCellType(text)));
          characters += 2 + (text?.length ?? 0);
        }
        spool.endRow();
      }
      await spool.flushIfFull();
      checkExpansion(footer.source.size, spool.size / TEXT_ALLOWANCE);
      const rows = group.firstRow + row;
      await job.checkpoint({ task: TASK, done: rows / footer.rowCount, rows });
    }
  }
  return { cells: await spool.finish(), spellings };
}
