import type { ReactNode } from "react";
import { ErrorBoundary, getErrorMessage } from "react-error-boundary";
import { useShallow } from "zustand/react/shallow";
import { useStore } from "../../state/store.ts";
import styles from "./boundary.module.css";

interface Props {
  /** Starts a sentence, such as "The column panel". */
  name: string;
  /** Puts the error in the container that the failed view would have drawn. */
  frame?(error: ReactNode): ReactNode;
  children: ReactNode;
}

/** Keeps an error in one view from blanking the page. It tries again by itself when the tab, column, file or filter changes. */
export function Boundary({ name, frame = (error) => error, children }: Props): ReactNode {
  const resetKeys = useStore(
    useShallow(({ activeId, tab, shownColumn, rowOrder }) => [activeId, tab, shownColumn, rowOrder]),
  );
  return (
    <ErrorBoundary
      resetKeys={resetKeys}
      fallbackRender={({ error, resetErrorBoundary }) =>
        frame(
          <div className={styles.failure} role="alert" data-testid="failed-view">
            <p>
              <strong className="danger-text">{name} could not be shown.</strong> Your data and recipe are unchanged.{" "}
              <span className="muted">{getErrorMessage(error)}</span>
            </p>
            <button type="button" className="button small" onClick={() => resetErrorBoundary()}>
              Try again
            </button>
          </div>,
        )
      }
    >
      {children}
    </ErrorBoundary>
  );
}
