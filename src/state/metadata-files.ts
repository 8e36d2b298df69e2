import { asFrictionless, readFrictionless, schemaNamed } from "../core/metadata/frictionless.ts";
import { isObject } from "../core/metadata/json-values.ts";
import { metadataReader, MOST_METADATA_BYTES, parseMetadata } from "../core/metadata/read.ts";
import { hasItem, type Metadata, METADATA_ITEMS } from "../core/metadata/types.ts";
import { looseName } from "../core/names.ts";
import { keptList } from "./kept-list.ts";
import { columnsKeyOf } from "./kept-recipes.ts";
import { textOf } from "./recipe-files.ts";
import type { MetadataFile } from "./store.ts";

/** A larger JSON file is taken for data unless it is chosen as metadata, since to look would hold up the page. */
const LARGEST_SNIFFED_BYTES = 4 * 2 ** 20;

export async function chosenMetadata(file: File): Promise<MetadataFile> {
  const text = await textOf(file.slice(0, MOST_METADATA_BYTES));
  return { file, read: (dataName) => parseMetadata(text, dataName) };
}

/** Tells dropped metadata from dropped data. */
export async function sniffedMetadata(file: File): Promise<MetadataFile | undefined> {
  if (!/\.json(ld)?$/i.test(file.name) || file.size > LARGEST_SNIFFED_BYTES) return undefined;
  try {
    const text = await textOf(file);
    const read = /^\s*\{/.test(text) && metadataReader(JSON.parse(text.trim()));
    return read ? { file, read } : undefined;
  } catch {
    return undefined;
  }
}

export function describes({ file, read }: MetadataFile, source: File): boolean {
  const stemOf = ({ name }: File): string => looseName(name).replace(/([-_ ](meta(data)?|view|schema))?\..*/, "");
  try {
    return stemOf(file) === stemOf(source) || schemaNamed(read(source.name), source.name) !== undefined;
  } catch {
    return false;
  }
}

/** By name where names tell, and what is left in order. */
export function pairMetadata(
  sources: readonly File[],
  metadata: readonly MetadataFile[],
): (MetadataFile | undefined)[] {
  const named = sources.map((source) => metadata.find((each) => describes(each, source)));
  const left = metadata.filter((each) => !named.includes(each) && !each.isUsed);
  return named.map((found) => found ?? left.shift());
}

const typed = keptList<{ package: object }>("metadata");

export const keepTypedMetadata = (
  fileName: string,
  names: readonly string[],
  metadata: Metadata | undefined,
): boolean =>
  typed.keep({ fileName, columnsKey: columnsKeyOf(names) }, metadata ? { package: asFrictionless(metadata) } : null);

/** What was typed for this file earlier, where the metadata that it comes with has nothing. */
export function withTypedItems(
  metadata: Metadata | undefined,
  fileName: string,
  names: readonly string[],
): Metadata | undefined {
  const kept = typed.all().find((each) => each.fileName === fileName && each.columnsKey === columnsKeyOf(names));
  if (!isObject(kept?.package)) return metadata;
  const items = readFrictionless(kept.package);
  const added = METADATA_ITEMS.filter((item) => hasItem(items, item) && !hasItem(metadata ?? {}, item));
  if (metadata && added.length === 0) return metadata;
  return { ...metadata, ...Object.fromEntries(added.map((item) => [item, items[item]])), kind: "typed" };
}
