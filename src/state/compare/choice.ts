import { create } from "zustand";
import { revealTabs } from "../layout.ts";
import { showFile } from "../open-files.ts";
import { activeFile, type OpenFile, setState, type State } from "../store.ts";

/** What the user has chosen in the Compare tab. Files go by name, so that a choice outlasts reading one again. */
interface Choice {
  /** The two files that were last compared. */
  names?: [older: string, newer: string];
  ids?: [older: number, newer: number];
  /** The key that was chosen for them. Empty for none. */
  key?: string[] | undefined;
}

export const useChoice = create<Choice>(() => ({}));

export interface ComparedIds {
  old: number;
  new: number;
}

/** The file on screen and another. Unless the user has said otherwise, the one that was opened first is the old one. */
export function comparedIds(state: State, { names, ids }: Choice): ComparedIds | undefined {
  const { files } = state;
  const active = activeFile(state);
  if (!active || files.length < 2) return undefined;
  const [older, newer] = [0, 1].map(
    (at) => files.find(({ id }) => id === ids?.[at]) ?? files.find(({ source }) => source.name === names?.[at]),
  );
  if (older && newer && older !== newer && (older === active || newer === active))
    return { old: older.id, new: newer.id };
  const place = Math.max(1, files.indexOf(active));
  return { old: files[place - 1]!.id, new: files[place]!.id };
}

export const chooseFiles = (older: OpenFile, newer: OpenFile): void =>
  useChoice.setState({ ids: [older.id, newer.id], names: [older.source.name, newer.source.name] });

export const chooseKey = (key: string[] | undefined): void => useChoice.setState({ key });

/** Shows the newer of two open files, with the Compare tab. */
export function showComparison(older: OpenFile, newer: OpenFile): void {
  chooseFiles(older, newer);
  chooseKey(undefined);
  showFile(newer.id);
  setState({ tab: "compare" });
  revealTabs();
}
