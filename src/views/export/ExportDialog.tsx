import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CONVERSION_INFO, CONVERSIONS } from "../../core/formats.ts";
import { describeFormat } from "../../core/read-wording.ts";
import type { OutputSettings } from "../../core/recipe/schema.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import { formatCount, listed, plural, quoted } from "../../core/wording.ts";
import { isListing } from "../../engine/export/parts.ts";
import type { ExportPart } from "../../engine/types.ts";
import { hasOwnNumbers, type OutputFormat } from "../../io/output-format.ts";
import { canSaveAs, LARGEST_GUARDED_BYTES } from "../../state/export/destinations.ts";
import { cancelExport, type Exported, exportRows, failedSteps } from "../../state/export/rows.ts";
import { useDescription, useFile, useHasFills, useIsReady, useRecipe, useScores } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { hasOwnRows } from "../../state/search.ts";
import { cancelComputing, editRecipe } from "../../state/recipe/edits.ts";
import { showMessage, useStore } from "../../state/store.ts";
import { MessageBar } from "../MessageBar.tsx";
import { WarningList } from "../notes/WarningList.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { classes } from "../ui/classes.ts";
import { Modal } from "../ui/Modal.tsx";
import { Segments } from "../ui/Segments.tsx";
import { TaskButton } from "../ui/TaskButton.tsx";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { BiasWarnings } from "./BiasWarnings.tsx";
import { ExportLosses } from "./ExportLosses.tsx";
import { ExportSummary } from "./ExportSummary.tsx";
import { HiddenColumnsNote } from "./HiddenColumnsNote.tsx";
import { OtherExports, SavedValuesNote } from "./OtherExports.tsx";
import { UncheckedRules } from "./UncheckedRules.tsx";
import styles from "./export.module.css";

/** These warnings are about rows that were not read, and so are in no count of this dialog. */
const UNREAD_ROWS = new Set(["second-table", "skipped-data"]);

const setOutput = (change: OutputSettings): void =>
  editRecipe((recipe) => ({ ...recipe, output: { ...recipe.output, ...change } }));

