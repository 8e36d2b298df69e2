import type { Job } from "../../core/job.ts";
import { type ByteSource, chunksOf } from "../source.ts";
import { CR, LF } from "../text/lines.ts";

/** The lines of some offsets, given in rising order. Only messages need lines, so the readers do not count them. */
export async function linesAt(source: ByteSource, offsets: readonly number[], job: Job): Promise<number[]> {
  if (offsets.length === 0) return [];
  const lines: number[] = [];
  let [offset, line, previous] = [0, 1, 0];
  for await (const chunk of chunksOf(source)) {
    let at = 0;
    while (lines.length < offsets.length) {
      const wanted = offsets[lines.length]! - offset;
      for (const stop = Math.min(wanted, chunk.length); at < stop; previous = chunk[at++]!) {
        if (chunk[at] === CR || (chunk[at] === LF && previous !== CR)) line++;
      }
      if (wanted > chunk.length) break;
      lines.push(line);
    }
    if (lines.length === offsets.length) break;
    offset += chunk.length;
    await job.checkpoint({ task: "Counting lines", done: offset / source.size });
  }
  return lines;
}
