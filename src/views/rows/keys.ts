/** The cell that has the keyboard: its position among the rows shown, and its column among those shown. */
export interface Cursor {
  position: number;
  column: number;
}

interface Extent {
  rows: number;
  columns: number;
  pageRows: number;
}

type Keys = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

export const within = (value: number, count: number): number => Math.max(0, Math.min(value, count - 1));

const COMMANDS = {
  "Alt+Shift+ArrowLeft": "narrow",
  "Alt+Shift+ArrowRight": "widen",
  F2: "edit",
  Delete: "clear",
  Backspace: "clear",
  Enter: "open",
  Escape: "selectOne",
  "Control+c": "copy",
  "Control+a": "selectAll",
  "Alt+ArrowDown": "columnMenu",
  ContextMenu: "cellMenu",
  "Shift+F10": "cellMenu",
} as const;

export type GridCommand = (typeof COMMANDS)[keyof typeof COMMANDS];

export function commandOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Keys): GridCommand | undefined {
  const name = key.length === 1 ? key.toLowerCase() : `${shiftKey ? "Shift+" : ""}${key}`;
  return COMMANDS[`${ctrlKey || metaKey ? "Control+" : ""}${altKey ? "Alt+" : ""}${name}` as keyof typeof COMMANDS];
}

/** The character that a key types. A space starts no edit, and Control with Alt is how Windows reports AltGr. */
export const typedBy = ({ key, ctrlKey, metaKey, altKey }: Keys): string | undefined =>
  /^\S$/u.test(key) && !metaKey && (!ctrlKey || altKey) ? key : undefined;

/** Where a key takes the cursor, as in a spreadsheet. Undefined for a key that does not move it. */
export function cursorAfterKey(
  { position, column }: Cursor,
  { key, ctrlKey, metaKey }: Keys,
  extent: Extent,
): Cursor | undefined {
  const far = ctrlKey || metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, [down: number, right: number]> = {
    ArrowDown: [step, 0],
    ArrowUp: [-step, 0],
    ArrowRight: [0, step],
    ArrowLeft: [0, -step],
    PageDown: [extent.pageRows, 0],
    PageUp: [-extent.pageRows, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = moves[key];
  return (
    move && { position: within(position + move[0], extent.rows), column: within(column + move[1], extent.columns) }
  );
}
