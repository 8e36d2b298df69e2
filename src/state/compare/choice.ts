import { create } from "zustand";
import type { OldAndNew } from "../../core/compare/types.ts";
import { showFile } from "../open-files.ts";
import { referenceFile, referencePaths } from "../references.ts";
import { activeFile, fileById, type OpenFile, showTab, type State } from "../store.ts";

/** What the user has chosen in the Compare tab. Files go by name, so that a choice outlasts reading one again. */
interface Choice {
  /** The two files that were last compared. */
  names?: [older: string, newer: string];
  ids?: [older: number, newer: number];
  /** The keys that were chosen, by `pairName`. An empty one means none. */
  keys: Readonly<Record<string, string[]>>;
}

export const useChoice = create<Choice>(() => ({ keys: {} }));

/** The file on screen and another. Unless the user has said otherwise, the one that was opened first is the old one. */
export function comparedIds(state: State, { names, ids }: Choice): OldAndNew<number> | undefined {
  const { files } = state;
  const active = activeFile(state);
  if (!active || files.length < 2) return undefined;
  const [older, newer] = [0, 1].map(
    (at) => files.find(({ id }) => id === ids?.[at]) ?? files.find(({ source }) => source.name === names?.[at]),
  );
  if (older && newer && older !== newer && (older === active || newer === active))
    return { old: older.id, new: newer.id };
  // A reference list is open for the rules' sake, and is no earlier delivery.
  const lists = referencePaths(state).map((path) => referenceFile(path, state));
  const deliveries = files.filter((file) => file === active || !lists.includes(file));
  const among = deliveries.length > 1 ? deliveries : files;
  const place = Math.max(1, among.indexOf(active));
  return { old: among[place - 1]!.id, new: among[place]!.id };
}

export const chooseFiles = (older: OpenFile, newer: OpenFile): void =>
  useChoice.setState({ ids: [older.id, newer.id], names: [older.source.name, newer.source.name] });

export const pairName = (ids: OldAndNew<number>): string =>
  JSON.stringify([ids.old, ids.new].map((id) => fileById(id)?.source.name).toSorted());

export const chooseKey = (ids: OldAndNew<number>, key: string[]): void =>
  useChoice.setState(({ keys }) => ({ keys: { ...keys, [pairName(ids)]: key } }));

/** Shows the newer of two open files, with the Compare tab. */
export function showComparison(older: OpenFile, newer: OpenFile): void {
  chooseFiles(older, newer);
  showFile(newer.id);
  showTab("compare");
}
