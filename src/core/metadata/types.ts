import type { ColumnSettings } from "../recipe/schema.ts";
import type { Rule } from "../rules/registry.ts";
import type { ColumnType } from "../values/types.ts";

export const METADATA_KINDS = {
  socrata: "Socrata view",
  ckan: "CKAN package",
  dcat: "DCAT entry",
  frictionless: "Frictionless package",
  typed: "Typed in",
  sample: "Made up for the sample",
} as const;

export interface Update {
  date: string;
  note?: string | undefined;
}

/** What a publisher says of a data set. Dates are ISO days. */
export interface MetadataItems {
  title?: string | undefined;
  source?: string | undefined;
  category?: string | undefined;
  created?: string | undefined;
  updated?: string | undefined;
  updates?: Update[] | undefined;
}

/** A column that a portal declares. Its JSON rows use `name`, and its CSV download `label`. */
export interface DeclaredColumn {
  name: string;
  label: string;
  type: ColumnType;
}

/** A Frictionless table schema, in a recipe's terms. */
export interface TableSchema {
  /** The resource's name and file names. */
  names: string[];
  columns: ColumnSettings[];
  required: string[];
  /** Its required and unique fields, and its keys. */
  rules: Rule[];
  missing?: string[] | undefined;
  decimal?: "," | undefined;
  /** Constraints that a recipe cannot hold, such as `minimum on "opens"`. */
  unchecked: string[];
}

export interface Metadata extends MetadataItems {
  kind: keyof typeof METADATA_KINDS;
  /** Set when the rows were fetched from this portal page, to their end. */
  link?: string | undefined;
  /** The names of the data files that it links to. */
  fileNames?: string[] | undefined;
  columns?: DeclaredColumn[] | undefined;
  schemas?: TableSchema[] | undefined;
}

export type MetadataItem = keyof MetadataItems;

export const ITEM_LABELS: Record<MetadataItem, string> = {
  title: "Title",
  source: "Source",
  category: "Category",
  created: "Creation date",
  updated: "Last update date",
  updates: "List of updates",
};

export const METADATA_ITEMS = Object.keys(ITEM_LABELS) as MetadataItem[];

export const hasItem = (items: MetadataItems, item: MetadataItem): boolean => Boolean(items[item]?.length);

export const itemsOf = ({ title, source, category, created, updated, updates }: MetadataItems): MetadataItems => ({
  title,
  source,
  category,
  created,
  updated,
  updates,
});

/** Other metadata for rows that came from a portal. They keep its columns, without which their nulls are lost. */
export const overMetadata = (given: Metadata, earlier: Metadata | undefined): Metadata =>
  earlier?.link ? { ...given, link: earlier.link, columns: earlier.columns } : given;
