import { type ReactNode, useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import type { OldAndNew } from "../../core/compare/types.ts";
import { messageOf } from "../../core/errors.ts";
import { formatCount, listed, plural, quoted } from "../../core/wording.ts";
import { saveComparison } from "../../state/compare/actions.ts";
import { comparedIds, useChoice } from "../../state/compare/choice.ts";
import { useComparison, useKeyedRows } from "../../state/compare/comparison.ts";
import { describeFailure } from "../../state/failures.ts";
import { useFile } from "../../state/hooks.ts";
import { unopenedLists } from "../../state/references.ts";
import { fileById, fileLabel, useStore } from "../../state/store.ts";
import { OpenList } from "../rules/reference-check.tsx";
import { classes } from "../ui/classes.ts";
import { TaskButton } from "../ui/TaskButton.tsx";
import { ColumnChanges } from "./ColumnChanges.tsx";
import { Contributions } from "./Contributions.tsx";
import { FileChoice } from "./FileChoice.tsx";
import { Findings } from "./Findings.tsx";
import { KeyedRows } from "./KeyedRows.tsx";
import { TaskStatus } from "./TaskStatus.tsx";
import styles from "./compare.module.css";

type Ids = OldAndNew<number>;

/** Both files are judged by every rule, so the comparison waits for the files that `reference` rules name. */
function UnopenedLists({ files }: { files: readonly string[] }): ReactNode {
  return files.map((file) => (
    <p key={file} className="inline" role="status">
      <span>A rule looks values up in {quoted(file)}, which is not open. The comparison needs it.</span>
      <OpenList label="Open the file…" />
    </p>
  ));
}

function Compared({ ids }: { ids: Ids }): ReactNode {
  const { task, comparison, areUnrelated } = useComparison(ids);
  const hasRows = useStore((state) =>
    [ids.old, ids.new].every((id) => !fileById(id, state)?.result.description.countedUnder),
  );
  const keyed = useKeyedRows(ids, hasRows && comparison !== undefined);
  const judge = useStore((state) => fileLabel(state.activeId!, state));
  const hasContexts = useFile(({ result }) => (result.request.recipe.contexts?.length ?? 0) > 1);
  const isWeighted = useFile(({ result }) => result.scores.weighted);
  const unopened = useStore(useShallow(unopenedLists));
  const rowsSection = useRef<HTMLElement>(null);
  const isBusy = task.isBusy || keyed.task.isBusy;
  const counts = keyed.changes?.counts;
  return (
    <div className={classes("pane", styles.compare)} data-testid="comparison" aria-busy={isBusy}>
      <FileChoice ids={ids}>
        <TaskButton
          isSmall
          isBlocked={!comparison || areUnrelated || isBusy}
          onClick={() => saveComparison(ids, comparison!, keyed.changes)}
        >
          Save as HTML
        </TaskButton>
      </FileChoice>
      {task.error !== undefined && unopened.length > 0 ? (
        <UnopenedLists files={unopened} />
      ) : (
        <TaskStatus task={task} name="Comparing" isQuiet={comparison !== undefined} />
      )}
      {comparison && areUnrelated && (
        <>
          <p className={styles.verdict} data-testid="verdict">
            The two files have no column in common, so they cannot be compared.
          </p>
          <ColumnChanges ids={ids} columns={comparison.columns} />
        </>
      )}
      {comparison && !areUnrelated && (
        <>
          <header>
            <p className={styles.verdict} data-testid="verdict">
              {isWeighted ? comparison.verdict : "Every weight is 0, so there are no scores to compare."}
            </p>
            <p className="muted">
              {formatCount(comparison.rows.old)} → {plural(comparison.rows.new, "row")}
              {counts && (
                <>
                  {": "}
                  <button type="button" className="link" onClick={() => rowsSection.current?.scrollIntoView()}>
                    {listed(
                      (["added", "removed", "changed"] as const).map((kind) => `${formatCount(counts[kind])} ${kind}`),
                    )}
                  </button>
                </>
              )}
              . Both files are judged before any step, by the recipe of {judge}
              {hasContexts && ` in the context “${comparison.context}”`}. {comparison.leftOut.join(" ")}
            </p>
          </header>
          <div className={styles.halves}>
            <Contributions contributions={comparison.contributions} />
            <ColumnChanges ids={ids} columns={comparison.columns} />
          </div>
          <Findings ids={ids} findings={comparison.findings} />
          {hasRows && <KeyedRows ref={rowsSection} ids={ids} keyed={keyed} />}
        </>
      )}
    </div>
  );
}

export default function CompareTab(): ReactNode {
  const choice = useChoice();
  const [older, newer] = useStore(useShallow((state) => Object.values(comparedIds(state, choice) ?? {}) as number[]));
  const ids = useMemo(() => ({ old: older!, new: newer! }), [older, newer]);
  const failed = useStore((state) =>
    [older, newer].map((id) => fileById(id ?? null, state)).find((file) => file?.failure?.stage === "file"),
  );
  const activeId = useStore((state) => state.activeId);
  if (older === undefined) return null;
  if (!failed)
    return (
      <div className="panes">
        <Compared key={`${older} ${newer}`} ids={ids} />
      </div>
    );
  // The file on screen has its failure shown above the tabs.
  const { actions = [] } = failed.id === activeId ? {} : describeFailure(failed.session, failed.failure!);
  return (
    <div className="panes">
      <div className={classes("pane", styles.compare)}>
        <FileChoice ids={ids} />
        <p className="pane-note" role="status">
          {failed.source.name} cannot be compared. {messageOf(failed.failure!.error)}{" "}
          {actions.map(({ label, run }) => (
            <button key={label} type="button" className="link" onClick={run}>
              {label}
            </button>
          ))}
        </p>
      </div>
    </div>
  );
}
