import type { ReadOverrides } from "../core/recipe/schema.ts";
import { DelimitedFile } from "./delimited/file.ts";
import { refuseForeign } from "./sniff.ts";
import type { ByteSource } from "./source.ts";
import type { SpoolMaker } from "./spool.ts";
import type { TableFile } from "./table-file.ts";
import { TextFile } from "./text/text-file.ts";

const SNIFFED_BYTES = 8192;

/** A file's content decides its format, not its name. */
export async function openFile(source: ByteSource, makeSpool: SpoolMaker, given: ReadOverrides): Promise<TableFile> {
  refuseForeign(await source.read(0, SNIFFED_BYTES), given.delimiter !== undefined);
  return new DelimitedFile(new TextFile(source, makeSpool));
}
