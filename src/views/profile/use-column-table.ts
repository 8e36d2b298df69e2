import {
  createColumnHelper,
  createSortedRowModel,
  functionalUpdate,
  type ReactTable,
  rowSortingFeature,
  sortFn_alphanumeric,
  sortFn_basic,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { useMemo } from "react";
import { looseName } from "../../core/names.ts";
import type { ColumnProfile } from "../../core/profile/types.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { changeColumnTableView, useColumnTableView } from "../../state/column-table.ts";
import { useDescription, useFile, useWeighting } from "../../state/hooks.ts";
import { TYPE_LABELS } from "../ui/type-labels.ts";

export interface ListedColumn {
  place: number;
  column: ColumnDescription;
  profile: ColumnProfile | undefined;
  /** Only while the table is sorted by it, so that a drag does not rebuild the rows. */
  weight: number | undefined;
}

export const typeLabelOf = ({ column, profile }: Pick<ListedColumn, "column" | "profile">): string =>
  column.vanished ? "Not in file" : TYPE_LABELS[profile?.reading.type ?? column.type ?? "text"];

export const missingShareOf = ({ completeness }: ColumnDescription): number | null =>
  completeness === null ? null : 1 - completeness;

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const helper = createColumnHelper<typeof features, ListedColumn>();
const AS_TEXT = { sortFn: sortFn_alphanumeric, sortDescFirst: false };
const AS_NUMBER = { sortFn: sortFn_basic, sortDescFirst: true };
const HEADINGS = helper.columns([
  helper.accessor(({ column }) => column.name, { id: "name", header: "Column", ...AS_TEXT }),
  helper.accessor(typeLabelOf, { id: "type", header: "Type", ...AS_TEXT }),
  helper.accessor(({ column }) => column.missing, { id: "missing", header: "Missing", ...AS_NUMBER }),
  helper.accessor(({ column }) => missingShareOf(column) ?? -1, { id: "share", header: "% missing", ...AS_NUMBER }),
  helper.accessor(({ profile }) => profile?.distinct ?? -1, { id: "distinct", header: "Distinct", ...AS_NUMBER }),
  helper.display({ id: "values", header: "Values" }),
  helper.accessor(({ weight }) => weight, { id: "weight", header: "Weight", ...AS_NUMBER }),
]);

export type ColumnTableModel = ReactTable<typeof features, ListedColumn>;

/** The file's columns, searched and sorted as the Columns tab says. */
export function useColumnTable(): ColumnTableModel {
  const { columns } = useDescription();
  const profiles = useFile(({ analysis }) => analysis?.profiles);
  const { search, sorting } = useColumnTableView();
  const { weights } = useWeighting();
  const sortedWeights = sorting[0]?.id === "weight" ? weights : undefined;
  const data = useMemo(
    () =>
      columns
        .map((column, place) => ({ place, column, profile: profiles?.get(place), weight: sortedWeights?.[place] }))
        .filter(({ column }) => search === "" || looseName(column.name).includes(looseName(search))),
    [columns, profiles, search, sortedWeights],
  );
  return useTable({
    features,
    columns: HEADINGS,
    data,
    enableMultiSort: false,
    state: { sorting },
    onSortingChange: (update) => changeColumnTableView({ sorting: functionalUpdate(update, sorting) }),
  });
}
