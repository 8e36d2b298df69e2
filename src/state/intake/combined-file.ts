import type { NamedFile } from "../../engine/engine.ts";

/** A file with its path inside the folder that it came in, such as `day=2024-03-01/part-0.parquet`. */
export type Part = NamedFile<File>;

const WORD_START = /(?<=[^\p{L}\p{N}])|(?<=\p{L})(?=\p{N})/u;
const withoutExtension = (name: string): string => name.replace(/(\.[^./]{1,8})?(\.gz|\.zip)?$/i, "");

/** `sales-2024-*.csv` where the names start alike, which stays the name when next month's file joins them. */
export function combinedName(names: readonly string[]): string {
  if (names.length === 1) return names[0]!.replaceAll("/", " ");
  const stems = names.map(withoutExtension);
  const words = stems.map((stem) => stem.split(WORD_START));
  const differing = words[0]!.findIndex((word, at) => words.some((each) => each[at] !== word));
  const start = words[0]!.slice(0, differing < 0 ? undefined : differing).join("");
  const [ending, ...others] = new Set(names.map((name, at) => name.slice(stems[at]!.length)));
  const stem = /\p{L}/u.test(start) ? `${start}*` : `${stems[0]} to ${stems.at(-1)}`;
  return stem.replaceAll("/", " ") + (others.length === 0 ? ending : "");
}

/**
 * Several files that are one table. It has a name, a size and a date like any file, so the page stores, replaces and
 * reopens it in the same way. Nothing is copied, and only its `parts` are ever read.
 */
export class CombinedFile extends File {
  readonly parts: readonly Part[];
  /** The folder that they came in. */
  readonly folder: string | undefined;

  constructor(parts: readonly Part[], folder?: string) {
    const files = parts.map(({ source }) => source);
    super(files, folder ?? combinedName(parts.map(({ name }) => name)), {
      lastModified: Math.max(...files.map(({ lastModified }) => lastModified)),
    });
    this.parts = parts;
    this.folder = folder;
  }
}

export const partsOf = (source: File): readonly Part[] | undefined =>
  source instanceof CombinedFile ? source.parts : undefined;

/** The files on disk behind a table. */
export const filesOf = (source: File): File[] => partsOf(source)?.map((part) => part.source) ?? [source];
