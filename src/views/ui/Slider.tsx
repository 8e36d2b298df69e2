import type { ComponentProps, CSSProperties, ReactNode } from "react";
import { beginDrag, endGesture, endKeyboardGesture } from "../../state/editing.ts";

interface Props extends Omit<ComponentProps<"input">, "onChange" | "value" | "max"> {
  label: string;
  value: number;
  max?: number;
  onChange(value: number): void;
}

function dragUntilReleased(): void {
  beginDrag();
  const released = new AbortController();
  const release = (): void => {
    released.abort();
    endGesture();
  };
  for (const type of ["pointerup", "pointercancel"])
    window.addEventListener(type, release, { signal: released.signal });
}

/** A slider that edits the recipe. One drag is one undo. */
export function Slider({ label, value, max = 1, step = 0.01, onChange, onBlur, ...rest }: Props): ReactNode {
  return (
    <input
      type="range"
      className="slider"
      aria-label={label}
      min={0}
      max={max}
      step={step}
      value={value}
      style={{ "--share": `${(100 * value) / max}%` } as CSSProperties}
      onChange={(event) => onChange(event.target.valueAsNumber)}
      onPointerDown={dragUntilReleased}
      onBlur={(event) => {
        endKeyboardGesture();
        onBlur?.(event);
      }}
      {...rest}
    />
  );
}
