import { type FormEvent, type ReactNode, useState } from "react";
import { hasItem, ITEM_LABELS, METADATA_ITEMS } from "../../core/metadata/types.ts";
import { listed } from "../../core/wording.ts";
import { chooseMetadata, discardTypedItems } from "../../state/intake/metadata.ts";
import type { MetadataFile } from "../../state/session/types.ts";
import { type OpenFile, useStore } from "../../state/store.ts";
import { Modal } from "../ui/Modal.tsx";

/** Files such as `datapackage.json` often share their name, and are then told apart by when they were saved. */
function labelOf({ file }: MetadataFile, all: readonly MetadataFile[]): string {
  const isShared = all.some((other) => other.file !== file && other.file.name === file.name);
  return isShared ? `${file.name} (${new Date(file.lastModified).toLocaleString()})` : file.name;
}

function TypedNote({ file: { id, source, metadataSources } }: { file: OpenFile }): ReactNode {
  const { items = {}, edited = [] } = metadataSources?.typed ?? {};
  const typed = edited.length > 0 ? edited : METADATA_ITEMS.filter((item) => hasItem(items, item));
  if (typed.length === 0) return null;
  return (
    <p className="muted hint">
      Typed in:{" "}
      {listed(
        typed.map((item) => ITEM_LABELS[item].toLowerCase()),
        typed.length,
        typed.length,
      )}
      .{" "}
      <button
        type="button"
        className="link"
        aria-label={`Discard what was typed for ${source.name}`}
        onClick={() => discardTypedItems(id)}
      >
        Discard
      </button>
    </p>
  );
}

/** Shows which metadata file describes each open file, and lets the user choose another. */
export function PairingDialog({ onClose }: { onClose(): void }): ReactNode {
  const files = useStore((state) => state.files);
  const opened = useStore((state) => state.metadataFiles);
  const offered = [...new Set([...opened, ...files.flatMap(({ pairing }) => pairing?.metadataFile ?? [])])];
  const [choices, setChoices] = useState(new Map<number, MetadataFile | undefined>());
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    onClose();
    chooseMetadata(choices);
  };
  return (
    <Modal title="Metadata files" width={520} onClose={onClose}>
      <form className="stack" onSubmit={apply}>
        <p className="muted">
          Choose the metadata that describes each file. Drop a metadata file on the page to add it.
        </p>
        {files.map((file) => {
          const { id, source, pairing, metadataSources } = file;
          const chosen = choices.has(id) ? choices.get(id) : pairing?.metadataFile;
          return (
            <div key={id} className="labelled">
              <span className="clipped">{source.name}</span>
              <select
                className="field"
                aria-label={`Metadata of ${source.name}`}
                value={chosen ? offered.indexOf(chosen) : -1}
                onChange={({ target }) => setChoices(new Map(choices).set(id, offered[Number(target.value)]))}
              >
                <option value={-1}>
                  {metadataSources?.own ? "The metadata that came with it" : "No metadata file"}
                </option>
                {offered.map((each, at) => (
                  <option key={at} value={at}>
                    {labelOf(each, offered)}
                  </option>
                ))}
              </select>
              {pairing?.isGuess && !choices.has(id) && (
                <p className="muted hint">This is a guess, since the names do not match.</p>
              )}
              <TypedNote file={file} />
            </div>
          );
        })}
        <div className="actions">
          <span className="spacer" />
          <button type="submit" className="button primary">
            Apply
          </button>
        </div>
      </form>
    </Modal>
  );
}
