import type { Job } from "../../core/job.ts";
import { CR, LF } from "../text/lines.ts";
import { type Body, EmptyRowSkipper, isBlankLine, readRows, shareRead } from "./rows.ts";

const TAIL_BYTES = 2 ** 16;

/** Blank lines are values in a one-column file, but not those after its last record. */
async function beforeTrailingBlanks({ source, from, end }: Body): Promise<number> {
  let lineEnd = end;
  for (let to = end; to > from.offset; to -= TAIL_BYTES) {
    const start = Math.max(from.offset, to - TAIL_BYTES);
    const tail = await source.read(start, to + 1);
    for (let at = to - start - 1; at >= 0; at--) {
      const byte = tail[at]!;
      if (byte === LF || byte === CR) lineEnd = start + at + (byte === CR && tail[at + 1] === LF ? 2 : 1);
      else if (byte !== 32 && byte !== 9) return Math.min(lineEnd, end);
    }
  }
  return from.offset;
}

/** Records cannot be told apart backwards, since a line end may be quoted. So a footer costs a pass of its own. */
async function beforeFooter(body: Body, footerRows: number, job: Job): Promise<number> {
  const skipper = new EmptyRowSkipper(body);
  const lastEnds: number[] = [];
  let rows = 0;
  for await (const records of readRows(body, skipper)) {
    for (let record = 0; record < records.rowCount; record++) {
      if (isBlankLine(records, record, skipper.matcher)) continue;
      lastEnds[rows++ % (footerRows + 1)] = records.offset + records.recordEnds[record]!;
    }
    await job.checkpoint({ task: "Finding the footer", done: shareRead(records, body) });
  }
  return rows > footerRows ? lastEnds[rows % (footerRows + 1)]! : body.from.offset;
}

/** The records of a range that would count as footer rows. */
export async function countRecords(body: Body, job: Job): Promise<number> {
  let count = 0;
  for await (const records of readRows(body)) {
    count += records.rowCount;
    await job.checkpoint({ task: "Finding the footer", done: shareRead(records, body) });
  }
  return count;
}

/** Where the rows end. */
export async function bodyEnd(body: Body, footerRows: number, job: Job): Promise<number> {
  if (footerRows > 0) return beforeFooter(body, footerRows, job);
  return body.columnCount === 1 ? beforeTrailingBlanks(body) : body.end;
}
