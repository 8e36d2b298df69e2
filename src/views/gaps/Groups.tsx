import { type ReactNode, useState } from "react";
import { describeGroups } from "../../core/groups/wording.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import { useAnalysis, useDescription, useScores } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import type { Analysis } from "../../state/session/types.ts";
import { BarList } from "../ui/BarList.tsx";
import { classes } from "../ui/classes.ts";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./gaps.module.css";

const MOST_SHOWN = 200;

/** The column that explains most, else the first that looks like a category. */
const likelyColumn = ({ explanations, profiles = new Map() }: Analysis): number =>
  explanations?.[0]?.by ??
  [...profiles].find(([, { distinct, count }]) => distinct > 1 && distinct <= Math.min(50, count / 2))?.[0] ??
  0;

function GroupList({ column }: { column: number }): ReactNode {
  const { name, type } = useDescription().columns[column]!;
  const byDay = type === "date";
  const found = useQuery("groups", { column, byDay, most: MOST_SHOWN }).data;
  if (!found) return <Waiting />;
  const shortfall = 1 - found.groups[0]!.mean;
  const items = found.groups.map(({ value, rows, mean }) => ({
    label: value ?? "(no value)",
    note: plural(rows, "row"),
    length: shortfall > 0 ? (1 - mean) / shortfall : 0,
    figure: formatPercent(mean),
    focus: { group: { column, byDay, values: [value] } },
    focusLabel: value === null ? `${name} has no value` : describeGroups(name, [value], byDay),
  }));
  return (
    <>
      <BarList label={`Score by ${name}`} items={items} isMissing />
      {found.total > items.length && (
        <p className="muted hint">
          The worst {items.length} of {formatCount(found.total)} groups.
        </p>
      )}
    </>
  );
}

export function Groups(): ReactNode {
  const { columns } = useDescription();
  const { context } = useScores();
  const analysis = useAnalysis();
  const [chosen, setChosen] = useState<number>();
  const column =
    chosen !== undefined && columns[chosen]?.vanished === false
      ? chosen
      : analysis?.explanations && likelyColumn(analysis);
  return (
    <div className="pane">
      <div className={classes("inline", styles.groupChoice)}>
        <span>Score by</span>
        <ColumnSelect label="Column to group by" value={column} onChange={setChosen} />
        <span className="muted hint clipped">Worst first, in “{context}”. A longer bar is a lower score.</span>
      </div>
      {column === undefined ? <Waiting /> : <GroupList column={column} />}
    </div>
  );
}
