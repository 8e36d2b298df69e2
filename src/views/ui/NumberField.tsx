import { type ReactNode, useState } from "react";
import { endKeyboardGesture } from "../../state/recipe/edits.ts";

interface Props {
  id?: string;
  label: string;
  value: number;
  max?: number;
  whole?: boolean;
  onChange(value: number): void;
}

/** Applies each valid number as it is typed, and falls back to the last one when it is left. */
export function NumberField({ id, label, value, max = Number.MAX_VALUE, whole, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<{ text: string; over: number }>();
  const isValid = (text: string): boolean =>
    text !== "" && Number(text) >= 0 && Number(text) <= max && (!whole || Number.isInteger(Number(text)));
  // An undo changes the value under the text.
  const text = typed?.over === value ? typed.text : String(value);
  return (
    <input
      id={id}
      type="number"
      className="field small"
      aria-label={label}
      aria-invalid={!isValid(text)}
      min={0}
      max={max === Number.MAX_VALUE ? undefined : max}
      step={whole ? 1 : "any"}
      value={text}
      onChange={({ target }) => {
        setTyped({ text: target.value, over: isValid(target.value) ? Number(target.value) : value });
        if (isValid(target.value)) onChange(Number(target.value));
      }}
      onBlur={() => {
        setTyped(undefined);
        endKeyboardGesture();
      }}
    />
  );
}
