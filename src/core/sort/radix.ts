import type { Job } from "../job.ts";
import { inSlices, partOf } from "./slices.ts";

function countDigits(plane: Int32Array, shift: number, counts: Int32Array, start: number, end: number): void {
  for (let at = start; at < end; at++) counts[(plane[at]! >> shift) & 0xffff]!++;
}

function scatter(plane: Int32Array, shift: number, starts: Int32Array, from: Uint32Array, to: Uint32Array): void {
  // Fetching the digits first lets the processor wait for many of them at once.
  const digits = new Uint16Array(from.length);
  for (let at = 0; at < from.length; at++) digits[at] = plane[from[at]!]! >> shift;
  for (let at = 0; at < from.length; at++) to[starts[digits[at]!]!++] = from[at]!;
}

/**
 * Orders the numbers from 0 by their unsigned words in `planes`, of which the first counts most. It returns one of the two
 * arrays that it is given, and then the other.
 */
export async function radixSort(
  planes: readonly Int32Array[],
  arrays: [Uint32Array, Uint32Array],
  job: Job,
): Promise<[sorted: Uint32Array, spare: Uint32Array]> {
  const count = arrays[0].length;
  const starts = new Int32Array(2 ** 16);
  await inSlices(partOf(job, 0, 0), count, (start, end) => {
    for (let at = start; at < end; at++) arrays[0][at] = at;
  });
  const digits = planes.toReversed().flatMap((plane) => [0, 16].map((shift) => ({ plane, shift })));
  for (const [pass, { plane, shift }] of digits.entries()) {
    const [from, to] = arrays;
    const [before, after] = [pass / digits.length, (pass + 1) / digits.length];
    starts.fill(0);
    await inSlices(partOf(job, before, before), count, (start, end) => countDigits(plane, shift, starts, start, end));
    if (starts.includes(count)) continue;
    for (let digit = 0, sum = 0; digit < starts.length; digit++) {
      const size = starts[digit]!;
      starts[digit] = sum;
      sum += size;
    }
    await inSlices(partOf(job, before, after), count, (start, end) =>
      scatter(plane, shift, starts, from.subarray(start, end), to),
    );
    arrays.reverse();
  }
  return arrays;
}
