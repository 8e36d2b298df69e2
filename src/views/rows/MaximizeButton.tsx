import { Maximize2, Minimize2 } from "lucide-react";
import type { ReactNode } from "react";
import { changePanel, useRowsMaximized } from "../../state/layout.ts";
import { IconButton } from "../ui/IconButton.tsx";

export function MaximizeButton(): ReactNode {
  const isMaximized = useRowsMaximized();
  return (
    <IconButton
      icon={isMaximized ? Minimize2 : Maximize2}
      label={isMaximized ? "Show the tabs" : "Maximize rows"}
      small
      onClick={() => changePanel("tabs", { isCollapsed: !isMaximized })}
    />
  );
}
