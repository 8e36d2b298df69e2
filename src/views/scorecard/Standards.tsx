import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { hasItem, ITEM_LABELS, type MetadataItem } from "../../core/metadata/types.ts";
import { looseName } from "../../core/names.ts";
import type { Card, ColumnCard } from "../../core/scorecard/card.ts";
import { ITEM_WEIGHTS } from "../../core/scorecard/metrics.ts";
import { describeStandard } from "../../core/scorecard/standards.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { classes } from "../ui/classes.ts";
import { Name } from "../ui/Name.tsx";
import { Popup } from "../ui/Popup.tsx";
import { Found } from "./MetadataEvidence.tsx";
import { StandardEditor } from "./StandardEditor.tsx";
import styles from "./scorecard.module.css";

const MOST_LISTED = 150;

interface RowProps {
  place: number;
  column: ColumnCard;
}

function Verdict({ place, column: { name, standard, breaches, fault } }: RowProps): ReactNode {
  const focus = { breaking: place };
  const isFocused = useIsFocused(focus);
  if (!standard) return null;
  if (fault) return <span className="danger-text">Not scored</span>;
  if (breaches === null) return <span className="muted">No values</span>;
  if (breaches === 0) return <span className="good-text">Met</span>;
  return (
    <button
      type="button"
      className="link digits"
      title="Show these rows"
      aria-pressed={isFocused}
      onClick={() => focusOn(focus, `${name} violates its standard`)}
    >
      {plural(breaches, "violation")}
    </button>
  );
}

function StandardRow({ place, column }: RowProps): ReactNode {
  const { name, standard, fault } = column;
  const text = standard ? describeStandard(standard) : "none";
  return (
    <tr>
      <th scope="row" className="clipped">
        <Name text={name} />
      </th>
      <td>
        <Popup
          label={`Standard of ${name}`}
          width={340}
          trigger={
            <button type="button" className={styles.standard} title={text} aria-label={`Standard of ${name}: ${text}`}>
              <span className={standard ? "clipped" : "muted"}>{text}</span>
              <Pencil size={12} aria-hidden />
            </button>
          }
        >
          <StandardEditor place={place} column={column} />
        </Popup>
        {fault && <p className={classes("danger-text hint", styles.wrapped)}>{fault}</p>}
      </td>
      <td className={styles.number}>
        <Verdict place={place} column={column} />
      </td>
    </tr>
  );
}

const urgency = ({ breaches, standard, fault }: ColumnCard): number =>
  (breaches ?? 0) + (fault ? 1 : 0) + (standard ? 1 : 0);

export function Standards({ card: { columns, counts, metadata } }: { card: Card }): ReactNode {
  const [search, setSearch] = useState("");
  // Fixed at first, so that a row does not move away from under its editor.
  const [firstUrgency] = useState(() => new Map(columns.map((column) => [column.name, urgency(column)])));
  const rank = (place: number): number => firstUrgency.get(columns[place]!.name) ?? 0;
  const found = [...columns.keys()]
    .filter((place) => !columns[place]!.vanished && looseName(columns[place]!.name).includes(looseName(search)))
    .toSorted((a, b) => rank(b) - rank(a));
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
            ? "No column has a standard yet. Click one to set it."
            : `${formatCount(counts.standardColumns)} of ${plural(counts.judgedColumns, "column")} with a standard ${counts.standardColumns === 1 ? "meets" : "meet"} it in every value.`}
        </p>
        <input
          className="field small"
          type="search"
          placeholder="Find a column"
          aria-label="Find a standard"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </div>
      <table className={classes(styles.figures, styles.standards)} aria-label="Standards">
        <thead>
          <tr>
            <th>Column</th>
            <th>Standard</th>
            <th className={styles.number}>Values</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_LISTED).map((place) => (
            <StandardRow key={columns[place]!.name} place={place} column={columns[place]!} />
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
