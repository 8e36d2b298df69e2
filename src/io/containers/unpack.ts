import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { checkExpansion } from "../limits.ts";
import { type ByteSource, startsWith } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";

const GZIP = [0x1f, 0x8b];
const ZIPS = [
  [0x50, 0x4b, 3, 4],
  [0x50, 0x4b, 5, 6],
  [0x50, 0x4b, 7, 8],
];
/** A zip of a gzip happens. More layers would multiply the limit on expansion. */
const MOST_LAYERS = 2;

export interface Unpacked {
  source: ByteSource;
  /** The outermost layer, when there are two. */
  compression?: "gzip" | "zip";
  isWorkbook: boolean;
  warnings: Warning[];
}

/** What is inside any gzip or zip around a file. */
export async function unpack(file: ByteSource, makeSpool: SpoolMaker, job: Job): Promise<Unpacked> {
  const unpacked: Unpacked = { source: file, isWorkbook: false, warnings: [] };
  for (let layers = 0; ; layers++) {
    const head = await unpacked.source.read(0, 4);
    const isGzip = startsWith(head, GZIP);
    if (!isGzip && !ZIPS.some((signature) => startsWith(head, signature))) return unpacked;
    if (layers === MOST_LAYERS)
      throw new LacunaError("too-compressed", "The file is compressed several times over. Unpack it first.");
    if (isGzip) unpacked.source = await (await import("./gzip.ts")).gunzip(unpacked.source, makeSpool, job);
    else {
      const content = await (await import("./zip.ts")).openZip(unpacked.source, makeSpool, job);
      if (content === "workbook") return { ...unpacked, isWorkbook: true };
      unpacked.source = content.source;
      unpacked.warnings.push(...content.warnings);
    }
    checkExpansion(file.size, unpacked.source.size);
    unpacked.compression ??= isGzip ? "gzip" : "zip";
  }
}
