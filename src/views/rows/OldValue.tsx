import type { ReactNode } from "react";
import { CellText } from "./CellText.tsx";

/** What a changed cell held before the steps. */
export const OldValue = ({ old }: { old: string }): ReactNode => (
  <>was {old === "" ? <i>empty</i> : <CellText cell={old} state="present" column={-1} />}</>
);
