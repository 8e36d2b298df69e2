import { Popover } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { Boundary } from "./Boundary.tsx";
import { classes } from "./classes.ts";
import { useIsNarrow } from "./use-narrow.ts";
import styles from "./popup.module.css";

interface Props {
  label: string;
  trigger: ReactElement;
  side?: "right" | "bottom";
  width?: number;
  children: ReactNode;
}

export function Popup({ label, trigger, side = "bottom", width, children }: Props): ReactNode {
  const isNarrow = useIsNarrow();
  return (
    <Popover.Root>
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={classes(styles.popup, styles.popover, "stack")}
          style={{ width }}
          aria-label={label}
          side={isNarrow ? "bottom" : side}
          align="start"
          sideOffset={6}
          collisionPadding={12}
        >
          <Boundary name="This panel">{children}</Boundary>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
