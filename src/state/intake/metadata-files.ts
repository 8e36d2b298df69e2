import { areSiblings, nameMatch } from "../../core/metadata/pairing.ts";
import { metadataReader, MOST_METADATA_BYTES, parseMetadata } from "../../core/metadata/read.ts";
import type { MetadataFile, Pairing } from "../session/types.ts";
import { getState, setState } from "../store.ts";
import { textOf } from "./recipe-files.ts";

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
    const read = /^\s*\{|dcat#Dataset"/.test(text) && metadataReader(JSON.parse(text.trim()));
    return read ? { file, read } : undefined;
  } catch {
    return undefined;
  }
}

export const isSameFile = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** Keeps metadata files for the data that they may describe, now or later. */
export function addMetadataFiles(added: readonly MetadataFile[]): void {
  const isOther = ({ file }: MetadataFile): boolean => !added.some((each) => isSameFile(each.file, file));
  setState(({ metadataFiles, waitingMetadata }) => ({
    metadataFiles: [...added, ...metadataFiles.filter(isOther)],
    waitingMetadata: waitingMetadata.filter(isOther),
  }));
}

/** See `nameMatch`. A catalogue that cannot tell its entry for the file is matched by its own name alone. */
export function matchOf({ file, read }: MetadataFile, dataName: string): number {
  try {
    return nameMatch(file.name, read(dataName), dataName);
  } catch {
    return nameMatch(file.name, undefined, dataName);
  }
}

/** The first of the metadata files that match this name best. */
export function namedPairing(dataName: string, among = getState().metadataFiles): Pairing | undefined {
  const matches = among.map((each) => matchOf(each, dataName));
  const best = Math.max(0, ...matches);
  return best > 0 ? { metadataFile: among[matches.indexOf(best)]!, isGuess: false } : undefined;
}

/** Pairs files that are about to open with the waiting metadata: by name where names tell, and what is left in order. */
export function pairWaitingMetadata(sources: readonly File[]): (Pairing | undefined)[] {
  const { waitingMetadata } = getState();
  const named = sources.map(({ name }) => namedPairing(name));
  const left = new Set(waitingMetadata.filter((each) => !sources.some(({ name }) => matchOf(each, name) > 0)));
  const pairings = sources.map(({ name }, at) => {
    if (named[at]) return waitingMetadata.includes(named[at].metadataFile) ? named[at] : undefined;
    const metadataFile = [...left].find(({ file }) => !areSiblings(file.name, name));
    if (metadataFile) left.delete(metadataFile);
    return metadataFile && { metadataFile, isGuess: true };
  });
  setState({ waitingMetadata: [...left] });
  return pairings;
}
