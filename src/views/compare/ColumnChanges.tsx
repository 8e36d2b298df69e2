import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Differences, OldAndNew } from "../../core/compare/types.ts";
import { formatCount } from "../../core/wording.ts";
import { acceptRename } from "../../state/compare/actions.ts";
import { Name } from "../ui/Name.tsx";
import styles from "./compare.module.css";

const FIRST_SHOWN = 12;

function Names({ label, names }: { label: string; names: readonly string[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (names.length === 0) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd className={styles.names}>
        {(showsAll ? names : names.slice(0, FIRST_SHOWN)).map((name) => (
          <Name key={name} text={name} className={styles.column} />
        ))}
        {!showsAll && names.length > FIRST_SHOWN && (
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            {formatCount(names.length - FIRST_SHOWN)} more
          </button>
        )}
      </dd>
    </>
  );
}

export function ColumnChanges({
  ids,
  columns,
}: {
  ids: OldAndNew<number>;
  columns: Differences["columns"];
}): ReactNode {
  const { added, removed, renamed } = columns;
  if (added.length + removed.length === 0) return null;
  const unpaired = (names: string[], side: "old" | "new"): string[] =>
    names.filter((name) => !renamed.some((rename) => rename[side] === name));
  return (
    <section>
      <h3>Columns</h3>
      <dl className={styles.columns}>
        <Names label="Added" names={unpaired(added, "new")} />
        <Names label="Removed" names={unpaired(removed, "old")} />
        {renamed.length > 0 && <dt>Renamed?</dt>}
        {renamed.map((rename) => (
          <dd key={rename.old} className={styles.rename}>
            <Name text={rename.old} className={styles.column} />
            <ArrowRight size={13} className="muted" aria-label="to" />
            <Name text={rename.new} className={styles.column} />
            <button
              type="button"
              className="button small"
              title="Compares them as one column, and saves the other name as an alias in the recipe"
              aria-label={`Accept that ${rename.old} is now ${rename.new}`}
              onClick={() => acceptRename(ids, rename)}
            >
              Accept
            </button>
          </dd>
        ))}
      </dl>
    </section>
  );
}
