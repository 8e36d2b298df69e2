import { createColumnHelper, tableFeatures, useTable } from "@tanstack/react-table";
import { type ReactNode, useMemo } from "react";
import type { TablePart } from "../../core/combine/line-up.ts";
import type { ReadInfo } from "../../core/read-settings.ts";
import { plural } from "../../core/wording.ts";
import type { RowRange, RowView } from "../../engine/types.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { ALL_ROWS } from "../../state/store.ts";
import { STATE_LABELS } from "../rows/state-labels.ts";
import cellStyles from "../ui/cell.module.css";
import styles from "./reading.module.css";

const PREVIEWED_COLUMNS = 60;
const FIRST_ROWS: RowRange = {
  ...ALL_ROWS,
  start: 0,
  end: 30,
  columns: Array.from({ length: PREVIEWED_COLUMNS }, (_, column) => column),
};
const NO_ROWS: RowView[] = [];
const LIVE = { isLive: true, keepsLast: true };

const features = tableFeatures({});
const helper = createColumnHelper<typeof features, RowView>();

export function SavedLines({ read, part }: { read: ReadInfo; part: number | undefined }): ReactNode {
  const lines = useQuery("excerpt", { part }, LIVE).data;
  return (
    <section className={styles.preview}>
      <h3>{read.format === "parquet" ? "Its schema" : "As saved"}</h3>
      <ol className={styles.savedLines} tabIndex={0} aria-label="The first lines as saved">
        {lines?.map((line, at) => (
          // A line has no identity but its number.
          <li key={at} className={at < read.skipRows ? styles.skipped : undefined}>
            {line.split("\t").map((text, piece) => (
              <span key={piece}>{text}</span>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** With `file`, the rows that it gives a combined table. */
export function ParsedRows({ file }: { file: TablePart | undefined }): ReactNode {
  const range = file && { start: file.firstRow, end: file.firstRow + Math.min(file.rows, FIRST_ROWS.end) };
  const { data: loaded, result } = useQuery("rows", { ...FIRST_ROWS, ...range, steps: [] }, LIVE);
  const description = result?.description;
  const own = useMemo(() => description?.columns.filter(({ vanished }) => !vanished) ?? [], [description]);
  const columns = useMemo(
    () =>
      helper.columns(
        own
          .slice(0, PREVIEWED_COLUMNS)
          .map(({ name }, at) => helper.accessor(({ cells }) => cells[at], { id: String(at), header: name })),
      ),
    [own],
  );
  const table = useTable({ features, columns, data: loaded?.rows ?? NO_ROWS });
  return (
    <section className={styles.preview}>
      <h3>
        As read{" "}
        {description && (
          <span className="muted">
            {plural((file ?? description).rows, "row")}, {plural(own.length, "column")}
            {own.length > PREVIEWED_COLUMNS && `, the first ${PREVIEWED_COLUMNS} shown`}
          </span>
        )}
      </h3>
      <div className={styles.parsedRows} tabIndex={0} role="group" aria-label="The first rows as read">
        <table className="digits">
          <thead>
            <tr>
              {table.getFlatHeaders().map((header, at) => (
                <th key={header.id} scope="col" title={own[at]?.name}>
                  <table.FlexRender header={header} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id}>
                {row.getAllCells().map((cell, at) => {
                  const state = row.original.states[at] ?? "absent";
                  return (
                    <td key={cell.id} className={cellStyles.cell} data-state={state}>
                      {cell.getValue<string | undefined>()?.trim() || STATE_LABELS[state]}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
