import type { ReactNode } from "react";
import { classes } from "./classes.ts";

interface Props {
  isPrimary?: boolean;
  isSmall?: boolean;
  isBlocked: boolean;
  onClick(): void;
  children: ReactNode;
}

/** Starts a task, and keeps the keyboard while it runs, which a `disabled` button would lose. */
export function TaskButton({ isPrimary, isSmall, isBlocked, onClick, children }: Props): ReactNode {
  return (
    <button
      type="button"
      className={classes("button", isPrimary && "primary", isSmall && "small")}
      aria-disabled={isBlocked}
      onClick={isBlocked ? undefined : onClick}
    >
      {children}
    </button>
  );
}
