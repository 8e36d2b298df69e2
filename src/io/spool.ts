import { blobSource, type Bytes, type ByteSink, type ByteSource, filledSource } from "./source.ts";

/** A temporary copy, for input that cannot be sought or scanned as it is. */
export interface Spool extends ByteSink {
  finish(): Promise<ByteSource>;
}

export type SpoolMaker = () => Promise<Spool>;

/** A browser keeps blobs outside the tab, on disk when they are large, and frees them with their last reference. */
export function blobSink(): ByteSink & { parts: Blob[] } {
  const parts: Blob[] = [];
  return { parts, copies: true, write: async (bytes) => void parts.push(new Blob([bytes])) };
}

export const blobSpool: SpoolMaker = async () => {
  const { parts, ...sink } = blobSink();
  return { ...sink, finish: async () => blobSource(new Blob(parts)) };
};

function memorySource(parts: readonly Bytes[], size: number): ByteSource {
  return filledSource(size, async (buffer, start, end, position) => {
    for (const part of parts) {
      if (start === end) break;
      const taken = part.subarray(position, position + end - start);
      buffer.set(taken, start);
      start += taken.length;
      position = Math.max(0, position - part.length);
    }
  });
}

/**
 * Makes spools that share `room` bytes of memory, and become blobs once it is used up. Each write to a blob and each read
 * of one is a copy between the browser's processes.
 */
export function memoryThenBlobs(room = 128 * 2 ** 20): SpoolMaker {
  return async () => {
    const parts: Bytes[] = [];
    let blobs: Blob[] | undefined;
    let size = 0;
    return {
      copies: true,
      async write(bytes) {
        if (!blobs && bytes.length > room) {
          blobs = [new Blob(parts.splice(0))];
          room += size;
        }
        if (blobs) return void blobs.push(new Blob([bytes]));
        parts.push(bytes.slice());
        size += bytes.length;
        room -= bytes.length;
      },
      finish: async () => (blobs ? blobSource(new Blob(blobs)) : memorySource(parts, size)),
    };
  };
}
