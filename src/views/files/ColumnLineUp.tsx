import { type ReactNode, useMemo, useState } from "react";
import type { TablePart } from "../../core/combine/line-up.ts";
import { looseName } from "../../core/names.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { LineUp } from "../../engine/queries/parts.ts";
import { Name } from "../ui/Name.tsx";
import { Aliases, JoinByHand, Renames } from "./Joins.tsx";
import { splitNames } from "./short-names.ts";
import styles from "./files.module.css";

const FIRST_SHOWN = 100;
/** More files than this have no room for their names above the strips. */
const MOST_LABELLED = 6;

/** Neighbouring files that have a column under one name, or lack it. */
interface Run {
  header: string | null;
  first: number;
  count: number;
}

function runsOf(files: readonly TablePart[], column: number): Run[] {
  const runs: Run[] = [];
  files.forEach(({ headers }, first) => {
    const header = headers[column] ?? null;
    if (runs.at(-1)?.header === header) runs.at(-1)!.count++;
    else runs.push({ header, first, count: 1 });
  });
  return runs;
}

function Axis({ files }: { files: readonly TablePart[] }): ReactNode {
  const isEach = files.length <= MOST_LABELLED;
  const names = splitNames(files.map(({ name }) => name)).map(([, own]) => own);
  const labels = isEach ? names : [names[0], names.at(-1)];
  return (
    <li className="muted" aria-hidden>
      <span />
      <span className={isEach ? styles.axis : styles.axisEnds}>
        {labels.map((label, at) => (
          <span key={at} className="clipped" title={files.at(isEach ? at : -at)!.name}>
            {label}
          </span>
        ))}
      </span>
    </li>
  );
}

function Strip({ name, runs, files }: { name: string; runs: Run[]; files: readonly TablePart[] }): ReactNode {
  const describe = ({ header, first, count }: Run): string =>
    `${header === null ? "Absent from" : `“${header}” in`} ${files[first]!.name}` +
    (count > 1 ? ` to ${files[first + count - 1]!.name}` : "");
  return (
    <span className={styles.strip} role="img" aria-label={runs.slice(0, 10).map(describe).join("; ")}>
      {runs.map((run) => {
        const state = run.header === null ? "absent" : looseName(run.header) === looseName(name) ? "own" : "alias";
        return (
          <span key={run.first} style={{ flexGrow: run.count }} data-state={state} title={describe(run)}>
            {run.header !== name && run.count >= files.length / MOST_LABELLED && (run.header ?? "absent")}
          </span>
        );
      })}
    </span>
  );
}

/** One strip for each column, across the files. Those that differ between files come first. */
export function ColumnLineUp({ columns, files, renames }: LineUp): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [differing, even] = useMemo(() => {
    const all = columns.map((name, column) => ({ name, runs: runsOf(files, column) }));
    return [all.filter(({ runs }) => runs.length > 1), all.filter(({ runs }) => runs.length === 1)];
  }, [columns, files]);
  const shown = showsAll ? [...differing, ...even] : differing.slice(0, FIRST_SHOWN);
  const hidden = columns.length - shown.length;
  return (
    <section className="pane" aria-label="Columns by file">
      <header className={styles.heading}>
        <h3 className="spacer">Columns by file</h3>
        <JoinByHand columns={columns} files={files} />
      </header>
      <Renames renames={renames} />
      {shown.length > 0 && (
        <ul className={styles.lineUp}>
          <Axis files={files} />
          {shown.map(({ name, runs }) => (
            <li key={name}>
              <Name text={name} />
              <Strip name={name} runs={runs} files={files} />
              <span className="muted digits">
                {formatCount(runs.reduce((sum, { header, count }) => sum + (header === null ? 0 : count), 0))} of{" "}
                {formatCount(files.length)}
              </span>
            </li>
          ))}
        </ul>
      )}
      {hidden > 0 && (
        <p className="muted">
          {hidden > even.length
            ? `There are ${plural(hidden, "more column")}.`
            : differing.length > 0
              ? `${plural(hidden, "other column is", "other columns are")} in every file.`
              : `Every file has the same ${plural(hidden, "column")}.`}{" "}
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            Show all
          </button>
        </p>
      )}
      <Aliases />
    </section>
  );
}
