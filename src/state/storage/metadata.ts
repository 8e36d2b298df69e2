import { asFrictionless, readFrictionless } from "../../core/metadata/frictionless.ts";
import { isObject } from "../../core/metadata/json-values.ts";
import { hasItem, type Metadata, METADATA_ITEMS } from "../../core/metadata/types.ts";
import { fileKeyOf, storedList } from "./stored-list.ts";

const typed = storedList<{ package: object }>("metadata");

export const storeTypedMetadata = (
  fileName: string,
  names: readonly string[],
  metadata: Metadata | undefined,
): boolean => typed.set(fileKeyOf(fileName, names), metadata ? { package: asFrictionless(metadata) } : null);

/** What was typed for this file earlier, where the metadata that it comes with has nothing. */
export function withTypedItems(
  metadata: Metadata | undefined,
  fileName: string,
  names: readonly string[],
): Metadata | undefined {
  const stored = typed.get(fileKeyOf(fileName, names));
  if (!isObject(stored?.package)) return metadata;
  const items = readFrictionless(stored.package);
  const added = METADATA_ITEMS.filter((item) => hasItem(items, item) && !hasItem(metadata ?? {}, item));
  if (metadata && added.length === 0) return metadata;
  return { ...metadata, ...Object.fromEntries(added.map((item) => [item, items[item]])), kind: "typed" };
}
