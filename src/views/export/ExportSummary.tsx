import type { ReactNode } from "react";
import { formatCount, formatPercent, listed } from "../../core/wording.ts";
import { stepAccounts } from "../../engine/steps/account.ts";
import { useDescription, useFile, useScores } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { classes } from "../ui/classes.ts";
import styles from "./export.module.css";

/** What stays and what goes. */
export function ExportSummary(): ReactNode {
  const { rows, columns, missingCells } = useDescription();
  const { score, result, steps } = useScores();
  const hasChanges = steps.some(({ changed }) => changed > 0);
  const changed = useQuery("changes", hasChanges ? {} : undefined, { isLive: true }).data?.changed;
  const gapsLeft = useFile(({ details, result: { revision } }) =>
    details?.revision === revision ? details.values.result.missingCells : undefined,
  );
  const filled = useFile(({ details }) => details?.values.filledCells ?? 0);
  const guessed = useFile(({ details }) => details?.values.guessedCells ?? 0);
  const keptColumns = useFile(({ details, result: { revision } }) =>
    details?.revision === revision ? details.values.keptColumns : undefined,
  );
  const shownSteps = useFile(({ result: { request } }) => request.recipe.steps);
  const accounts = stepAccounts(shownSteps ?? [], steps);
  const ownColumns = columns.filter(({ vanished }) => !vanished).length;
  const dropped = result.droppedColumns.flatMap((column) => (columns[column]!.vanished ? [] : columns[column]!.name));
  const lines = [
    ["Rows", formatCount(rows), formatCount(result.rows), formatCount(rows - result.rows)],
    [
      "Columns",
      formatCount(ownColumns),
      formatCount(keptColumns ?? ownColumns - dropped.length),
      formatCount(dropped.length),
    ],
    [
      "Missing cells",
      formatCount(missingCells),
      ...(gapsLeft === undefined
        ? ["…", "…"]
        : [gapsLeft, Math.max(0, missingCells - gapsLeft - filled)].map(formatCount)),
    ],
    ...(filled > 0 ? [["Filled cells, in kept rows", "0", formatCount(filled), ""]] : []),
    ...(guessed > 0 ? [["Of those, guessed", "0", formatCount(guessed), ""]] : []),
    ...(hasChanges
      ? [["Changed cells, in kept rows", "0", changed === undefined ? "…" : formatCount(changed), ""]]
      : []),
    ["Score", formatPercent(score.mean), formatPercent(result.mean), ""],
  ];
  return (
    <div>
      <table className={classes(styles.exportSummary, "digits")}>
        <thead>
          <tr>
            <td />
            <th scope="col">In the file</th>
            <th scope="col">Kept</th>
            <th scope="col">Dropped</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(([name, before, stays, goes]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{before}</td>
              <td>
                <strong>{stays}</strong>
              </td>
              <td>{goes}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {dropped.length > 0 && (
        <p className={classes("muted", styles.droppedNames)}>Without {listed(dropped, dropped.length, 12)}.</p>
      )}
      {accounts.length > 0 && (
        <details className={styles.accounts}>
          <summary>What each step did</summary>
          <ul>
            {accounts.map(({ title, outcome }) => (
              <li key={title}>
                <span className="muted">{title}</span> <span className="digits">{outcome}</span>
              </li>
            ))}
          </ul>
          {hasChanges && (
            <p className="muted hint">
              A step counts the rows that reach it. The totals above count each kept cell once.
            </p>
          )}
        </details>
      )}
    </div>
  );
}
