import type { ReactNode } from "react";
import { type CommonChanges, MOST_COUNTED } from "../../core/table/common-changes.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { ValueText } from "../values/ValueText.tsx";
import styles from "./steps.module.css";

const Cell = ({ text }: { text: string | null }): ReactNode => (
  <td className="clipped">{text === null ? <i className="muted">empty</i> : <ValueText text={text} />}</td>
);

/** Old beside new, for the commonest changes. */
export function ChangeTable({ changes: { listed, distinct, isSample } }: { changes: CommonChanges }): ReactNode {
  if (listed.length === 0) return null;
  const namesColumns = listed.some(({ column }) => column !== listed[0]!.column);
  const parts = Array.from({ length: Math.max(...listed.map(({ to }) => to.length)) }, (_, at) => at);
  return (
    <>
      <table className={styles.changes} aria-label="Commonest changes">
        <thead>
          <tr>
            {namesColumns && <th>Column</th>}
            <th>Old{!namesColumns && <span> {listed[0]!.column}</span>}</th>
            {parts.map((at) => (
              <th key={at}>{parts.length > 1 ? `Part ${at + 1}` : "New"}</th>
            ))}
            <th>Cells</th>
          </tr>
        </thead>
        <tbody>
          {listed.map(({ column, from, to, count }, place) => (
            <tr key={place}>
              {namesColumns && <td className="clipped muted">{column}</td>}
              <Cell text={from} />
              {parts.map((at) => (at < to.length ? <Cell key={at} text={to[at]!} /> : <td key={at} />))}
              <td className="digits">{formatCount(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {(isSample || distinct > listed.length) && (
        <p className="muted hint">
          {distinct > listed.length && `And ${plural(distinct - listed.length, "other change")}. `}
          {isSample && `These are counted among the first ${formatCount(MOST_COUNTED)} changed cells.`}
        </p>
      )}
    </>
  );
}
