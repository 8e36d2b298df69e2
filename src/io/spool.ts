import { blobSource, type ByteSink, type ByteSource } from "./source.ts";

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
