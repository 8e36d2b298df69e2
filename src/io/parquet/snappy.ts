// oxlint-disable typescript/triple-slash-reference, import/default -- the build makes that module
/// <reference path="../simd/binary.d.ts" />
import { snappyUncompress } from "hyparquet";
import { instantiate, sharedIfAllowed } from "../simd/instantiate.ts";
import { readerOf, readVarint } from "./bytes.ts";
import { ensure } from "./damage.ts";
import binary from "./snappy.assembly.ts?binary";

/** WebAssembly never gives memory back, so a page that needs more than this has a kernel of its own. */
const SHARED_BYTES = 32 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
/** The first page is left to the compiler. The kernel overshoots each range by less than `ROOM`. */
const [INPUT, ROOM] = [PAGE_BYTES, 128];

interface Exports {
  unpack(from: number, fromEnd: number, first: number, end: number): boolean;
}

const newKernel = (bytes: number): ReturnType<typeof instantiate> => instantiate(binary, Math.ceil(bytes / PAGE_BYTES));
const sharedKernel = sharedIfAllowed(() => newKernel(SHARED_BYTES));

/** hysnappy is as quick, but always takes new memory for its result, which costs as much again. */
export function unpackSnappy(packed: Uint8Array, output: Uint8Array): Uint8Array {
  const reader = readerOf(packed);
  ensure(readVarint(reader) === output.length, "a page's sizes differ");
  const first = INPUT + packed.length + ROOM;
  const end = first + output.length;
  const kernel = end + ROOM <= SHARED_BYTES ? sharedKernel() : sharedIfAllowed(() => newKernel(end + ROOM))();
  if (!kernel) {
    snappyUncompress(packed, output);
    return output;
  }
  const memory = new Uint8Array(kernel.buffer);
  memory.set(packed, INPUT);
  ensure(
    (kernel.exports as Exports).unpack(INPUT + reader.offset, INPUT + packed.length, first, end),
    "it is not Snappy data",
  );
  output.set(memory.subarray(first, end));
  return output;
}
