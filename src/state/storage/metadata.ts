import { asFrictionless, readFrictionless } from "../../core/metadata/frictionless.ts";
import { isObject } from "../../core/metadata/json-values.ts";
import type { TypedItems } from "../../core/metadata/sources.ts";
import { itemsOf, METADATA_ITEMS, type MetadataItem } from "../../core/metadata/types.ts";
import { fileKeyOf, storedList } from "./stored-list.ts";

const stored = storedList<{ package: object; edited?: MetadataItem[] }>("metadata");

export const storeTypedItems = (fileName: string, names: readonly string[], typed: TypedItems | undefined): boolean =>
  stored.set(fileKeyOf(fileName, names), typed ? { package: asFrictionless(typed.items), edited: typed.edited } : null);

export function storedTypedItems(fileName: string, names: readonly string[]): TypedItems | undefined {
  const entry = stored.get(fileKeyOf(fileName, names));
  if (!isObject(entry?.package)) return undefined;
  const edited = [entry.edited].flat();
  return {
    items: itemsOf(readFrictionless(entry.package)),
    edited: METADATA_ITEMS.filter((item) => edited.includes(item)),
  };
}
