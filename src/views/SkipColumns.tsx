import type { ReactNode } from "react";

const focusViews = (): void => document.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus();

/** Shown only to the keyboard, for which each column of the panel is several stops. */
export function SkipColumns(): ReactNode {
  return (
    <button type="button" className="button skip-columns" onClick={focusViews}>
      Skip the columns
    </button>
  );
}
