import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { formatCount } from "../../core/wording.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { HEADER_HEIGHT_PX } from "./GridHeader.tsx";
import { ROW_HEIGHT_PX } from "./scroll.ts";
import type { Editing } from "./use-editing.ts";
import type { Viewport } from "./use-viewport.ts";
import styles from "./rows.module.css";

interface Props {
  editing: Editing;
  viewport: Viewport;
  /** Gets undefined when nothing is to be written. */
  onEnd(text: string | undefined): void;
  /** Gives the keyboard back to the grid, and moves its cursor. */
  onLeave(down: number, right: number): void;
}

/** A field over one cell. It stands outside the rows, which come and go as the grid scrolls. */
export function CellEditor({ editing, viewport, onEnd, onLeave }: Props): ReactNode {
  const { row, column, at, text, isTyped } = editing;
  const { starts, frozen, indent } = viewport.arrangement;
  const field = useRef<HTMLTextAreaElement>(null);
  const isChanged = useRef(isTyped);
  useLayoutEffect(() => {
    field.current!.focus({ preventScroll: true });
    field.current!.setSelectionRange(text.length, text.length);
  }, [text]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    if (key === "Escape") {
      isChanged.current = false;
      onLeave(0, 0);
    } else if (key === "Enter" && !shiftKey) onLeave(1, 0);
    else if (key === "Tab") onLeave(0, shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  };
  const top = Math.max(0, Math.min(at.position * ROW_HEIGHT_PX - viewport.offset, viewport.height - ROW_HEIGHT_PX));
  return (
    <textarea
      ref={field}
      className={styles.cellEditor}
      style={{
        top: HEADER_HEIGHT_PX + top,
        left: indent + Math.max(0, starts[at.column]! - (at.column < frozen ? 0 : viewport.left)),
        minWidth: starts[at.column + 1]! - starts[at.column]!,
      }}
      aria-label={`${useGridTable().names[column]} in row ${formatCount(row + 1)}`}
      rows={1}
      spellCheck={false}
      defaultValue={text}
      onChange={() => (isChanged.current = true)}
      onKeyDown={onKeyDown}
      onBlur={({ target: { value } }) => {
        // Another window has the keyboard for a while, and the field gets it back.
        if (document.activeElement === field.current) return;
        // A field turns every line break into a line feed.
        onEnd(isChanged.current ? value.replaceAll("\n", /\r\n?/.exec(text)?.[0] ?? "\n") : undefined);
      }}
    />
  );
}
