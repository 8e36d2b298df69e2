import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { endKeyboardGesture } from "../../state/recipe/edits.ts";
import { FieldNote } from "./FieldNote.tsx";
import { describeLimits, isWithin, type NumberLimits, readEntry } from "./number-entry.ts";

const FAULT_SHOWN_MS = 5000;

interface Props extends NumberLimits {
  id?: string;
  label: string;
  /** Undefined where the field stands for several numbers that differ. */
  value: number | undefined;
  onChange(value: number): void;
}

/** Applies what was typed on Enter or when it is left, and never before: the 1 of 100 is no entry. */
export function NumberField({ id, label, value, onChange, ...limits }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null!);
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();
  const [hasFocus, setHasFocus] = useState(false);
  const range = `Enter ${describeLimits(limits)}.`;

  useEffect(() => {
    if (!hasFocus) {
      const timer = fault ? setTimeout(() => setFault(undefined), FAULT_SHOWN_MS) : undefined;
      return () => clearTimeout(timer);
    }
    // A click outside a popup removes its fields before they would lose the focus.
    const leave = ({ target }: Event): void => void (target !== input.current && input.current.blur());
    window.addEventListener("pointerdown", leave, true);
    return () => window.removeEventListener("pointerdown", leave, true);
  }, [hasFocus, fault]);

  function reset(): void {
    setTyped(undefined);
    setFault(undefined);
  }

  function apply(text: string): void {
    const entry = readEntry(text, limits);
    if ("fault" in entry) return setFault(`Not changed. ${entry.fault}`);
    reset();
    if (entry.value !== value) onChange(entry.value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") reset();
    else if (event.key === "Enter" && typed !== undefined) {
      event.preventDefault();
      apply(typed);
      endKeyboardGesture();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      const entry = readEntry(typed ?? String(value), limits);
      const step = (limits.max === 1 && !limits.whole ? 0.01 : 1) * (event.key === "ArrowUp" ? 1 : -1);
      const next = "value" in entry ? Number((entry.value + step).toFixed(12)) : Number.NaN;
      if (isWithin(next, limits)) apply(String(next));
    }
  }

  return (
    <>
      <input
        ref={input}
        id={id}
        type="text"
        role="spinbutton"
        inputMode={limits.whole ? "numeric" : "decimal"}
        autoComplete="off"
        className="field small"
        title={hasFocus ? undefined : range}
        placeholder={value === undefined ? "mixed" : undefined}
        aria-label={label}
        aria-description={range}
        aria-invalid={fault !== undefined}
        aria-valuemin={limits.min ?? 0}
        aria-valuemax={limits.max}
        aria-valuenow={value}
        data-applied={typed === undefined}
        value={typed ?? value ?? ""}
        onChange={({ target }) => {
          setTyped(target.value);
          setFault(undefined);
        }}
        onKeyDown={onKeyDown}
        onFocus={() => setHasFocus(true)}
        onBlur={() => {
          if (typed !== undefined) apply(typed);
          setTyped(undefined);
          setHasFocus(false);
          endKeyboardGesture();
        }}
      />
      {(hasFocus || fault) && (
        <FieldNote field={input} isFault={fault !== undefined}>
          {fault ?? range}
        </FieldNote>
      )}
    </>
  );
}
