import { FORMAT_INFO } from "../formats.ts";
import { looseName } from "../names.ts";
import type { Metadata } from "./types.ts";

const METADATA_WORDS = "meta|metadata|schema|tableschema|datapackage|ckan|dcat";
const EXTENSIONS = Object.values(FORMAT_INFO).flatMap(({ extensions }) => extensions);
/** Words at either end of a name that say what kind of file it is, and not which data set it is about. */
const KIND_WORDS = new RegExp(
  `^( (${METADATA_WORDS})(?= ))+|( (${METADATA_WORDS}|${EXTENSIONS.join("|")}|gz|zip|jsonld|view|rows|package|show|resource))+$`,
  "g",
);

/** `contracts 2023` for both `Contracts.2023.csv.gz` and `contracts_2023.meta.json`. Empty for `datapackage.json`. */
export const stemOf = (fileName: string): string =>
  ` ${looseName(fileName)}`
    .replace(/[-_.\s]+/g, " ")
    .replace(KIND_WORDS, "")
    .trim();

/**
 * How surely a metadata file is about a data file: 3 when it has its name, 2 when it links to it, 1 when its name
 * starts the other's, as `contracts.json` does for `contracts.2023.csv`, and else 0.
 */
export function nameMatch(metadataName: string, metadata: Metadata | undefined, dataName: string): number {
  const [own, data] = [stemOf(metadataName), stemOf(dataName)];
  if (own && own === data) return 3;
  const linked = [...(metadata?.fileNames ?? []), ...(metadata?.schemas ?? []).flatMap(({ names }) => names)];
  if (linked.some((name) => looseName(name) === looseName(dataName) || (data && stemOf(name) === data))) return 2;
  return own && data.startsWith(`${own} `) ? 1 : 0;
}

/** The names differ only in their numbers, as those of two years do. Such files are never paired by a guess. */
export function areSiblings(metadataName: string, dataName: string): boolean {
  const [own, data] = [stemOf(metadataName), stemOf(dataName)];
  return own !== data && own.replace(/\d+/g, "0") === data.replace(/\d+/g, "0");
}
