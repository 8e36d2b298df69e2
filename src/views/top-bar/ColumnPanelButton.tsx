import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import type { ReactNode } from "react";
import { changePanel, setDrawerOpen, useLayout } from "../../state/layout.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { useIsNarrow } from "../ui/use-narrow.ts";

export function ColumnPanelButton(): ReactNode {
  const isCollapsed = useLayout(({ columns }) => columns.isCollapsed);
  return useIsNarrow() ? (
    <button type="button" className="button" aria-haspopup="dialog" onClick={() => setDrawerOpen(true)}>
      <PanelLeftOpen size={15} aria-hidden /> Weights
    </button>
  ) : (
    <IconButton
      icon={isCollapsed ? PanelLeftOpen : PanelLeftClose}
      label={isCollapsed ? "Show the weights" : "Hide the weights"}
      onClick={() => changePanel("columns", { isCollapsed: !isCollapsed })}
    />
  );
}
