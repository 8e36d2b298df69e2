import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import type { Correlation } from "../../core/structure/correlations.ts";
import { describeRandomness } from "../../core/structure/randomness.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { useColumnNames } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { classes } from "../ui/classes.ts";
import { Name } from "../ui/Name.tsx";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./gaps.module.css";

const MOST_COLUMNS = 10;
/** From here on, a square is dark enough to need light text. */
const STRONG = 0.6;

const shortR = (r: number): string =>
  (Math.abs(r) < 0.005 ? "0" : Math.abs(r) > 0.995 ? String(Math.sign(r)) : r.toFixed(2).replace("0.", ".")).replace(
    "-",
    "−",
  );

function Square({ pair: { a, b, r, both } }: { pair: Correlation }): ReactNode {
  const names = useColumnNames();
  const focus = { missing: [a, b] };
  const label = `${names[a]} and ${names[b]} are missing`;
  const description = `${label} together in ${plural(both, "row")}; correlation ${r.toFixed(2)}`;
  return (
    <button
      type="button"
      className={classes(styles.square, r < 0 && styles.apart, Math.abs(r) > STRONG && styles.strong)}
      style={{ "--strength": `${Math.round(Math.abs(r) * 100)}%` } as CSSProperties}
      title={description}
      aria-label={description}
      aria-pressed={useIsFocused(focus)}
      onClick={() => focusOn(focus, label)}
    >
      {shortR(r)}
    </button>
  );
}

function HeatMap(): ReactNode {
  const names = useColumnNames();
  const found = useQuery("correlations", {}).data;
  const { columns, byPair } = useMemo(() => {
    const strongest = (found?.pairs ?? []).toSorted((x, y) => Math.abs(y.r) - Math.abs(x.r));
    const chosen = [...new Set(strongest.flatMap(({ a, b }) => [a, b]))].slice(0, MOST_COLUMNS);
    const among = strongest.filter(({ a, b }) => chosen.includes(a) && chosen.includes(b));
    return { columns: chosen, byPair: new Map(among.map((pair) => [`${pair.a} ${pair.b}`, pair])) };
  }, [found]);
  if (!found) return <Waiting />;
  if (columns.length === 0)
    return (
      <p className="pane-note">A correlation needs two columns that are missing in some rows and not in others.</p>
    );
  return (
    <>
      <p className="muted hint">
        1: always missing together. −1: one is missing whenever the other is present.
        {found.varying > columns.length &&
          ` The ${columns.length} most correlated of ${formatCount(found.varying)} columns.`}
      </p>
      <table className={classes(styles.heatMap, "digits")} aria-label="Correlation of gaps">
        <tbody>
          {columns.map((column, line) => (
            <tr key={column}>
              <th scope="row">
                <Name text={names[column]!} />
              </th>
              {columns.slice(0, line).map((other) => (
                <td key={other}>
                  <Square pair={byPair.get(`${Math.min(column, other)} ${Math.max(column, other)}`)!} />
                </td>
              ))}
              {line < columns.length - 1 && (
                <td className={classes(styles.diagonal, "clipped muted")} colSpan={columns.length - line} aria-hidden>
                  <Name text={`↓ ${names[column]}`} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Verdict(): ReactNode {
  const result = useQuery("randomness", {}).data;
  if (result === undefined) return <Waiting />;
  return (
    <div role="status" className="stack">
      <p>{describeRandomness(result)}</p>
      {result && (
        <p className="muted hint digits">
          χ² = {result.statistic.toFixed(1)} with {formatCount(result.df)} degrees of freedom. The test assumes roughly
          normal values.
        </p>
      )}
    </div>
  );
}

export function Correlations(): ReactNode {
  const [isAsked, setAsked] = useState(false);
  return (
    <>
      <div className="pane">
        <HeatMap />
      </div>
      <div className="pane" tabIndex={0} role="group" aria-label="Little's test">
        <h3>Are the gaps random?</h3>
        <NeedsRows what="Little’s test needs">
          {isAsked ? (
            <Verdict />
          ) : (
            <>
              <p className="muted">
                Little’s test asks whether rows with gaps differ from the others in the number columns.
              </p>
              <button type="button" className="button" onClick={() => setAsked(true)}>
                Run Little’s test
              </button>
            </>
          )}
        </NeedsRows>
      </div>
    </>
  );
}
