import type { ReactNode } from "react";
import type { Combination } from "../../core/structure/combinations.ts";
import { formatCount, listed, plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { useColumnNames } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { classes } from "../ui/classes.ts";
import { compactCount } from "../ui/log-scale.ts";
import { Name } from "../ui/Name.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./gaps.module.css";

const MOST_COLUMNS = 10;
const MOST_COMBINATIONS = 16;

function CombinationBar({
  combination: { missing, rows },
  among,
  most,
}: {
  combination: Combination;
  among: number[];
  most: number;
}): ReactNode {
  const names = useColumnNames();
  const focus = { missing, notMissing: among.filter((column) => !missing.includes(column)) };
  const label = `Missing only ${listed(missing.map((column) => names[column]!))}`;
  const [first, last] = [among.indexOf(missing[0]!), among.indexOf(missing.at(-1)!)];
  return (
    <button
      type="button"
      className={styles.combination}
      title={`${label}: ${plural(rows, "row")}`}
      aria-label={`${label}: ${plural(rows, "row")}`}
      aria-pressed={useIsFocused(focus)}
      onClick={() => focusOn(focus, label)}
    >
      <span className={classes(styles.combinationSize, "digits")}>
        {compactCount(rows)}
        <span style={{ height: `calc((100% - 18px) * ${rows / most})` }} />
      </span>
      {among.map((column, at) => (
        <span
          key={column}
          className={classes(
            styles.dot,
            missing.includes(column) && styles.on,
            at >= first && at < last && styles.joined,
          )}
        />
      ))}
    </button>
  );
}

/** An UpSet chart: each bar is the rows that lack just the dotted columns. */
export function Patterns(): ReactNode {
  const names = useColumnNames();
  const sets = useQuery("gapSets", { mostColumns: MOST_COLUMNS, mostCombinations: MOST_COMBINATIONS }).data;
  if (!sets) return <Waiting />;
  const { columns, combinations, gappyColumns, totalCombinations } = sets;
  const among = columns.map(({ column }) => column);
  return (
    <div className="pane">
      <div className={styles.upset} role="group" aria-label="Columns that go missing together">
        <div className={styles.upsetNames}>
          <p className="muted hint">
            Each bar counts the rows that are missing exactly the dotted columns.
            {totalCombinations > combinations.length &&
              ` The ${combinations.length} most common of ${formatCount(totalCombinations)}`}
            {gappyColumns > columns.length
              ? `${totalCombinations > combinations.length ? "," : " Counted"} among the ${columns.length} of ${formatCount(gappyColumns)} columns with the most gaps.`
              : totalCombinations > combinations.length && "."}
          </p>
          {columns.map(({ column, missing }) => (
            <button
              key={column}
              type="button"
              title={`${names[column]} is missing`}
              onClick={() => focusOn({ missing: [column] }, `${names[column]} is missing`)}
            >
              <Name text={names[column]!} className="spacer" />{" "}
              <span className="muted digits">{formatCount(missing)}</span>
            </button>
          ))}
        </div>
        {combinations.map((combination) => (
          <CombinationBar
            key={combination.missing.join()}
            combination={combination}
            among={among}
            most={combinations[0]!.rows}
          />
        ))}
      </div>
    </div>
  );
}