export function ExportDialog({ firstPart, onClose }: { firstPart: ExportPart; onClose(): void }): ReactNode {
  const { rows, read, warnings, columns: described } = useDescription();
  const scores = useScores();
  const { result, weighted } = scores;
  const leftOut = [...warnings.filter(({ code }) => UNREAD_ROWS.has(code)), ...failedSteps(scores)];
  const markers = described.flatMap((column) => column.markers.filter((_, at) => column.markerCounts[at]! > 0));
  const output = useRecipe((recipe) => recipe.output);
  const progress = useStore((state) => state.exporting);
  const isUnguarded = useFile((file) => file.source.size > LARGEST_GUARDED_BYTES);
  const [part, setPart] = useState(firstPart);
  const filter = useStore((state) => state.rowOrder);
  const isFiltered = useStore(hasOwnRows);
  const hasFills = useHasFills();
  const hasChanges = hasFills || scores.steps.some(({ changed }) => changed > 0);
  const hasRules = useRecipe((recipe) => allRules(recipe).length > 0);
  const isReady = useIsReady();
  const computing = useFile((file) => file.progress);
  const isPreviewing = useStore((state) => state.previewSteps !== undefined);
  const [chosen, setFormat] = useState<OutputFormat>("same");
  const ownFormat = isListing(part) ? "csv" : read.format;
  const format = chosen === ownFormat ? "same" : chosen;
  const [exported, setExported] = useState<Exported>();
  const columns = useQuery("exportedColumns", { part, format }, { keepsLast: true }).data;
  const shown = useQuery("shownCount", isFiltered ? filter : undefined, { isLive: true, showsError: true }).data;
  const shownLabel = `Shown in the grid${shown === undefined ? "" : ` (${formatCount(shown)})`}`;
  const showsDropped = result.droppedColumns.length > 0 || (filter.show === "all" && result.rows < rows);

  const start = async (how: "download" | "save-as"): Promise<void> => {
    showMessage(null);
    setExported(undefined);
    setExported(await exportRows({ part, format, filter }, how));
  };
  const isDelimited =
    format === "same" ? read.format === "delimited" || isListing(part) : CONVERSION_INFO[format].format === "delimited";
  const isBlocked = progress !== null || !weighted || !isReady;

  return (
    <Modal title="Export" width={680} onClose={onClose}>
      <ExportSummary />
      {part === "kept" && <BiasWarnings />}
      {leftOut.length > 0 && <WarningList warnings={leftOut} />}
      <UncheckedRules />
      <HiddenColumnsNote />
      {isPreviewing && (
        <p className="missing-text">The step in the editor is not applied yet, so it is not exported.</p>
      )}
      <div className={styles.exportChoices}>
        <span className="muted">Rows</span>
        <div>
          <Segments<ExportPart>
            label="Rows to write"
            value={part}
            options={[
              ["kept", `Kept (${formatCount(result.rows)})`],
              ["rejected", `Rejected (${formatCount(rows - result.rows)})`],
              ...(isFiltered ? [["selected", shownLabel] as const] : []),
              ...(hasChanges ? [["changes", "Change log"] as const] : []),
              ...(hasRules ? [["violations", "Violations"] as const] : []),
            ]}
            onChange={setPart}
          />
          {part === "selected" && showsDropped && (
            <p className="muted hint">Dropped rows and columns that the grid shows are written too.</p>
          )}
        </div>
        {part === "violations" && (
          <p className={classes("muted hint", styles.partNote)}>
            The list for a supplier: each row that breaks a rule, before any step.
          </p>
        )}
        <label className="muted" htmlFor="export-format">
          Format
        </label>
        <select
          id="export-format"
          className="field"
          value={format}
          onChange={(event) => setFormat(event.target.value as OutputFormat)}
        >
          <option value="same">
            {isListing(part) ? "CSV" : `Same as the input (${describeFormat(read).join(", ")})`}
          </option>
          {CONVERSIONS.filter((each) => each !== ownFormat).map((each) => (
            <option key={each} value={each}>
              {CONVERSION_INFO[each].label}
            </option>
          ))}
        </select>
        {(isDelimited || !isListing(part)) && (
          <span className={classes("muted", styles.exportOptionsTitle)}>Options</span>
        )}
        <div className={classes("stack", styles.exportOptions)}>
          {part === "rejected" && (
            <Checkbox
              label="Say why each row was rejected"
              hint="Adds source_row and reason"
              checked={output?.rejectReasons ?? false}
              onChange={(rejectReasons) => setOutput({ rejectReasons })}
            />
          )}
          {!isListing(part) && (
            <Checkbox
              label="Add score columns"
              hint="complete_fields and completeness_score"
              checked={output?.scoreColumns ?? false}
              onChange={(scoreColumns) => setOutput({ scoreColumns })}
            />
          )}
          {hasFills && !isListing(part) && (
            <Checkbox
              label="Flag the filled cells"
              hint="Adds a true/false column for each filled column"
              checked={output?.flagFilled ?? false}
              onChange={(flagFilled) => setOutput({ flagFilled })}
            />
          )}
          {!isListing(part) && (
            <Checkbox
              label="Blank the missing values"
              hint={
                markers.length > 0
                  ? `Cells that hold ${listed([...new Set(markers)].map(quoted))} are written empty`
                  : "N/A, null and the like are written as empty cells"
              }
              checked={output?.blankMissing ?? format !== "same"}
              onChange={(blankMissing) => setOutput({ blankMissing })}
            />
          )}
          {hasOwnNumbers(format) && !isListing(part) && (
            <Checkbox
              label="Write plain numbers"
              hint="$1,200.50 becomes the number 1200.5, not text"
              checked={output?.plainNumbers ?? false}
              onChange={(plainNumbers) => setOutput({ plainNumbers })}
            />
          )}
          {isDelimited && (
            <Checkbox
              label="Keep formulas from running in a spreadsheet"
              hint="Text that starts with =, +, - or @ gets an apostrophe"
              checked={output?.escapeFormulas ?? (format !== "same" || isListing(part))}
              onChange={(escapeFormulas) => setOutput({ escapeFormulas })}
            />
          )}
        </div>
      </div>

      <ExportLosses choice={{ part, format, filter }} shown={exported?.warnings} />
      {!weighted && <p className="missing-text">Every weight is 0. Give at least one column a weight first.</p>}
      {canSaveAs() && isUnguarded && (
        <p className="muted hint">In “Save as…”, do not choose the open file itself: the browser empties it at once.</p>
      )}
      <MessageBar errorsOnly />
      {computing && (
        <div className="stack">
          <p className="muted">The export can start when this is done.</p>
          <TaskProgress progress={computing} onCancel={cancelComputing} />
        </div>
      )}
      {progress && <TaskProgress progress={progress} onCancel={cancelExport} />}
      {exported && (
        <div role="status" className="stack">
          <p className="success inline">
            <CircleCheck size={15} aria-hidden />
            <span>
              Wrote {plural(exported.rows, "row")} and {plural(exported.columns, "column")} to {exported.name}
            </span>
          </p>
          {exported.warnings.length > 0 && <WarningList warnings={exported.warnings} />}
        </div>
      )}

      <SavedValuesNote />
      <div className="actions">
        <OtherExports />
        <span className="spacer" />
        {columns !== undefined && <span className="muted">{plural(columns, "column")} to write</span>}
        {canSaveAs() && (
          <TaskButton isBlocked={isBlocked} onClick={() => void start("save-as")}>
            Save as…
          </TaskButton>
        )}
        <TaskButton isPrimary isBlocked={isBlocked} onClick={() => void start("download")}>
          Download
        </TaskButton>
      </div>
    </Modal>
  );
}

export function SummaryExportDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Modal title="Export" width={580} onClose={onClose}>
      <ExportSummary />
      <p className="muted">
        A summary has no rows to write. Save the recipe, and run it on the data with{" "}
        <code>lacuna clean --engine spark</code>.
      </p>
      <MessageBar errorsOnly />
      <SavedValuesNote />
      <div className="actions">
        <OtherExports />
      </div>
    </Modal>
  );
}
