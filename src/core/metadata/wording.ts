import { listed } from "../wording.ts";
import { hasItem, type MetadataItem, type MetadataItems } from "./types.ts";

/** An item's value for people, or nothing when the metadata lacks it. */
export function describeItem(metadata: MetadataItems | null, item: MetadataItem): string | undefined {
  if (!metadata || !hasItem(metadata, item)) return undefined;
  return item === "updates"
    ? listed(metadata.updates!.map(({ date, note }) => (note ? `${date} (${note})` : date)))
    : metadata[item];
}
