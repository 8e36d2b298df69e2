import { type FileEntry, type Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { LacunaError, messageOf } from "../../core/errors.ts";
import { formatCount, quoted } from "../../core/wording.ts";
import { checkExpansion } from "../limits.ts";
import { borrowedPieces, type Bytes, type ByteSource, streamOf } from "../source.ts";

export type ZipEntry = FileEntry;

const MOST_ENTRIES = 20_000;
const [STORED, DEFLATED] = [0, 8];
const STOPPED = new Error("Stopped early.");

const damaged = (error: unknown): LacunaError =>
  error instanceof LacunaError
    ? error
    : new LacunaError(
        "bad-zip",
        `The zip archive or workbook is cut off or damaged (${messageOf(error) || "invalid compressed data"}). Download or save it again.`,
      );

function readerOf(source: ByteSource): Reader<unknown> {
  const readUint8Array = (start: number, length: number): Promise<Bytes> =>
    start >= 0 && start < source.size ? source.read(start, start + length) : Promise.resolve(new Uint8Array());
  const createReadable = ({ offset = 0, size = source.size } = {}): ReadableStream<Bytes> =>
    streamOf(borrowedPieces(source, offset, Math.min(offset + size, source.size)), (piece) => piece.slice());
  return { size: source.size, readUint8Array, createReadable } as unknown as Reader<unknown>;
}

/** Some Windows tools write backslashes. */
export const pathOf = (entry: ZipEntry): string => entry.filename.replaceAll("\\", "/").replace(/^\.?\//, "");

/** The files of a zip, each read as a stream. */
export class ZipArchive {
  readonly size: number;
  readonly entries: readonly ZipEntry[];
  private readonly byPath: Map<string, ZipEntry>;
  /** The furthest that each entry was unpacked, so that many small bombs add up and a second reading does not. */
  private readonly unpacked = new Map<ZipEntry, number>();
  private totalUnpacked = 0;

  private constructor(size: number, entries: ZipEntry[]) {
    this.size = size;
    this.entries = entries;
    this.byPath = new Map(entries.map((entry) => [pathOf(entry).toLowerCase(), entry]));
  }

  static async open(source: ByteSource): Promise<ZipArchive> {
    const entries: ZipEntry[] = [];
    let count = 0;
    try {
      // Nothing is written under an entry's name, so no name is unsafe.
      const reader = new ZipReader(readerOf(source), { useWebWorkers: false, filenameValidation: "tolerant" });
      for await (const entry of reader.getEntriesGenerator()) {
        if (++count > MOST_ENTRIES) {
          const message = `The zip archive holds more than ${formatCount(MOST_ENTRIES)} files. Unpack it and open one table.`;
          throw new LacunaError("several-tables", message);
        }
        if (!entry.directory && !pathOf(entry).endsWith("/")) entries.push(entry);
      }
    } catch (error) {
      throw damaged(error);
    }
    return new ZipArchive(source.size, entries);
  }

  /** Letter case does not count, as in Office. */
  find(path: string): ZipEntry | undefined {
    return this.byPath.get(path.toLowerCase());
  }

  /** Hands over an entry piece by piece, with the share done, until it ends or `take` says to stop. */
  async stream(entry: ZipEntry, take: (bytes: Bytes, done: number) => Promise<"stop" | void>): Promise<void> {
    refuseUnreadable(entry);
    let [packed, unpacked] = [0, 0];
    let ownFailure: unknown;
    const write = async (bytes: Bytes): Promise<void> => {
      try {
        unpacked += bytes.length;
        checkExpansion(packed, unpacked);
        this.countUnpacked(entry, unpacked);
        if ((await take(bytes, Math.min(1, unpacked / (entry.uncompressedSize || 1)))) === "stop") throw STOPPED;
      } catch (error) {
        ownFailure = error;
        throw error;
      }
    };
    try {
      await entry.getData(new WritableStream({ write }), {
        checkCrc32: true,
        onprogress: (bytesRead) => void (packed = bytesRead),
      });
    } catch (error) {
      ownFailure ??= damaged(error);
    }
    if (ownFailure && ownFailure !== STOPPED) throw ownFailure;
  }

  private countUnpacked(entry: ZipEntry, unpacked: number): void {
    const more = unpacked - (this.unpacked.get(entry) ?? 0);
    if (more <= 0) return;
    this.unpacked.set(entry, unpacked);
    checkExpansion(this.size, (this.totalUnpacked += more));
  }
}

function refuseUnreadable(entry: ZipEntry): void {
  const name = quoted(pathOf(entry));
  if (entry.encrypted)
    throw new LacunaError("password", `${name} in the zip archive is protected by a password. Unpack it first.`);
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    const message = `${name} in the zip archive is compressed by a method other than Deflate, such as Deflate64 or LZMA. Unpack it first.`;
    throw new LacunaError("bad-zip", message);
  }
}
