// Everything that we use of hyparquet and its writer beyond their public interface. Any release may change these, so
// both versions are pinned. Only re-export here: the bundler then keeps the writer out of the reader's script.
/* oxlint-disable no-restricted-imports */
export { parquetHeader } from "hyparquet/src/column.js";
export { parseFloat16 } from "hyparquet/src/convert.js";
export { decompressPage } from "hyparquet/src/datapage.js";
export { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from "hyparquet/src/delta.js";
export { byteStreamSplit } from "hyparquet/src/encoding.js";
export { readPlain } from "hyparquet/src/plain.js";
export type { DataReader } from "hyparquet/src/types.js";
export { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
export { writePageHeader } from "hyparquet-writer/src/datapage.js";
export { useDictionary as dictionaryOf } from "hyparquet-writer/src/dictionary.js";
export { writeRleBitPackedHybrid } from "hyparquet-writer/src/encoding.js";
export { writeMetadata } from "hyparquet-writer/src/metadata.js";
export { writePlain } from "hyparquet-writer/src/plain.js";
export { snappyCompress } from "hyparquet-writer/src/snappy.js";
