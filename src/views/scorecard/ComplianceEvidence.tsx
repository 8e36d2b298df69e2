import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { hasItem, ITEM_LABELS, type MetadataItem } from "../../core/metadata/types.ts";
import { looseName } from "../../core/names.ts";
import type { Card, ColumnCard } from "../../core/scorecard/card.ts";
import { ITEM_WEIGHTS } from "../../core/scorecard/metrics.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { showRules } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { Name } from "../ui/Name.tsx";
import { Found } from "./MetadataEvidence.tsx";
import styles from "./scorecard.module.css";

const MOST_LISTED = 150;

interface RowProps {
  place: number;
  column: ColumnCard;
}

function Verdict({ place, column: { name, rules, breaches, fault } }: RowProps): ReactNode {
  const focus = { breaking: place };
  const isFocused = useIsFocused(focus);
  if (rules.length === 0) return null;
  if (fault) return <span className="danger-text">Not scored</span>;
  if (breaches === null) return <span className="muted">Not checked</span>;
  if (breaches === 0) return <span className="good-text">Met</span>;
  return (
    <button
      type="button"
      className="link digits"
      title="Show these rows"
      aria-pressed={isFocused}
      onClick={() => focusOn(focus, `${name} violates a rule`)}
    >
      {plural(breaches, "violation")}
    </button>
  );
}

function ColumnRow({ place, column }: RowProps): ReactNode {
  const { name, rules, fault } = column;
  return (
    <tr>
      <th scope="row" className="clipped">
        <Name text={name} />
      </th>
      <td className={styles.wrapped}>
        {rules.join("; ") || <span className="muted">none</span>}
        {fault && <p className="danger-text hint">{fault}</p>}
      </td>
      <td className={styles.number}>
        <Verdict place={place} column={column} />
      </td>
    </tr>
  );
}

/** The link goes away with its tab, so the Rules tab takes the keyboard. */
function goToRules(): void {
  flushSync(showRules);
  document.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]')!.focus();
}

const urgency = ({ breaches, rules, fault }: ColumnCard): number =>
  (breaches ?? 0) + (fault ? 1 : 0) + Math.sign(rules.length);

export function ComplianceEvidence({ card: { columns, counts, metadata } }: { card: Card }): ReactNode {
  const [search, setSearch] = useState("");
  const found = [...columns.keys()]
    .filter((place) => !columns[place]!.vanished && looseName(columns[place]!.name).includes(looseName(search)))
    .toSorted((a, b) => urgency(columns[b]!) - urgency(columns[a]!));
  return (
    <>
      <p className={classes(styles.egms, "inline")}>
        <span className="muted">eGMS metadata</span>
        {metadata
          ? (Object.keys(ITEM_WEIGHTS.egms) as MetadataItem[]).map((item) => (
              <span key={item} className="inline">
                <Found isFound={hasItem(metadata, item)} /> {ITEM_LABELS[item]}
              </span>
            ))
          : "None yet. Add it under Traceability."}
      </p>
      <div className="inline">
        <p className="spacer digits">
          {counts.judgedColumns === 0
            ? "No column has a rule yet."
            : `${formatCount(counts.standardColumns)} of ${plural(counts.judgedColumns, "column")} with rules ${counts.standardColumns === 1 ? "has" : "have"} no violation.`}{" "}
          <button type="button" className="link" onClick={goToRules}>
            Edit in Rules
          </button>
        </p>
        <input
          className="field small"
          type="search"
          placeholder="Find a column"
          aria-label="Find a column and its rules"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </div>
      <table className={classes(styles.figures, styles.columnRules)} aria-label="Rules by column">
        <thead>
          <tr>
            <th>Column</th>
            <th>Rules</th>
            <th className={styles.number}>Values</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_LISTED).map((place) => (
            <ColumnRow key={columns[place]!.name} place={place} column={columns[place]!} />
          ))}
        </tbody>
      </table>
      {found.length > MOST_LISTED && (
        <p className="muted hint">
          The first {MOST_LISTED} of {formatCount(found.length)}. Search for the others.
        </p>
      )}
    </>
  );
}
