import type { ReactNode } from "react";
import type { Warning } from "../../core/errors.ts";
import type { ExportChoice } from "../../engine/types.ts";
import { useDescription } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { WarningList } from "../notes/WarningList.tsx";
import styles from "./export.module.css";

interface Props {
  choice: ExportChoice;
  /** The warnings of a finished export, which are on screen already. */
  shown: readonly Warning[] | undefined;
}

/** Says before an export what the workbook has that the export will not keep. */
export function ExportLosses({ choice, shown = [] }: Props): ReactNode {
  const isWorkbook = useDescription().read.format === "xlsx";
  // An export that cannot run gives its own error when it is tried.
  const { data = [] } = useQuery("exportLosses", isWorkbook ? choice : undefined, { isLive: true, showsError: true });
  const losses = data.filter(({ message }) => !shown.some((warning) => warning.message === message));
  if (losses.length === 0) return null;
  return (
    <section className={styles.bias} aria-label="What the export does not keep">
      <WarningList warnings={losses} />
    </section>
  );
}
