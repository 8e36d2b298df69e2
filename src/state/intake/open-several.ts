import { partitionsOf } from "../../core/combine/paths.ts";
import { showComparison } from "../compare/choice.ts";
import type { MetadataFile } from "../session/types.ts";
import { getState, setState } from "../store.ts";
import { CombinedFile, type Part } from "./combined-file.ts";
import type { Selection } from "./folders.ts";
import { matchOf } from "./metadata-files.ts";
import { inNaturalOrder, likelyData, seemAlike, type Way } from "./several-files.ts";

/** Starts to open tables, and calls `onOpened` after each that opens. */
type Opener = (sources: readonly File[], onOpened?: () => void) => void;

function compare(sources: readonly File[]): void {
  const [older, newer] = sources.map((file) => getState().files.find(({ source }) => source === file));
  if (older && newer) showComparison(older, newer);
}

/** Asks how the data files of a folder, or several loose ones, are to be opened, unless that is plain. */
export async function openSeveral(
  { parts: given, folder }: Selection,
  metadata: readonly MetadataFile[],
  openSources: Opener,
): Promise<void> {
  function open(way: Way, parts: readonly Part[]): void {
    // Each folder of a lake has its part-0.parquet, and open files are told apart by name.
    const areDistinct = new Set(parts.map(({ source }) => source.name)).size === parts.length;
    const sources = parts.map(({ name, source }) =>
      areDistinct ? source : new File([source], name, { lastModified: source.lastModified }),
    );
    const isOneTable = parts.length === 1 ? partitionsOf(parts[0]!.name).size > 0 : way === "combine";
    if (isOneTable) openSources([new CombinedFile(parts, folder)]);
    else openSources(sources, way === "compare" ? () => compare(sources) : undefined);
  }
  const { data: likely, warnings } = likelyData(given, folder !== undefined);
  // A package, or files that each bring their metadata, are data sets of their own.
  const isNamed = ({ source }: Part): boolean => metadata.some((each) => matchOf(each, source.name) > 1);
  if (given.length === 1) return open("separate", given);
  if (metadata.length > 1 || given.some(isNamed)) return open("separate", folder === undefined ? given : likely);
  const parts = inNaturalOrder(given, folder !== undefined);
  const chosen = inNaturalOrder(likely, folder !== undefined);
  const way = folder !== undefined || (await seemAlike(chosen)) ? "combine" : "separate";
  setState({ offer: { id: (getState().offer?.id ?? 0) + 1, parts, folder, chosen, warnings, way, open } });
}
