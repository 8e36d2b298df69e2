interface FormatInfo {
  label: string;
  /** The usual one first. */
  extensions: readonly string[];
  /** It is text in some encoding. A recipe can ask for any text to be read as this format. */
  isText: boolean;
  /** It may have a title, header rows and a footer. */
  hasLayout: boolean;
  hasSheets: boolean;
  /** It tells numbers from text. */
  hasTypes: boolean;
  /** The label of each form in which any table can be written. A form's name is also its extension. */
  conversions: Record<string, string>;
}

/** Every file format. `src/io/formats.ts` gives each its reader and writers, and all other lists derive from these two. */
export const FORMAT_INFO = {
  delimited: {
    label: "Delimited text",
    extensions: ["csv", "tsv", "txt", "tab", "dat", "psv"],
    isText: true,
    hasLayout: true,
    hasSheets: false,
    hasTypes: false,
    conversions: { csv: "CSV (comma, UTF-8)", tsv: "TSV (tab, UTF-8)" },
  },
  jsonl: {
    label: "JSON Lines",
    extensions: ["jsonl", "ndjson"],
    isText: true,
    hasLayout: false,
    hasSheets: false,
    hasTypes: true,
    conversions: { jsonl: "JSON Lines" },
  },
  json: {
    label: "JSON",
    extensions: ["json", "geojson"],
    isText: true,
    hasLayout: false,
    hasSheets: false,
    hasTypes: true,
    conversions: { json: "JSON" },
  },
  xlsx: {
    label: "Excel workbook",
    extensions: ["xlsx"],
    isText: false,
    hasLayout: true,
    hasSheets: true,
    hasTypes: true,
    conversions: { xlsx: "Excel workbook" },
  },
  parquet: {
    label: "Parquet",
    extensions: ["parquet", "pq"],
    isText: false,
    hasLayout: false,
    hasSheets: false,
    hasTypes: true,
    conversions: { parquet: "Parquet" },
  },
} satisfies Record<string, FormatInfo>;

export type Format = keyof typeof FORMAT_INFO;
export const FORMATS = Object.keys(FORMAT_INFO) as Format[];

export type ConversionOf<F extends Format> = keyof (typeof FORMAT_INFO)[F]["conversions"];
export type Conversion = { [F in Format]: ConversionOf<F> }[Format];

export const CONVERSION_INFO = Object.fromEntries(
  FORMATS.flatMap((format) =>
    Object.entries(FORMAT_INFO[format].conversions).map(([name, label]) => [name, { format, label }]),
  ),
) as Record<Conversion, { format: Format; label: string }>;
export const CONVERSIONS = Object.keys(CONVERSION_INFO) as Conversion[];

/** In lower case, without the dot. Empty when the name has none. */
export const extensionOf = (name: string): string => /\.([^./\\]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

/** The format that a file's name suggests. Where the content can be read, that decides. */
export const formatNamedBy = (name: string): Format | undefined =>
  FORMATS.find((format) => FORMAT_INFO[format].extensions.includes(extensionOf(name)));

export const COMPRESSED_NAME = /\.(gz|zip)$/i;
