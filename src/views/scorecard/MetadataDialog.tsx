import { Plus, X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { ITEM_LABELS, itemsOf, type MetadataItems, type Update } from "../../core/metadata/types.ts";
import type { Card } from "../../core/scorecard/card.ts";
import { saveMetadata, typeMetadata } from "../../state/intake/metadata.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";

const LAST_DAY = "9999-12-31";

function UpdateList({ updates, onChange }: { updates: Update[]; onChange(updates: Update[]): void }): ReactNode {
  const edit = (at: number, change: Partial<Update>): void =>
    onChange(updates.with(at, { ...updates[at]!, ...change }));
  return (
    <fieldset className="labelled">
      <legend>{ITEM_LABELS.updates}</legend>
      {updates.map(({ date, note = "" }, at) => (
        <div key={at} className="inline">
          <input
            className="field"
            type="date"
            required
            max={LAST_DAY}
            aria-label={`Date of update ${at + 1}`}
            value={date}
            onChange={({ target }) => edit(at, { date: target.value })}
          />
          <input
            className="field spacer"
            type="text"
            placeholder="What changed"
            aria-label={`Note on update ${at + 1}`}
            value={note}
            onChange={({ target }) => edit(at, { note: target.value })}
          />
          <IconButton
            icon={X}
            label={`Remove update ${at + 1}`}
            small
            onClick={() => onChange(updates.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div>
        <button type="button" className="button small" onClick={() => onChange([...updates, { date: "" }])}>
          <Plus size={14} aria-hidden /> Add an update
        </button>
      </div>
    </fieldset>
  );
}

export function MetadataDialog({ first, onClose }: { first: Card["metadata"]; onClose(): void }): ReactNode {
  const [items, setItems] = useState(() => itemsOf(first ?? {}));
  const { title, source, category, created, updated, updates } = items;
  const tidied: MetadataItems = {
    title: title?.trim() || undefined,
    source: source?.trim() || undefined,
    category: category?.trim() || undefined,
    created: created || undefined,
    updated: updated || undefined,
    updates: updates?.length ? updates : undefined,
  };
  const finish = (result: MetadataItems | undefined, event?: FormEvent): void => {
    event?.preventDefault();
    typeMetadata(result);
    onClose();
  };
  const field = (item: Exclude<keyof MetadataItems, "updates">, type: "text" | "date"): ReactNode => (
    <label className="labelled spacer">
      {ITEM_LABELS[item]}
      <input
        className="field"
        type={type}
        max={type === "date" ? LAST_DAY : undefined}
        autoFocus={item === "title"}
        value={items[item] ?? ""}
        onChange={({ target }) => setItems({ ...items, [item]: target.value })}
      />
    </label>
  );
  return (
    <Modal title="Metadata" width={520} onClose={onClose}>
      <form className="stack" onSubmit={(event) => finish(tidied, event)}>
        {field("title", "text")}
        {field("source", "text")}
        {field("category", "text")}
        <div className="inline">
          {field("created", "date")}
          {field("updated", "date")}
        </div>
        <UpdateList updates={updates ?? []} onChange={(changed) => setItems({ ...items, updates: changed })} />
        <div className="actions">
          <button
            type="button"
            className="button"
            title="A Frictionless package, for the next time or the command line"
            onClick={() => saveMetadata(tidied)}
          >
            Save as a file
          </button>
          {first && !first.link && (
            <button type="button" className="button quiet" onClick={() => finish(undefined)}>
              Remove the metadata
            </button>
          )}
          <span className="spacer" />
          <button type="submit" className="button primary">
            Apply
          </button>
        </div>
      </form>
    </Modal>
  );
}
