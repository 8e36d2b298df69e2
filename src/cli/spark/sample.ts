import { createReadStream } from "node:fs";
import { createGunzip } from "node:zlib";
import { ColumnJoiner } from "../../core/combine/line-up.ts";
import { LacunaError } from "../../core/errors.ts";
import { UNWATCHED } from "../../core/job.ts";
import { looseName } from "../../core/names.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { columnNames } from "../../core/table/table.ts";
import { AnyFile } from "../../io/open.ts";
import { recognisedFormat } from "../../io/sniff.ts";
import { blobSource, type ByteSource } from "../../io/source.ts";
import { readerOf, WHAT_SPARK_READS } from "../../spark/readers/registry.ts";
import { refusal } from "../../spark/sql.ts";
import { explained } from "../file-errors.ts";
import { fileSpool, openInput } from "../input.ts";

const SAMPLE_BYTES = 32 * 2 ** 20;
const SAMPLED_FILES = 16;
const HEADER_BYTES = 2 ** 16;
const [LF, QUOTE] = [10, 34];

interface Head {
  bytes: Buffer;
  isWhole: boolean;
}

function headOf(path: string, most: number): Promise<Head> {
  return explained("read", path, async () => {
    const file = createReadStream(path);
    const stream = /\.gz$/i.test(path) ? file.pipe(createGunzip()) : file;
    file.on("error", (error) => stream.destroy(error));
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > most) break;
    }
    file.destroy();
    return { bytes: Buffer.concat(chunks), isWhole: size <= most };
  });
}

/** After the first or the last line end that is outside quotes. With stray quotes there may be none, and any will do. */
function recordEnd(bytes: Buffer, which: "first" | "last", hasQuotes: boolean): number {
  let [end, isQuoted] = [0, false];
  for (let at = 0; at < bytes.length && !(which === "first" && end > 0); at++) {
    if (bytes[at] === QUOTE && hasQuotes) isQuoted = !isQuoted;
    else if (bytes[at] === LF && !isQuoted) end = at + 1;
  }
  end ||= (which === "first" ? bytes.indexOf(LF) : bytes.lastIndexOf(LF)) + 1 || bytes.length;
  // In UTF-16LE a line feed has a second byte.
  return bytes[0] === 0xff ? end + (end % 2) : end;
}

const sourceOf = (parts: Buffer[]): ByteSource => blobSource(new Blob(parts as BlobPart[]));
const isJson = ({ bytes }: Head): boolean => /^\uFEFF?\s*[[{]/.test(bytes.toString("utf8", 0, 100));
const wholeRecords = (head: Head): Buffer =>
  head.isWhole ? head.bytes : head.bytes.subarray(0, recordEnd(head.bytes, "last", !isJson(head)));

/** What must be the same in every file. Spark takes the cells of text by their place, whatever the header calls them. */
async function layoutOf(file: string, head: Head | undefined, recipe: Recipe): Promise<string> {
  const { read = {} } = recipe;
  if (!head) return JSON.stringify(await new AnyFile(await openInput(file), fileSpool).columnNames(read, UNWATCHED));
  const table = await new AnyFile(sourceOf([wholeRecords(head)]), fileSpool).open({ version: 1, read }, UNWATCHED);
  return JSON.stringify([table.read.delimiter, new ColumnJoiner(recipe).unaliased(columnNames(table)).map(looseName)]);
}

async function checkSameColumns(files: readonly string[], recipe: Recipe, isBinary: boolean): Promise<void> {
  let first: { line: string; names: string } | undefined;
  for (const file of files) {
    const head = isBinary ? undefined : await headOf(file, HEADER_BYTES);
    const line = head?.bytes.toString("latin1", 0, recordEnd(head.bytes, "first", true)) ?? file;
    if (line === first?.line) continue;
    const names = await layoutOf(file, head, recipe);
    if (names !== (first ??= { line, names }).names)
      throw new LacunaError(
        "columns-differ",
        `${file} has other columns than ${files[0]}, or has them in another order or with another delimiter. Spark reads a folder as one table.`,
      );
  }
}

const spreadOver = (files: readonly string[], most: number): string[] =>
  Array.from(
    { length: Math.min(most, files.length) },
    (_, at) => files[Math.floor(at * Math.max(1, files.length / most))]!,
  );

/** The first records of some of the files as one table, from which the read settings and markers are detected. */
export async function sampleOf(
  files: readonly string[],
  recipe: Recipe,
): Promise<{ source: ByteSource; isWhole: boolean }> {
  const chosen = spreadOver(files, SAMPLED_FILES);
  const heads = await Promise.all(chosen.map((file) => headOf(file, SAMPLE_BYTES / chosen.length)));
  const first = heads[0]!;
  const start = first.bytes.toString("latin1", 0, 512);
  if (start.startsWith("\x1f\x8b")) throw refusal("gzip in a file whose name does not end in .gz", "Rename it.");
  if (start.startsWith("PK")) throw refusal("a workbook or a zip archive", WHAT_SPARK_READS);
  if (/^\uFEFF?\s*\[\s*\{/.test(first.bytes.toString("utf8", 0, 100)))
    throw refusal('read.format "json" (one JSON array)', "Save it as JSON Lines.");
  const binary = recognisedFormat("binary", { start, isWorkbook: false });
  if (binary) {
    // Refused now, rather than after a local reading of the whole file.
    readerOf(binary);
    await checkSameColumns(spreadOver(files, 200), recipe, true);
    // The first part that Spark writes may hold no row.
    const sizes = heads.map(({ bytes }) => bytes.length);
    return { source: await openInput(chosen[sizes.indexOf(Math.max(...sizes))]!), isWhole: files.length === 1 };
  }
  const hasHeader = !isJson(first) && recipe.read?.headerRows !== 0;
  if (hasHeader && files.length > 1) await checkSameColumns(files, recipe, false);
  const parts = heads.map(wholeRecords).flatMap((bytes, at) => {
    const body = at > 0 && hasHeader ? bytes.subarray(recordEnd(bytes, "first", true)) : bytes;
    const isLast = at === heads.length - 1;
    return isLast || body.length === 0 || body.subarray(-2).includes(LF) ? [body] : [body, Buffer.from([LF])];
  });
  return { source: sourceOf(parts), isWhole: chosen.length === files.length && heads.every(({ isWhole }) => isWhole) };
}
