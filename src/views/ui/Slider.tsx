import type { ComponentProps, CSSProperties, ReactNode } from "react";
import { endKeyboardGesture } from "../../state/recipe/edits.ts";
import { beginSlide, type SliderEdit, slideTo } from "../../state/recipe/sliders.ts";
import styles from "./slider.module.css";

interface Props extends Omit<ComponentProps<"input">, "onChange" | "value" | "max" | "step"> {
  label: string;
  value: number;
  max?: number;
  step?: number;
  edit: SliderEdit;
}

function dragUntilReleased(edit: SliderEdit, step: number, max: number): void {
  const endSlide = beginSlide(edit, step, max);
  const released = new AbortController();
  const release = (): void => {
    released.abort();
    endSlide();
  };
  for (const type of ["pointerup", "pointercancel"])
    window.addEventListener(type, release, { signal: released.signal });
}

/** A slider that edits the recipe. One drag is one undo. */
export function Slider({ label, value, max = 1, step = 0.01, edit, onBlur, ...rest }: Props): ReactNode {
  return (
    <input
      type="range"
      className={styles.slider}
      aria-label={label}
      min={0}
      max={max}
      step={step}
      value={value}
      style={{ "--share": `${(100 * value) / max}%` } as CSSProperties}
      onChange={(event) => slideTo(edit, event.target.valueAsNumber)}
      onPointerDown={() => dragUntilReleased(edit, step, max)}
      onBlur={(event) => {
        endKeyboardGesture();
        onBlur?.(event);
      }}
      {...rest}
    />
  );
}
