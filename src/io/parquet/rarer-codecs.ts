import type { Compressors } from "hyparquet";
import {
  decompressBrotli,
  decompressGzip,
  decompressLz4,
  decompressLz4Raw,
  decompressZstd,
} from "hyparquet-compressors";

export const RARER_CODECS: Compressors = {
  GZIP: decompressGzip,
  BROTLI: decompressBrotli,
  // Without a buffer it would allocate whatever size the frame declares.
  ZSTD: (input, length) => decompressZstd(input, new Uint8Array(length)),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};
