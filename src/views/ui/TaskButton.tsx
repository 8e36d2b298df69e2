import type { ReactNode } from "react";

interface Props {
  isPrimary?: boolean;
  isBlocked: boolean;
  onClick(): void;
  children: ReactNode;
}

/** Starts a task, and keeps the keyboard while it runs, which a `disabled` button would lose. */
export function TaskButton({ isPrimary, isBlocked, onClick, children }: Props): ReactNode {
  return (
    <button
      type="button"
      className={isPrimary ? "button primary" : "button"}
      aria-disabled={isBlocked}
      onClick={isBlocked ? undefined : onClick}
    >
      {children}
    </button>
  );
}
