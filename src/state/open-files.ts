import { ALL_ROWS, fileById, getState, setState } from "./store.ts";

export const showFile = (id: number): void =>
  setState({ activeId: id, message: null, soughtRow: null, rowOrder: ALL_ROWS });

export function closeFile(id: number): void {
  fileById(id)?.client.close();
  const { files, drafts, activeId } = getState();
  const left = files.filter((file) => file.id !== id);
  setState({
    files: left,
    drafts: Object.fromEntries(left.map(({ draftId }) => [draftId, drafts[draftId]!])),
    ...(activeId === id && { activeId: left.at(-1)?.id ?? null, message: null, soughtRow: null, rowOrder: ALL_ROWS }),
  });
}
