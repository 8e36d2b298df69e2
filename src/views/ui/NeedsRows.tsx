import type { ReactNode } from "react";
import { useIsSummary } from "../../state/hooks.ts";

/** Shows its children, or for a summary why it cannot. */
export function NeedsRows({ what, children }: { what: string; children?: ReactNode }): ReactNode {
  if (!useIsSummary()) return children;
  return (
    <p className="pane-note">
      {what} the rows, and a summary holds only their counts. Open the data, or a sample of it.
    </p>
  );
}
