import type { ReactNode } from "react";
import { classes } from "./ui/classes.ts";
import styles from "./workbench.module.css";

const focusViews = (): void =>
  (document.querySelector<HTMLElement>("[role=tab][aria-selected=true]") ?? document.querySelector("main"))?.focus();

/** Shown only to the keyboard, for which each column of the panel is several stops. */
export function SkipColumns(): ReactNode {
  return (
    <button type="button" className={classes("button", styles.skipColumns)} onClick={focusViews}>
      Skip the columns
    </button>
  );
}
