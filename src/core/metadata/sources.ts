import {
  hasItem,
  type Metadata,
  METADATA_ITEMS,
  type MetadataItem,
  type MetadataItems,
  overMetadata,
} from "./types.ts";

/** What the metadata form held when it was applied. */
export interface TypedItems {
  items: MetadataItems;
  /** These were typed, and count over any other metadata. The rest was only shown, and fills in what that lacks. */
  edited: MetadataItem[];
}

/** What a table's metadata is put together from. They are kept apart, so that a change of one loses no other. */
export interface MetadataSources {
  /** The metadata that came with the rows, from a portal or a sample. */
  own?: Metadata | undefined;
  fromFile?: Metadata | undefined;
  typed?: TypedItems | undefined;
}

const untyped = ({ own, fromFile }: MetadataSources): Metadata | undefined =>
  fromFile ? overMetadata(fromFile, own) : own;

const picked = (items: MetadataItems, keys: readonly MetadataItem[]): MetadataItems =>
  Object.fromEntries(keys.map((key) => [key, items[key]]));

export function combinedMetadata(sources: MetadataSources): Metadata | undefined {
  const [base, { typed }] = [untyped(sources), sources];
  if (!typed) return base;
  const taken = METADATA_ITEMS.filter(
    (item) => typed.edited.includes(item) || (hasItem(typed.items, item) && !hasItem(base ?? {}, item)),
  );
  return base && taken.length === 0 ? base : { ...base, ...picked(typed.items, taken), kind: "typed" };
}

export function typedOver(sources: MetadataSources, items: MetadataItems): TypedItems {
  const base = untyped(sources);
  const isEdited = (item: MetadataItem): boolean =>
    JSON.stringify(items[item]) !== JSON.stringify(base?.[item]) ||
    (hasItem(items, item) && sources.typed?.edited.includes(item) === true);
  return { items, edited: METADATA_ITEMS.filter(isEdited) };
}

/** Leaves out what the form only copied from a metadata file, which is about to be replaced. */
export function withoutCopiedItems({ typed, fromFile }: MetadataSources): TypedItems | undefined {
  if (!typed) return undefined;
  const edited = typed.edited.filter((item) => hasItem(typed.items, item));
  const isCopied = (item: MetadataItem): boolean =>
    JSON.stringify(typed.items[item]) === JSON.stringify(fromFile?.[item]);
  const kept = METADATA_ITEMS.filter((item) => edited.includes(item) || !isCopied(item));
  return kept.length > 0 ? { items: picked(typed.items, kept), edited } : undefined;
}
