import { Check, Minus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ITEM_LABELS, METADATA_ITEMS, METADATA_KINDS, type MetadataItem } from "../../core/metadata/types.ts";
import { describeItem } from "../../core/metadata/wording.ts";
import type { Card } from "../../core/scorecard/card.ts";
import { chooseMetadataFile } from "../../state/intake/metadata.ts";
import { classes } from "../ui/classes.ts";
import { DialogBoundary } from "../ui/Modal.tsx";
import { MetadataDialog } from "./MetadataDialog.tsx";
import styles from "./scorecard.module.css";

const COUNTS_IN: Record<MetadataItem, string> = {
  title: "eGMS",
  source: "Creation (twice), eGMS",
  category: "eGMS",
  created: "Creation, eGMS",
  updated: "Updates",
  updates: "Updates",
};

export function Found({ isFound }: { isFound: boolean }): ReactNode {
  const Icon = isFound ? Check : Minus;
  return (
    <Icon
      size={14}
      className={isFound ? "good-text" : "missing-text"}
      role="img"
      aria-label={isFound ? "Found" : "Missing"}
    />
  );
}

export function MetadataEvidence({ card: { metadata } }: { card: Card }): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  return (
    <>
      <div className="inline">
        <h3 className="spacer">{metadata ? `Metadata · ${METADATA_KINDS[metadata.kind]}` : "No metadata"}</h3>
        <button type="button" className="button small" onClick={chooseMetadataFile}>
          Open a metadata file…
        </button>
        <button type="button" className="button small" aria-haspopup="dialog" onClick={() => setIsEditing(true)}>
          {metadata ? "Edit…" : "Type it in…"}
        </button>
      </div>
      {metadata ? (
        <table className={styles.figures} aria-label="Metadata">
          <thead>
            <tr>
              <th>Item</th>
              <th>Value</th>
              <th className={styles.countsIn}>Counts towards</th>
            </tr>
          </thead>
          <tbody>
            {METADATA_ITEMS.map((item) => (
              <tr key={item}>
                <th scope="row">
                  <span className="inline">
                    <Found isFound={describeItem(metadata, item) !== undefined} /> {ITEM_LABELS[item]}
                  </span>
                </th>
                <td className={styles.wrapped}>
                  {describeItem(metadata, item) ?? <span className="muted">Not given</span>}
                </td>
                <td className={classes("muted hint", styles.countsIn)}>{COUNTS_IN[item]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p className="pane-note">
          Traceability asks where the data comes from and when it changed. Drop its Socrata view, CKAN package, DCAT
          entry or Frictionless package on the page, or type in what the publisher says.
        </p>
      )}
      {isEditing && (
        <DialogBoundary title="Metadata" onClose={() => setIsEditing(false)}>
          <MetadataDialog first={metadata} onClose={() => setIsEditing(false)} />
        </DialogBoundary>
      )}
    </>
  );
}
