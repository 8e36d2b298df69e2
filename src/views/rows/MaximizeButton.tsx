import { Maximize2, Minimize2 } from "lucide-react";
import type { ReactNode } from "react";
import { changePanel, useRowsMaximized } from "../../state/layout.ts";
import { classes } from "../ui/classes.ts";
import styles from "./rows.module.css";

export function MaximizeButton(): ReactNode {
  const isMaximized = useRowsMaximized();
  const [Icon, label] = isMaximized ? [Minimize2, "Show the tabs"] : [Maximize2, "Maximize rows"];
  return (
    <button
      type="button"
      className={classes("button quiet small", styles.maximize)}
      aria-label={label}
      title={label}
      onClick={() => changePanel("tabs", { isCollapsed: !isMaximized })}
    >
      <Icon size={14} aria-hidden /> <span>{label}</span>
    </button>
  );
}
