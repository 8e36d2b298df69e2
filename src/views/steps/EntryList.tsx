import { Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { IconButton } from "../ui/IconButton.tsx";
import styles from "./steps.module.css";

interface Props<T> {
  /** Such as "name", for the labels of the buttons. */
  noun: string;
  entries: readonly T[];
  /** So many cannot be removed. */
  fewest: number;
  /** What "Add" appends. Without it, entries can only be changed and removed. */
  blank?: T;
  onChange(entries: T[]): void;
  children(entry: T, change: (entry: T) => void, number: number): ReactNode;
}

/** Lines of fields that can be added and removed, across a form's grid. */
export function EntryList<T>({ noun, entries, fewest, blank, onChange, children }: Props<T>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const changeAndFocus = (changed: T[], at: number): void => {
    flushSync(() => onChange(changed));
    list.current!.children[Math.min(at, changed.length - 1)]!.querySelector("input")!.focus();
  };
  return (
    <div ref={list} className={styles.entries}>
      {entries.map((entry, at) => (
        <div key={at}>
          {children(entry, (changed) => onChange(entries.with(at, changed)), at + 1)}
          <IconButton
            icon={X}
            label={`Remove ${noun} ${at + 1}`}
            small
            disabled={entries.length <= fewest}
            onClick={() => changeAndFocus(entries.toSpliced(at, 1), at)}
          />
        </div>
      ))}
      {blank !== undefined && (
        <button
          type="button"
          className="button small"
          onClick={() => changeAndFocus([...entries, blank], entries.length)}
        >
          <Plus size={13} aria-hidden /> Add a {noun}
        </button>
      )}
    </div>
  );
}

interface InputProps {
  label: string;
  value: string | number | boolean | null;
  placeholder: string;
  onChange(text: string): void;
}

export function EntryInput({ label, value, placeholder, onChange }: InputProps): ReactNode {
  return (
    <input
      type="text"
      className="field small"
      aria-label={label}
      autoComplete="off"
      spellCheck={false}
      placeholder={placeholder}
      value={String(value ?? "")}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
