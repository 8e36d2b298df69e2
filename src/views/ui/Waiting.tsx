import type { ReactNode } from "react";
import { useFile } from "../../state/hooks.ts";

/** Stands in for a view whose background pass has not finished. */
export function Waiting(): ReactNode {
  const text = useFile(({ isStopped, backgroundProgress }) =>
    isStopped ? "The analysis is stopped. Resume it above." : `${backgroundProgress?.task ?? "Reading"}…`,
  );
  return (
    <p className="pane-note" data-testid="waiting">
      {text}
    </p>
  );
}
