import { SlidersHorizontal, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { withoutSourceColumn } from "../../core/combine/edit-recipe.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import type { TablePart } from "../../core/combine/line-up.ts";
import { uniqueNames } from "../../core/names.ts";
import { describeReading } from "../../core/read-wording.ts";
import { formatPercent, plural } from "../../core/wording.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { useDescription, useRecipe } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { ReadingDialog } from "../reading/ReadingDialog.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { DialogBoundary } from "../ui/Modal.tsx";
import { type SplitName, splitNames } from "./short-names.ts";
import styles from "./files.module.css";

const FIRST_SHOWN = 150;
/** Fewer files are taken in at a glance. */
const WORTH_SORTING = 7;

interface RowProps {
  file: TablePart;
  pieces: SplitName;
  mean: number | null;
  /** How it was read, where that differs from most files. */
  oddities: string[];
  warnings: number;
  onSettings(): void;
}

function FileRow({
  file: { name, firstRow, rows },
  pieces,
  mean,
  oddities,
  warnings,
  onSettings,
}: RowProps): ReactNode {
  const focus = { rows: { start: firstRow, end: firstRow + rows } };
  return (
    <li>
      <button
        type="button"
        className={styles.file}
        title={`Show the rows of ${name}`}
        aria-pressed={useIsFocused(focus)}
        disabled={rows === 0}
        onClick={() => focusOn(focus, `Rows of ${name}`)}
      >
        <span className={styles.fileName}>
          {pieces.map((piece, at) => (
            <span key={at}>{piece}</span>
          ))}
        </span>{" "}
        <span className="muted digits">{plural(rows, "row")}</span>
        <span className={styles.bar} aria-hidden>
          <span style={{ width: `${100 * (mean ?? 0)}%` }} />
        </span>{" "}
        <span className="digits">{formatPercent(mean)}</span>{" "}
        {oddities.length > 0 && <small className="muted clipped">{oddities.join(" · ")}</small>}
      </button>
      <span className={warnings > 0 ? styles.warned : undefined}>
        <IconButton
          icon={warnings > 0 ? TriangleAlert : SlidersHorizontal}
          label={`How ${name} was read${warnings > 0 ? `: ${plural(warnings, "warning")}` : ""}`}
          small
          onClick={onSettings}
        />
      </span>
    </li>
  );
}

function SourceColumn({ columns }: { columns: readonly string[] }): ReactNode {
  const name = useRecipe(({ read }) => read?.sourceColumn);
  const free = uniqueNames([...columns.map((each) => each.toLowerCase()), "file"]).at(-1)!;
  return (
    <Checkbox
      label="File name as a column"
      checked={name !== undefined}
      onChange={(isOn) =>
        editRecipe((recipe) => (isOn ? withRead(recipe, { sourceColumn: free }) : withoutSourceColumn(recipe)))
      }
    />
  );
}

/** The words of each file's reading that not most files share. */
function odditiesOf(files: readonly TablePart[]): string[][] {
  const readings = files.map(({ read }) => describeReading(read));
  const counts = new Map<string, number>();
  for (const word of readings.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  return readings.map((words) => words.filter((word) => counts.get(word)! <= files.length / 2));
}

export function FileList({ files, columns }: { files: TablePart[]; columns: string[] }): ReactNode {
  const scores = useQuery("fileScores", {}, { isLive: true, keepsLast: true }).data;
  const { warnings } = useDescription();
  const [isLowestFirst, setLowestFirst] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const [opened, setOpened] = useState<number>();
  const close = (): void => setOpened(undefined);
  const meanOf = (at: number): number | null => scores?.[at]?.mean ?? null;
  const order = [...files.keys()].toSorted((a, b) => (isLowestFirst ? (meanOf(a) ?? 2) - (meanOf(b) ?? 2) : 0));
  const [names, oddities] = useMemo(() => [splitNames(files.map(({ name }) => name)), odditiesOf(files)], [files]);
  return (
    <section className="pane" aria-label="Files">
      <header className={styles.heading}>
        <h3 className="spacer">Score by file</h3>
        {files.length >= WORTH_SORTING && (
          <Checkbox label="Lowest first" checked={isLowestFirst} onChange={setLowestFirst} />
        )}
        <SourceColumn columns={columns} />
      </header>
      <ol className={styles.fileList} aria-label="Score by file">
        {order.slice(0, showsAll ? undefined : FIRST_SHOWN).map((at) => (
          <FileRow
            key={at}
            file={files[at]!}
            pieces={names[at]!}
            mean={meanOf(at)}
            oddities={oddities[at]!}
            warnings={warnings.filter(({ file }) => file === files[at]!.name).length}
            onSettings={() => setOpened(at)}
          />
        ))}
      </ol>
      {!showsAll && files.length > FIRST_SHOWN && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show {plural(files.length - FIRST_SHOWN, "more file")}
        </button>
      )}
      {opened !== undefined && (
        <DialogBoundary title="How it was read" onClose={close}>
          <ReadingDialog firstFile={opened} onClose={close} />
        </DialogBoundary>
      )}
    </section>
  );
}
