import { ERR_UNSUPPORTED_FORMAT, ZipWriter } from "@zip.js/zip.js/lib/zip-core-writer.js";
import { LacunaError, messageOf } from "../../core/errors.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { type Bytes, type ByteSink, streamOf } from "../source.ts";

/** Midnight on 1 January 1980 as MS-DOS wrote it. A `Date` would depend on the time zone. */
const FIXED_TIME = 0x0021_0000;
/** Excel offers to repair some forms of Zip64. */
const OPTIONS = { useWebWorkers: false, zip64: false, rawLastModDate: FIXED_TIME, extendedTimestamp: false };

export type TextPieces = Iterable<string> | AsyncIterable<string>;

function encoded(pieces: TextPieces): ReadableStream<Bytes> {
  const encoder = new TextEncoder();
  const texts = (async function* () {
    yield* pieces;
  })();
  return streamOf(texts, (text) => encoder.encode(text));
}

/** Streams texts into a zip, whose bytes depend on nothing else. */
export async function writeZip(files: Record<string, TextPieces>, sink: ByteSink): Promise<void> {
  const out = new OutputBuffer(sink);
  const write = (bytes: Bytes): Promise<void> => {
    out.append(bytes);
    return out.flushIfFull();
  };
  const zip = new ZipWriter(new WritableStream({ write }), OPTIONS);
  try {
    for (const [path, pieces] of Object.entries(files)) await zip.add(path, encoded(pieces));
    await zip.close();
  } catch (error) {
    if (messageOf(error) !== ERR_UNSUPPORTED_FORMAT) throw error;
    throw new LacunaError("too-large", "The workbook would pass 4 GB before compression. Export it as CSV or Parquet.");
  }
  await out.close();
}
